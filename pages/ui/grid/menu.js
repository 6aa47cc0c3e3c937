// The menu for what was chosen. What it offers comes from the page.

import { button, element } from "../dom.js";

const MENU_MARGIN = 8;

function menuItem(item, name, choose) {
  if (item.asks) {
    const form = element("form");
    const input = element("input");
    input.value = name;
    input.placeholder = "New name";
    input.ariaLabel = item.label;
    input.onfocus = () => input.select();
    form.append(input, element("button", "", item.label));
    form.onsubmit = (event) => {
      event.preventDefault();
      if (input.value.trim()) choose(item.action, input.value.trim());
    };
    return form;
  }
  if (item.choices) {
    const choices = element("div", "choices");
    const buttons = item.choices.map((text) => button(text, () => choose(item.action, text)));
    choices.append(element("span", "", item.label), ...buttons);
    return choices;
  }
  return button(item.label, () => choose(item.action, ""));
}

function menuKeys(menu, event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const stops = [...menu.querySelectorAll("button, input")];
  stops.at((stops.indexOf(event.target) + step) % stops.length).focus();
}

// Steps add and reorder rows and columns, but a range is one of the source.
function inSource(lines, first, last) {
  const own = lines.slice(first, last + 1).filter((line) => line.source >= 0);
  return own.sort((one, other) => one.source - other.source);
}

export function openMenu(root, grid, chosen, [x, y], menus, send) {
  const { rows, columns, names } = grid.pane;
  const [top, left, bottom, right] = chosen.box;
  const [row, column] = [rows[chosen.row] ?? null, columns[chosen.column] ?? null];
  const groups = [];
  let box = null;
  if (chosen.isRange) {
    const [down, across] = [inSource(rows, top, bottom), inSource(columns, left, right)];
    if (down.length && across.length) {
      const corner = (at) => across.at(at).label + down.at(at).label;
      box = [down[0], across[0], down.at(-1), across.at(-1)].map((line) => line.source);
      groups.push([`${corner(0)}:${corner(-1)}`, menus.range]);
    }
  } else {
    if (row?.source >= 0) groups.push([`Row ${row.label}`, menus.row]);
    if (column) groups.push([`Column ${column.label}`, menus.column]);
  }
  if (!groups.length) return;

  const menu = element("div", "menu");
  menu.popover = "auto";
  menu.role = "dialog";
  menu.ariaLabel = "Correct the table";
  const choose = (action, text) => {
    menu.hidePopover();
    send({ kind: "menu", action, text, row, column, box });
  };
  for (const [heading, items] of groups) {
    const group = menu.appendChild(element("div", "group"));
    group.role = "group";
    group.ariaLabel = heading;
    const name = names[chosen.column]?.text ?? "";
    group.append(element("strong", "", heading), ...items.map((one) => menuItem(one, name, choose)));
  }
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
  const fit = (at, size, room) => Math.max(MENU_MARGIN, Math.min(at, room - size - MENU_MARGIN));
  menu.style.left = `${fit(x + MENU_MARGIN, menu.offsetWidth, innerWidth)}px`;
  menu.style.top = `${fit(y + MENU_MARGIN, menu.offsetHeight, innerHeight)}px`;
  menu.querySelector("button").focus({ preventScroll: true });
}
