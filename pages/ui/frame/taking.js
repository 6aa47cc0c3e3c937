// Results on their way out: as a file, or on the clipboard.

import { element } from "../dom.js";
import { connection, lost } from "./connection.js";
import { say } from "./notice.js";
import { call } from "./visit.js";

const COPIED = "Copied. Paste it into Excel, Word or an e-mail.";
const NOT_COPIED = "This browser did not let the page copy. Download the table instead.";

const fetched = new Set();

// A link that leads nowhere fails without a word, and so does a click that Streamlit can't send.
export async function canDownload() {
  await call("here").catch(() => {});
  if (connection.isLost) lost("Nothing was downloaded.");
  return !connection.isLost;
}

export async function download(ticket) {
  if (fetched.has(ticket)) return;
  fetched.add(ticket);
  if (!(await canDownload())) return;
  Object.assign(element("a"), { href: `visit/download/${ticket}`, download: "" }).click();
}

// Safari only copies during the click itself, so it is handed a promise of the contents.
function toClipboard(contents) {
  const flavour = async (name, type) => new Blob([(await contents)[name]], { type });
  const flavours = { "text/html": flavour("html", "text/html"), "text/plain": flavour("text", "text/plain") };
  for (const one of Object.values(flavours)) one.catch(() => {}); // `copy` tells the cause
  return navigator.clipboard.write([new ClipboardItem(flavours)]);
}

// The older way, and the only one on a server without TLS.
function byCommand({ html, text }) {
  const fill = (event) => {
    event.preventDefault();
    event.stopPropagation();
    event.clipboardData.setData("text/html", html);
    event.clipboardData.setData("text/plain", text);
  };
  addEventListener("copy", fill, true);
  const done = document.execCommand("copy");
  removeEventListener("copy", fill, true);
  return done;
}

export async function copy() {
  say("Copying", true);
  const answer = call("copy").then((one) => one.json());
  const contents = answer.then((one) => (one.refusal ? Promise.reject(new Error(one.refusal)) : one));
  contents.catch(() => {});
  try {
    await toClipboard(contents);
    say(COPIED);
  } catch {
    const got = await answer.catch((error) => ({ refusal: error.message }));
    if (connection.isLost) return lost("Nothing was copied.");
    say(got.refusal || (byCommand(got) ? COPIED : NOT_COPIED));
  }
}
