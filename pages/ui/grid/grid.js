// The frame around the grids: titles, paging, legend and linked pointing.
// People's text only ever goes in through textContent.

import { button, element } from "../dom.js";
import { openMenu } from "./menu.js";
import { allowSelecting } from "./select.js";
import { drawTable, reveal } from "./table.js";

const HINT = "Point at a cell to see where it came from.";
const HINT_WITH_MENUS = "Something wrong? Click a cell, a row or a column, or drag over the table.";
const LEAST_ZOOM = 0.82;
const SEEN_AT_A_GLANCE = 150; // cells
const remembered = new WeakMap();

const count = (number) => number.toLocaleString("en-GB");
const counted = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;

function pager(pane, side, axis, send) {
  const [start, page, size] = [pane.start[axis], pane.page[axis], pane.size[axis]];
  const noun = axis ? "columns" : "rows";
  const end = Math.min(start + page, size);
  const go = (text, description, to, possible) => {
    const [row, column] = pane.start.with(axis, Math.max(0, to));
    const made = button(text, () => send({ kind: "page", side, row, column }), description);
    made.disabled = !possible;
    made.dataset.focus = `${side} ${description}`;
    return made;
  };
  const box = element("span", "pager");
  box.append(
    go("«", `First ${noun}`, 0, start > 0),
    go("‹", `Previous ${noun}`, start - page, start > 0),
    element("span", "", `${noun} ${count(start + 1)}–${count(end)} of ${count(size)}`),
    go("›", `Next ${noun}`, end, end < size),
    go("»", `Last ${noun}`, size - page, end < size),
  );
  return box;
}

function searchBox(pane, side, found, send) {
  const last = found.side === side ? found : { text: "", outcome: "" };
  const form = Object.assign(element("form", "search"), { role: "search" });
  const input = Object.assign(element("input"), { type: "search", value: last.text, placeholder: "Find", enterKeyHint: "search" });
  input.ariaLabel = `Find in ${pane.title}`;
  input.dataset.focus = `${side} search`;
  form.append(Object.assign(element("span", "", last.outcome), { role: "status" }), input);
  form.onsubmit = (event) => {
    event.preventDefault();
    if (input.value.trim()) send({ kind: "search", side, text: input.value.trim() });
  };
  return form;
}

function drawPane(pane, side, view, state, send) {
  const section = element("section", "pane");
  section.ariaLabel = pane.title;
  const bar = element("header");
  const size = `${counted(pane.size[0], "row")} × ${counted(pane.size[1], "column")}`;
  bar.append(element("strong", "", pane.title), element("span", "size", size));
  if (view.pages && pane.size[0] * pane.size[1] > SEEN_AT_A_GLANCE) bar.append(searchBox(pane, side, view.found, send));
  if (view.panes.length > 1) {
    const widen = button("⤢", () => {
      state.root.classList.toggle("stacked");
      state.grids.forEach(fitWidth);
    }, "Side by side, or one above the other");
    widen.className = "widen";
    bar.append(widen);
  }
  const scroller = element("div", "scroller");
  const grid = { pane, side, scroller, ...drawTable(pane) };
  scroller.append(grid.table);
  const pagers = element("div", "pagers");
  for (const axis of [0, 1]) {
    const paged = view.pages && pane.size[axis] > pane.page[axis];
    if (paged) pagers.append(pager(pane, side, axis, send));
  }
  section.append(bar, scroller, pagers);
  return { ...grid, section };
}

function drawLegend(view, send) {
  const cells = view.panes.flatMap((pane) => [...pane.names, ...pane.cells.flat()]);
  const legend = element("div", "legend");
  const entry = (words, dress) => {
    const swatch = element("i");
    dress(swatch);
    const item = element("span");
    item.append(swatch, words);
    legend.append(item);
  };
  const distinct = (field) => new Set(cells.map((cell) => cell[field]).filter(Boolean));
  for (const role of distinct("role")) entry(role, (swatch) => (swatch.dataset.role = role));
  if (cells.some((cell) => cell.span)) entry("merged", (swatch) => (swatch.className = "merged"));
  if (cells.some((cell) => cell.parts)) entry("a total: point at it", (swatch) => (swatch.className = "sum"));
  for (const mark of distinct("mark")) {
    entry(`${mark} by this step`, (swatch) => (swatch.className = mark));
  }
  if (view.hasChanges) {
    const next = button("Next change ›", () => send({ kind: "next change" }));
    next.dataset.focus = "next change";
    legend.append(next);
  }
  return legend;
}

