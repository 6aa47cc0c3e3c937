// How the panes of a walk-through look after each step.

import { element } from "../dom.js";
import { standFor } from "./panes.js";

const HOP_MILLISECONDS = 260;

function fill(slot, view, cell, sign = "") {
  const { text = "", th = false } = view.walk.cells[cell] ?? {};
  standFor(slot, cell, view.hues);
  slot.className = cell === undefined ? "free" : th ? "heading" : "";
  slot.title = text;
  slot.replaceChildren(element("span", "sign", sign), text);
}

function paintGrids(view, done) {
  for (const grid of [...view.grids, ...view.misread]) {
    for (const hopping of grid.table.getAnimations({ subtree: true })) hopping.cancel();
    for (const slot of grid.slots.flat()) fill(slot, view);
    for (const edge of [...grid.tops, ...grid.sides]) edge.classList.remove("cursor");
  }
  for (const { cell, grid, fills, misread, mistake } of done) {
    const [top, left] = fills[0];
    for (const [row, column] of fills) {
      const slot = view.grids[grid].slots[row][column];
      const sign = row > top ? "↑" : column > left ? "←" : "";
      fill(slot, view, cell, sign);
      slot.classList.toggle("copy", Boolean(sign));
    }
    if (misread) {
      const slot = view.misread[grid].slots[misread[0]][misread[1]];
      fill(slot, view, cell, mistake ? "✗" : "");
      slot.classList.toggle("wrong", Boolean(mistake));
    }
  }
}

// A slot is missed once its row has been read to the end and it is still empty.
function paintMissed(view, waiting) {
  const unread = new Set(waiting.map(({ grid, misread }) => `${grid} ${misread?.[0]}`));
  view.misread.forEach(({ slots }, grid) => {
    slots.forEach((line, row) => {
      line.forEach((slot, column) => {
        const lacks = !slot.dataset.cell && view.grids[grid].slots[row][column].dataset.cell;
        if (lacks && !unread.has(`${grid} ${row}`)) {
          slot.className = "missed";
          slot.textContent = "missing";
        }
      });
    });
  });
}

// Scroll the pane alone, never the page.
function keepInView(node) {
  const scroller = node.closest(".scroller");
  if (!scroller) return;
  const [frame, box] = [scroller.getBoundingClientRect(), node.getBoundingClientRect()];
  const room = 30;
  const shift = (before, after) => Math.min(before - room, Math.max(0, after + room));
  const bottom = Math.min(box.bottom, box.top + room);
  scroller.scrollTop += shift(box.top - frame.top, bottom - frame.bottom);
  scroller.scrollLeft += shift(box.left - frame.left, box.right - frame.right);
}

// The cursor tries each taken slot in turn before it lands.
function hop(slots) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const duration = Math.min(HOP_MILLISECONDS, (3 * HOP_MILLISECONDS) / slots.length);
  const lit = { boxShadow: "inset 0 0 0 3px var(--ink)" };
  slots.forEach((slot, at) => slot.animate([lit, lit], { duration, delay: at * duration }));
}

// Shows the first `count` steps. `step` is the one to point out: just taken, or `asked` about.
export function paint(view, count, step, asked = false) {
  const { walk, panes } = view;
  const done = walk.steps.slice(0, count);
  paintGrids(view, done);
  paintMissed(view, walk.steps.slice(count));
  const placed = new Set(done.map(({ cell }) => cell));
  for (const { scroller } of [panes.source, panes.picture]) {
    const nodes = [...scroller.querySelectorAll("[data-cell]")];
    for (const node of nodes) {
      const cell = Number(node.dataset.cell);
      node.classList.toggle("ahead", !placed.has(cell));
      node.classList.toggle("now", cell === step?.cell);
    }
    // A worksheet names a merged cell twice: for its value, and later for its range.
    const named = nodes.filter((node) => node.classList.contains("now"));
    if (named.length) keepInView(step.misread ? named[0] : named.at(-1));
  }
  const mistake = done.findLast((one) => one.mistake)?.mistake;
  const finished = count === walk.steps.length && !step;
  panes.misread.foot.textContent = finished ? walk.damage : (mistake ?? "");
  for (const rule of view.rules.children) {
    rule.ariaCurrent = !asked && Boolean(step?.rules.includes(rule.textContent));
  }
  if (!step) return;

  const [grid, [row, column]] = [view.grids[step.grid], step.fills[0]];
  grid.sides[row].classList.add("cursor");
  keepInView(view.misread[step.grid].slots[row][step.misread?.[1] ?? column]);
  keepInView(grid.slots[row][asked ? 0 : column]);
  if (asked) return;
  grid.tops[column].classList.add("cursor");
  grid.slots[row][column].classList.add("now");
  const skipped = step.skips.map(([, at]) => grid.slots[row][at]);
  for (const slot of skipped) {
    slot.classList.add("skipped");
    slot.firstChild.textContent = "↷";
  }
  if (skipped.length) hop([...skipped, grid.slots[row][column]]);
}
