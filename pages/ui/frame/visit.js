// The line to this tab's visit on the server (pages/server/routes.py), and what is said of it.

import { element } from "../dom.js";

const STORED = "unmerge visit"; // sessionStorage is the tab's own, and outlasts a reload
const UNREACHABLE = "Unmerge can't be reached. Check that it is still running, then try again.";
const NOTICE_MILLISECONDS = 6000;

let secret = "";
let queue = Promise.resolve();
let notice;
let fading;

export const page = { data: undefined, redraw: () => {} }; // as last drawn by frame/__init__.py

export function say(words, lasts = false) {
  notice ??= Object.assign(document.body.appendChild(element("p", "notice")), { role: "status" });
  notice.textContent = words;
  clearTimeout(fading);
  if (!lasts) fading = setTimeout(() => (notice.textContent = ""), NOTICE_MILLISECONDS);
}

export async function call(name, options = {}) {
  const headers = { "X-Visit": secret, ...options.headers };
  const answer = await fetch(`visit/${name}`, { ...options, method: "POST", headers });
  if (answer.status === 410) page.redraw(); // the visit has ended, and a new one will say so
  if (!answer.ok) throw new Error(`The server answered ${answer.status}.`);
  return answer;
}

// What is given reaches the visit in the order of giving, however long each takes to send.
export function inTurn(work) {
  queue = queue.then(work).then(() => page.redraw(), () => say(UNREACHABLE, true));
}

// Some browsers forbid storage. A reload then starts afresh.
function swapStored(value) {
  try {
    const earlier = sessionStorage.getItem(STORED);
    sessionStorage.setItem(STORED, value);
    return earlier;
  } catch {
    return "";
  }
}

// Where this tab has had another visit, the new one carries on from it.
export function join(newSecret, hasFiles) {
  const stored = swapStored(JSON.stringify({ secret: newSecret, hasFiles }));
  const resumes = Boolean(stored) && newSecret !== secret;
  secret = newSecret;
  document.body.classList.toggle("resuming", resumes && JSON.parse(stored).hasFiles);
  if (!resumes) return;
  swapStored(stored); // in case of another reload before it is back
  inTurn(() => call("resume", { body: stored }));
}
