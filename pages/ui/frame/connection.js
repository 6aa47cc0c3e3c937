// Says why the server can't be reached, and takes that back once it can.

import { say } from "./notice.js";

const IS_LOCAL = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
const STOPPED = "Unmerge is no longer running on this computer. Start it again to carry on.";
const OFFLINE = "You are offline, so Unmerge can't be reached.";
const UNREACHABLE = "Unmerge can't be reached. This page carries on when it is back.";

export const connection = { isLost: false, missed: "" };

// `missed` is what the person asked for and didn't get, as in "Nothing was copied."
export function lost(missed = connection.missed) {
  Object.assign(connection, { isLost: true, missed });
  say(`${missed} ${IS_LOCAL ? STOPPED : navigator.onLine ? UNREACHABLE : OFFLINE}`.trim(), true);
  closeStreamlitsDialog();
}

export function back() {
  if (connection.isLost) say(connection.missed ? "Unmerge is back. Try that again." : "");
  Object.assign(connection, { isLost: false, missed: "" });
}

// It blames the internet, even for a server on this computer.
export function closeStreamlitsDialog() {
  for (const dialog of connection.isLost ? document.querySelectorAll("[role=dialog]") : []) {
    if (dialog.querySelector("h2")?.textContent !== "Connection error") continue;
    /** @type {HTMLElement} */ (dialog.querySelector("[aria-label=Close]"))?.click();
  }
}
