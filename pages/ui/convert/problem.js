// A click far down the page may be refused, and the reason stands at its top.

const revealed = new WeakSet();

export default function ({ parentElement }) {
  if (revealed.has(parentElement)) return;
  revealed.add(parentElement);
  document.querySelector(".plain.problem")?.scrollIntoView({ block: "nearest" });
}
