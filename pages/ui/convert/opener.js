// Listens on the whole page. A text box would lose the merged cells: only the paste event has them.

const listening = new WeakMap();

const INPUT = ".st-key-opener input[type=file]";

function upload(files) {
  /** @type {HTMLInputElement} */
  const input = document.querySelector(INPUT);
  input.files = files;
  input.dispatchEvent(new Event("change", { bubbles: true }));
}

// Streamlit would stall on a file past its limit. An empty one goes in its place, marked as such.
function onChosen({ target }, { fileLimit, tooLargeType }) {
  if (!target.matches(INPUT)) return;
  const sent = new DataTransfer();
  for (const file of target.files) {
    sent.items.add(file.size > fileLimit ? new File([], file.name, { type: tooLargeType }) : file);
  }
  target.files = sent.files;
}

function onPaste(event, limit, send) {
  const clipboard = event.clipboardData;
  const [html, text] = [clipboard.getData("text/html"), clipboard.getData("text/plain")];
  const isTable = /<t(able|r)\b/i.test(html) || /\t|\n./.test(text);
  if (event.composedPath()[0].matches?.("input, textarea") && !isTable) return;
  event.preventDefault();
  // Excel puts a picture of the cells on the clipboard too.
  if (clipboard.files.length && !isTable) return upload(clipboard.files);
  // Streamlit drops a very large value without a word, so it must not be sent at all.
  const tooLarge = [html, text].some((flavour) => new Blob([flavour]).size > limit);
  send(tooLarge ? { tooLarge } : { html, text });
}

// Left alone, the browser would open a dropped file in place of the app.
function onDrag(event) {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  event.stopPropagation();
  if (event.type === "drop") upload(event.dataTransfer.files);
}

export default function ({ data, parentElement, setTriggerValue }) {
  listening.get(parentElement)?.abort();
  const listeners = new AbortController();
  listening.set(parentElement, listeners);
  const { signal } = listeners;
  const send = (event) => setTriggerValue("event", event);
  document.addEventListener("paste", (event) => onPaste(event, data.pasteLimit, send), { signal });
  const first = { signal, capture: true };
  document.addEventListener("change", (event) => onChosen(event, data), first);
  for (const kind of ["dragenter", "dragover", "drop"]) document.addEventListener(kind, onDrag, first);
  return () => listeners.abort();
}
