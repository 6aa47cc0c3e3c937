// Bring the step just opened into view: its settings in the list or, on a phone, its grids above it,
// unless it does nothing until something is chosen.

const SETTLE_MILLISECONDS = 250; // until the step that was open has folded away
const revealed = new WeakSet();

export default function ({ parentElement, data }) {
  if (revealed.has(parentElement)) return;
  revealed.add(parentElement);
  setTimeout(() => {
    const [list, stage] = [".st-key-steps", ".st-key-stage"].map((one) => document.querySelector(one));
    if (!(list && stage && parentElement.host.isConnected)) return;
    const settings = parentElement.host.closest(".st-key-settings");
    const grids = stage.getBoundingClientRect();
    // The result is also what a new file opens on, and then the page must stay at its top.
    if (grids.bottom <= list.getBoundingClientRect().top && (settings || grids.top < 0)) {
      if (data.isWaiting) settings?.scrollIntoView({ block: "center" });
      else stage.scrollIntoView({ block: "start" });
      return;
    }
    if (!settings) return;
    const [frame, box] = [list, settings].map((one) => one.getBoundingClientRect());
    const hidden = box.bottom - Math.min(frame.bottom, innerHeight);
    const room = box.top - frame.top - settings.parentElement.previousElementSibling.offsetHeight;
    list.scrollBy({ top: Math.max(0, Math.min(hidden, room)), behavior: "smooth" });
  }, SETTLE_MILLISECONDS);
}
