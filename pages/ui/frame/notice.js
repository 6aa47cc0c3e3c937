// The one line at the top of the page that says what is happening.

import { element } from "../dom.js";

const NOTICE_MILLISECONDS = 6000;

let notice;
let fading;

export function say(words, lasts = false) {
  notice ??= Object.assign(document.body.appendChild(element("p", "notice")), { role: "status" });
  notice.textContent = words;
  clearTimeout(fading);
  if (!lasts) fading = setTimeout(() => (notice.textContent = ""), NOTICE_MILLISECONDS);
}
