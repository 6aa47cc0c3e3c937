// What Streamlit's buttons lack: Ctrl+Z, a way past the toolbar, and focus that is never lost.

import { button } from "../dom.js";

// Such a button gives way to the next of its kind, which a second click would hit.
const ACTS_ONCE = "[class*=st-key-once-] button";

/** @returns {HTMLElement | undefined} */
function firstGrid() {
  const hosts = [...document.querySelectorAll(".st-key-grids *")];
  return hosts.map((host) => host.shadowRoot?.querySelector("table")).find(Boolean);
}

export function addSkipLink() {
  const link = button("Skip to the table", () => firstGrid()?.focus());
  link.className = "skip";
  document.body.prepend(link);
}

export function onUndoKey(event) {
  const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key?.toLowerCase() === "z";
  if (!isUndo || event.composedPath()[0].matches("textarea, input:not([type=range], [type=checkbox])")) return;
  event.preventDefault();
  /** @type {HTMLElement} */ (document.querySelector(".st-key-undo button"))?.click();
}

export function stopSecondClick(event) {
  if (event.detail > 1 && event.target.closest(ACTS_ONCE)) event.stopPropagation();
}

// When the button that had the focus goes or is switched off, the table gets it.
export function keepFocus() {
  let last;
  addEventListener("focusin", ({ target }) => (last = target));
  new MutationObserver(() => {
    if (!last?.matches?.("button") || (last.isConnected && !last.disabled)) return;
    if ([document.body, last].includes(document.activeElement)) firstGrid()?.focus({ preventScroll: true });
  }).observe(document.body, { subtree: true, childList: true, attributeFilter: ["disabled"] });
}
