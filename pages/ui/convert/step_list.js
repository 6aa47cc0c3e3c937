// Bring the step just opened into view: its settings in the list or, on a phone, its grids above it.

const SETTLE_MILLISECONDS = 250; // until the step that was open has folded away
const revealed = new WeakSet();

export default function ({ parentElement }) {
  if (revealed.has(parentElement)) return;
  revealed.add(parentElement);
  setTimeout(() => {
    const [list, settings] = [".st-key-steps", ".st-key-settings"].map((one) => parentElement.host.closest(one));
    if (!settings) return;
    const stage = document.querySelector(".st-key-stage");
    if (stage.getBoundingClientRect().bottom <= list.getBoundingClientRect().top) {
      stage.scrollIntoView({ block: "start" });
      return;
    }
    const [frame, box] = [list, settings].map((one) => one.getBoundingClientRect());
    const hidden = box.bottom - Math.min(frame.bottom, innerHeight);
    const room = box.top - frame.top - settings.parentElement.previousElementSibling.offsetHeight;
    list.scrollBy({ top: Math.max(0, Math.min(hidden, room)), behavior: "smooth" });
  }, SETTLE_MILLISECONDS);
}
