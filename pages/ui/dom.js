// Makes elements. People's text only ever goes in through textContent.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 */
export function element(tag, className = "", text = "") {
  const made = document.createElement(tag);
  if (className) made.className = className;
  if (text) made.textContent = text;
  return made;
}

export function button(text, onClick, description = "") {
  const made = element("button", "", text);
  made.type = "button";
  made.onclick = onClick;
  if (description) made.title = made.ariaLabel = description;
  return made;
}
