// One pane as a <table>. Each of its cells knows its `place`: [row, column], -1 on the edges.

import { element } from "../dom.js";

const LONG_MERGE = 6;

function drawEdge(line, scope, place) {
  const edge = element("th", "edge", line.label);
  edge.scope = scope;
  if (line.note) edge.append(element("small", "", line.note));
  return Object.assign(edge, { place });
}

function drawCell(tag, cell, row, bySource) {
  const drawn = element(tag);
  const text = drawn.appendChild(element("div", "", cell.text));
  drawn.cell = cell;
  drawn.place = [row, cell.column];
  if (cell.role) drawn.dataset.role = cell.role;
  if (cell.mark) drawn.classList.add(cell.mark);
  if (cell.parts) drawn.classList.add("sum");
  if (cell.numeric) drawn.classList.add("numeric");
  drawn.classList.add(...(cell.looks ?? []));
  if (cell.indent) text.style.paddingLeft = `${Math.min(cell.indent, 8) * 0.8}em`;
  if (cell.span) {
    [drawn.rowSpan, drawn.colSpan] = cell.span;
    drawn.classList.add("merged");
    // The middle of a long merge may be far out of view.
    drawn.classList.toggle("tall", drawn.rowSpan > LONG_MERGE);
    drawn.classList.toggle("wide", drawn.colSpan > LONG_MERGE);
  }
  for (const id of cell.sources) {
    if (!bySource.has(id)) bySource.set(id, []);
    bySource.get(id).push(drawn);
  }
  return drawn;
}

const isProse = ({ role, text }) => text && role && !["data", "header", "repeated header", "field", "total"].includes(role);

// A title alone in its row runs on over the empty cells beside it, as it does in Excel.
function spills(cells, at) {
  return isProse(cells[at]) && at < cells.length - 1 && cells.slice(at + 1).every((cell) => !cell.text);
}

// Nor must a title widen every column that it is merged across, or repeated in.
function crossesColumns(cells, at) {
  const same = (other) => other?.origin === cells[at].origin;
  return isProse(cells[at]) && (cells[at].span?.[1] > 1 || same(cells[at - 1]) || same(cells[at + 1]));
}

export function drawTable(pane) {
  const table = element("table");
  table.role = "grid";
  table.ariaLabel = pane.title;
  const bySource = new Map();
  const slots = pane.rows.map(() => []);

  const head = table.createTHead();
  const letters = pane.columns.map((line, column) => drawEdge(line, "col", [-1, column]));
  head.insertRow().append(element("th", "edge corner"), ...letters);
  if (pane.names.length) {
    const names = pane.names.map((cell) => drawCell("th", cell, -1, bySource));
    head.insertRow().append(element("th", "edge corner"), ...names);
  }

  const body = table.createTBody();
  const numbers = pane.rows.map((line, row) => drawEdge(line, "row", [row, -1]));
  pane.cells.forEach((cells, row) => {
    const line = body.insertRow();
    line.append(numbers[row]);
    cells.forEach((cell, at) => {
      const drawn = line.appendChild(drawCell("td", cell, row, bySource));
      if (!cell.span && spills(cells, at)) drawn.classList.add("spills");
      if (crossesColumns(cells, at)) drawn.classList.add("prose");
      for (let down = 0; down < drawn.rowSpan; down++) {
        for (let across = 0; across < drawn.colSpan; across++) {
          slots[row + down][cell.column + across] = drawn;
        }
      }
    });
  });
  if (pane.pointed) for (const cell of within(slots, pane.pointed)) cell.classList.add("pointed");
  return { table, slots, bySource, letters, numbers };
}

export function within(slots, box) {
  const [top, left, bottom, right] = box;
  const rows = slots.slice(Math.max(0, top), Math.max(0, bottom + 1));
  return rows.flatMap((cells) => cells.slice(Math.max(0, left), Math.max(0, right + 1)));
}

// Scroll the grid alone, never the page, and keep clear of its fixed edges.
export function reveal(grid, target, toTop = false) {
  const { scroller, table } = grid;
  const [frame, box] = [scroller.getBoundingClientRect(), target.getBoundingClientRect()];
  const shift = (before, after) => (before < 0 || toTop ? before : Math.min(before, Math.max(0, after)));
  if (!table.tHead.contains(target)) {
    const above = box.top - frame.top - table.tHead.getBoundingClientRect().height;
    scroller.scrollTop += shift(above, box.bottom - frame.top - scroller.clientHeight);
  }
  const left = box.left - frame.left - table.rows[0].cells[0].getBoundingClientRect().width;
  scroller.scrollLeft += shift(left, box.right - frame.left - scroller.clientWidth);
}
