// Runs before the app is drawn. Left alone, the browser would open a dropped file in its place.
// Drops wait here until giving.js takes them.

const drops = (globalThis.unmergeDrops = []);

function onDrag(event) {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  event.stopPropagation();
  if (event.type !== "drop") return;
  // What was dropped can only be asked for while the event lasts.
  const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
  drops.push(items.map((item) => (item.webkitGetAsEntry()?.isDirectory ? item.webkitGetAsEntry() : item.getAsFile())));
  dispatchEvent(new Event("unmerge-drop"));
}

for (const kind of ["dragenter", "dragover", "drop"]) addEventListener(kind, onDrag, true);
