// The menu for what was chosen. What it offers comes from the server (pages/state/gestures.py).

import { button, element } from "../dom.js";
import { call } from "../frame/visit.js";

const MENU_MARGIN = 8;
const PLACEHOLDERS = { text: "New name", value: "Leave empty for a blank", separator: "At a space, or at what you type" };

function answerBox(item, choose) {
  const form = element("form");
  const input = Object.assign(element("input"), { value: item.text, placeholder: PLACEHOLDERS[item.asks] });
  input.ariaLabel = item.label;
  input.onfocus = () => input.select();
  form.append(input, element("button", "", "OK"));
  form.onsubmit = (event) => {
    event.preventDefault();
    const text = item.asks === "separator" ? input.value || " " : input.value.trim();
    if (text || item.asks === "value") choose(item.label, text);
  };
  return form;
}

function answerButtons(item, choose) {
  const choices = element("div", "choices");
  choices.append(...item.choices.map((text) => button(text, () => choose(item.label, text))));
  return choices;
}

// An item that needs an answer unfolds to take it.
function menuItem(item, choose, refit) {
  if (!item.asks) return button(item.label, () => choose(item.label, item.text));
  const opener = button(`${item.label}…`, () => {
    const answer = (item.choices.length ? answerButtons : answerBox)(item, choose);
    opener.replaceWith(element("span", "asking", item.label), answer);
    refit();
    /** @type {HTMLElement} */ (answer.firstElementChild).focus();
  });
  return opener;
}

function menuKeys(menu, event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const stops = [...menu.querySelectorAll("button, input")];
  stops.at((stops.indexOf(event.target) + step) % stops.length).focus();
}

function drawMenu(offer, choose, refit) {
  const tick = Object.assign(element("input"), { type: "checkbox", checked: offer.ticked });
  const chooseWithTick = (label, text) => choose({ label, text, similar: Boolean(offer.similar) && tick.checked });
  const group = (heading, items) => {
    const made = Object.assign(element("div", "group"), { role: "group", ariaLabel: heading });
    made.append(element("strong", "", heading), ...items.map((item) => menuItem(item, chooseWithTick, refit)));
    return made;
  };
  const first = group(offer.heading, offer.first);
  const items = [...first.children].slice(1);
  // The rarer lines take the place of the others, so that the menu never grows long.
  const more = button("Read wrongly? ›", () => {
    more.replaceWith(...offer.more.map((item) => menuItem(item, chooseWithTick, refit)));
    for (const item of items) item.remove();
    first.querySelector("button").focus();
    refit();
  });
  more.className = "more";
  if (offer.more.length) first.append(more);
  if (offer.similar) first.appendChild(element("label")).append(tick, offer.similar);
  return first;
}

export async function openMenu(root, grid, chosen, [x, y], version, send) {
  const [top, left] = grid.pane.start;
  const whole = (at, start) => (at < 0 ? -1 : at + start);
  const place = {
    version,
    side: grid.side,
    row: whole(chosen.row, top),
    column: whole(chosen.column, left),
    box: chosen.isRange ? chosen.box.map((at, edge) => at + (edge % 2 ? left : top)) : null,
  };
  const offer = await call("menu", { body: JSON.stringify(place) }).then((answer) => answer.json(), () => null);
  if (!offer || !grid.table.isConnected) return;

  const menu = Object.assign(element("div", "menu"), { popover: "auto", role: "dialog", ariaLabel: "Correct the table" });
  const refit = () => {
    const fit = (at, size, room) => Math.max(MENU_MARGIN, Math.min(at + MENU_MARGIN, room - size - MENU_MARGIN));
    menu.style.left = `${fit(x, menu.offsetWidth, innerWidth)}px`;
    menu.style.top = `${fit(y, menu.offsetHeight, innerHeight)}px`;
  };
  const choose = (choice) => {
    menu.hidePopover();
    send({ kind: "menu", ...place, ...choice });
  };
  menu.append(drawMenu(offer, choose, refit));
  menu.onkeydown = (event) => menuKeys(menu, event);
  menu.onbeforetoggle = (event) => {
    grid.hasMenu = event.newState === "open";
    if (grid.hasMenu) return;
    grid.deselect();
    // The keyboard carries on from the same cell.
    if (menu.matches(":focus-within")) grid.table.focus({ preventScroll: true });
  };

  root.querySelector(".menu")?.remove();
  root.append(menu);
  menu.showPopover();
  refit();
  menu.querySelector("button").focus({ preventScroll: true });
}
