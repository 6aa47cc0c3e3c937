// Files and tables on their way in: dropped, chosen or pasted.

import { element } from "../dom.js";
import { say } from "./notice.js";
import { call, inTurn, page } from "./visit.js";

const NO_FILES = "There are no files in that folder.";
// Hidden files, Excel's lock files and Windows' own.
const NOT_A_PERSONS = /^(\.|~\$|thumbs\.db$|desktop\.ini$)/i;
const byName = new Intl.Collator(undefined, { numeric: true });

async function filesIn(folder) {
  const [reader, entries] = [folder.createReader(), []];
  const more = () => new Promise((resolve) => reader.readEntries(resolve, () => resolve([])));
  for (let some = await more(); some.length; some = await more()) entries.push(...some);
  const wanted = entries.filter((entry) => !NOT_A_PERSONS.test(entry.name));
  wanted.sort((one, other) => byName.compare(one.name, other.name));
  const asFile = (entry) => new Promise((resolve, reject) => entry.file(resolve, reject));
  return (await Promise.all(wanted.map((one) => (one.isDirectory ? filesIn(one) : asFile(one))))).flat();
}

export function give(given, add) {
  inTurn(async () => {
    const files = (await Promise.all(given.map((one) => (one.isDirectory ? filesIn(one) : one)))).flat();
    if (!files.length) return say(NO_FILES);
    for (const [at, file] of files.entries()) {
      say(files.length > 1 ? `Opening file ${at + 1} of ${files.length}` : `Opening ${file.name}`, true);
      const about = { name: file.name, size: file.size, number: `${at + 1}`, of: `${files.length}`, add };
      // The server refuses a file that is too large by its size alone.
      const body = file.size > page.data.fileLimit ? null : file;
      await call("file", { body, headers: { "X-File": `${new URLSearchParams(about)}` } });
    }
    say(page.data.converts ? "" : "You will find it on the Convert page.");
  });
}

export function onPaste(event) {
  const clipboard = event.clipboardData;
  const [html, text] = [clipboard.getData("text/html"), clipboard.getData("text/plain")];
  const isTable = /<t(able|r)\b/i.test(html) || /\t|\n./.test(text);
  if (event.composedPath()[0].matches?.("input, textarea") && !isTable) return;
  event.preventDefault();
  // Excel puts a picture of the cells on the clipboard too.
  if (clipboard.files.length && !isTable) return give([...clipboard.files], false);
  // One character past the limit is enough for the paste to be refused.
  const most = page.data.pasteLimit + 1;
  const body = JSON.stringify({ html: html.slice(0, most), text: text.slice(0, most) });
  inTurn(() => call("paste", { body }));
}

// Returns the way to open the browser's own dialog.
export function fileChooser() {
  const input = Object.assign(element("input"), { id: "file-chooser", type: "file", multiple: true, hidden: true });
  let adds = false;
  input.oncancel = () => (adds = false);
  input.onchange = () => {
    if (input.files.length) give([...input.files], adds);
    input.value = ""; // so that the same file can be given again
    adds = false;
  };
  document.body.append(input);
  return (add) => {
    adds = add;
    input.click();
  };
}
