// Listens on the whole page, from its first drawing until the tab is closed.

import { closeStreamlitsDialog, connection } from "./connection.js";
import { fileChooser, give, onPaste } from "./giving.js";
import { addSkipLink, keepFocus, onUndoKey, stopSecondClick } from "./keys.js";
import { canDownload, copy, download } from "./taking.js";
import { call, join, page } from "./visit.js";

const HEARTBEAT_MILLISECONDS = 30_000;
const RETRY_MILLISECONDS = 2000;

function listenForFiles() {
  const takeDrops = () => {
    for (const dropped of globalThis.unmergeDrops?.splice(0) ?? []) give(dropped, false);
  };
  takeDrops();
  addEventListener("unmerge-drop", takeDrops);
  // A text box would lose the merged cells: only the paste event has them.
  addEventListener("paste", (event) => page.data.converts && onPaste(event));
}

// A browser only opens its file dialog, or copies, during a click: Python would be too late.
function listenForClicks() {
  const choose = fileChooser();
  const acts = { "choose-": () => choose(false), "add-files": () => choose(true), copy };
  const onClick = (event) => {
    stopSecondClick(event);
    for (const [key, act] of Object.entries(acts)) {
      if (event.target.closest(`[class*=st-key-${key}] button`)) act();
    }
    if (/download/i.test(event.target.closest("button")?.textContent)) canDownload();
  };
  addEventListener("click", onClick, true);
}

function stayInTouch() {
  const beat = async () => {
    const done = await call("here").then((answer) => answer.json(), () => 0);
    if (done > page.data.asked) page.redraw();
  };
  setInterval(beat, HEARTBEAT_MILLISECONDS);
  setInterval(() => connection.isLost && beat(), RETRY_MILLISECONDS);
  // Streamlit is the first to notice that its line is cut.
  new MutationObserver(beat).observe(document.body, { subtree: true, attributeFilter: ["data-test-connection-state"] });
  new MutationObserver(closeStreamlitsDialog).observe(document.body, { childList: true });
  for (const kind of ["online", "offline", "pageshow", "focus"]) addEventListener(kind, beat);
  addEventListener("pagehide", () => call("closed", { keepalive: true }).catch(() => {}));
  addEventListener("beforeunload", (event) => page.data.unsaved && event.preventDefault());
}

export default function ({ data, setTriggerValue }) {
  const isFirst = !page.data;
  page.data = data;
  page.redraw = () => setTriggerValue("event", { kind: "redraw" });
  join(data.secret, data.hasFiles);
  data.tickets.forEach(download);
  if (!isFirst) return;
  listenForFiles();
  listenForClicks();
  stayInTouch();
  addSkipLink();
  keepFocus();
  addEventListener("keydown", onUndoKey);
}
