// Reloading or closing the page ends the visit. Ask first, unless a download holds the changes.

const DOWNLOAD = "[data-testid=stDownloadButton]";
let changes = "";
let downloaded = "";

function onClick({ target }) {
  if (target.closest(DOWNLOAD)) downloaded = changes;
}

function onLeaving(event) {
  if (changes && changes !== downloaded) event.preventDefault();
}

// The listeners stay, so that they also guard a reload from the Learn page.
export default function ({ data }) {
  changes = data.changes;
  document.addEventListener("click", onClick, true);
  addEventListener("beforeunload", onLeaving);
}