function describe(cell) {
  const facts = [cell.origin, cell.role, cell.span && "merged", cell.mark].filter(Boolean);
  return `${facts.join(", ")}: ${cell.text}${cell.total ? ` · ${cell.total}` : ""}`;
}

function linkPointing(grids, status, hint) {
  let lit = [];
  const point = (from, target) => {
    const cell = target?.cell;
    for (const one of lit) one.classList.remove("lit", "part");
    lit = [];
    status.textContent = cell?.role ? describe(cell) : hint;
    for (const grid of grids) {
      const drawnFor = (ids = []) => ids.flatMap((id) => grid.bySource.get(id) ?? []);
      const [partners, parts] = [drawnFor(cell?.sources), drawnFor(cell?.parts)];
      if (grid !== from && partners.length) reveal(grid, partners[0]);
      for (const one of partners) one.classList.add("lit");
      for (const one of parts) one.classList.add("part");
      lit.push(...partners, ...parts);
    }
  };
  for (const grid of grids) {
    grid.table.onmouseover = (event) => point(grid, event.target.closest("td, th"));
    grid.table.onmouseleave = () => point(grid, null);
    grid.point = (target) => point(grid, target);
  }
  status.textContent = hint;
}

// A table that is only a little too wide is better a little smaller than cut off.
function fitWidth({ table, scroller }) {
  table.style.zoom = 1;
  const share = (scroller.clientWidth - 2) / table.offsetWidth;
  if (table.offsetWidth > scroller.clientWidth && share >= LEAST_ZOOM) table.style.zoom = share;
}

function restoreScrolling(grid, old) {
  const place = (pane) => JSON.stringify([pane.start, pane.scroll, pane.pointed]);
  if (old && place(old.pane) === place(grid.pane)) {
    grid.scroller.scrollTo(old.left, old.top);
  } else if (grid.pane.scroll) {
    const [row, column] = grid.pane.scroll;
    const context = grid.pane.pointed ? 2 : 0;
    const target = grid.slots[Math.max(0, row - context)]?.[Math.max(0, column - context)];
    if (target) reveal(grid, target, true);
  }
}

export default function ({ data: { view }, parentElement, setTriggerValue }) {
  if (!remembered.has(parentElement)) {
    const root = parentElement.appendChild(element("div", "grids"));
    remembered.set(parentElement, { root, grids: [] });
  }
  const state = remembered.get(parentElement);
  const drawn = JSON.stringify(view);
  state.send = (event) => setTriggerValue("event", event);
  if (drawn === state.drawn) return;

  const send = (event) => state.send(event);
  const focused = parentElement.activeElement?.dataset.focus;
  const old = state.grids.map(({ pane, scroller, cursor }) => {
    return { pane, cursor, left: scroller.scrollLeft, top: scroller.scrollTop };
  });
  const kept = state.scene === view.scene ? old : [];
  const grids = view.panes.map((pane, side) => drawPane(pane, side, view, state, send));
  Object.assign(state, { drawn, grids, scene: view.scene });

  const panes = element("div", "panes");
  panes.append(...grids.map((grid) => grid.section));
  const status = element("div", "status");
  status.role = "status";
  state.root.replaceChildren(panes, drawLegend(view, send), status);
  const hasMenus = view.version !== null;
  linkPointing(grids, status, hasMenus ? HINT_WITH_MENUS : HINT);
  for (const grid of grids) {
    const offer = hasMenus && ((chosen, at) => openMenu(state.root, grid, chosen, at, view.version, send));
    allowSelecting(grid, kept[grid.side]?.cursor, offer);
    fitWidth(grid);
    restoreScrolling(grid, kept[grid.side]);
  }
  state.root.querySelector(`[data-focus="${focused}"]`)?.focus({ preventScroll: true });
}
