// The line to this tab's visit on the server (pages/server/routes.py), and what is said of it.

import { back, connection, lost } from "./connection.js";
import { say } from "./notice.js";

const STORED = "unmerge visit"; // sessionStorage is the tab's own, and outlasts a reload
const FROM_A_PROXY = [502, 503, 504]; // that can't reach the server
const TOO_LARGE = "The file is larger than this server takes: split it into smaller ones.";
const FAILED = "That didn't reach Unmerge. Try it again.";

let secret = "";
let queue = Promise.resolve();

export const page = { data: undefined, redraw: () => {} }; // as last drawn by frame/__init__.py

export async function call(name, options = {}) {
  const headers = { "X-Visit": secret, ...options.headers };
  const answer = await fetch(`visit/${name}`, { ...options, method: "POST", headers }).catch(() => {});
  if (!answer || FROM_A_PROXY.includes(answer.status)) {
    if (name !== "closed") lost();
    throw new Error(FAILED);
  }
  back();
  if (answer.status === 410) page.redraw(); // the visit has ended, and a new one will say so
  if (!answer.ok) throw new Error(answer.status === 413 ? TOO_LARGE : FAILED, { cause: answer.status });
  return answer;
}

// What is given reaches the visit in the order of giving, however long each takes to send.
export function inTurn(work) {
  const onFailure = (error) => (connection.isLost ? lost("Nothing was opened.") : say(error.cause ? error.message : FAILED));
  queue = queue.then(work).then(() => page.redraw(), onFailure);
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
