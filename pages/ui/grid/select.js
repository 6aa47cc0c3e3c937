// Choosing a cell, a row, a column or a range, by mouse or keyboard.

import { reveal, within } from "./table.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

// `offer(chosen, at)` opens the menu. It is missing where the grid is only looked at.
export function allowSelecting(grid, earlierCursor, offer) {
  const { table, slots, pane } = grid;
  const last = [pane.rows.length - 1, pane.columns.length - 1];
  const clamp = (place) => place.map((at, axis) => Math.min(Math.max(at, -1), last[axis]));
  const cellAt = ([row, column]) =>
    row < 0 ? grid.letters[column] : column < 0 ? grid.numbers[row] : slots[row][column];
  const farCorner = (place) => {
    const cell = cellAt(place);
    return [cell.place[0] + cell.rowSpan - 1, cell.place[1] + cell.colSpan - 1];
  };
  let anchor = (grid.cursor = clamp(earlierCursor ?? [0, 0]));
  let selected = [];

  // Only the source has ranges. Starting on a row's number takes whole rows, as in Excel.
  function choice() {
    const ends = [anchor, grid.cursor];
    const isRange = grid.side === 0 && cellAt(anchor) !== cellAt(grid.cursor);
    const corners = isRange ? [...ends, ...ends.map(farCorner)] : [grid.cursor];
    const [[top, bottom], [left, right]] = [0, 1].map((axis) => {
      const places = corners.map((corner) => corner[axis]);
      if ((isRange ? anchor : grid.cursor)[axis] < 0) return [0, last[axis]];
      return [Math.max(0, Math.min(...places)), Math.max(...places)];
    });
    const [row, column] = grid.cursor;
    return { box: [top, left, bottom, right], isRange, row, column };
  }

  grid.deselect = () => {
    for (const cell of selected) cell?.classList.remove("selected");
  };

  function move(place, extend) {
    if (!cellAt(clamp(place))) return;
    grid.deselect();
    grid.cursor = clamp(place);
    if (!extend) anchor = grid.cursor;
    const { box, isRange, row, column } = choice();
    selected = within(slots, box);
    if (!isRange) selected.push(grid.numbers[row], grid.letters[column]);
    for (const cell of selected) cell?.classList.add("selected");
  }

  table.tabIndex = 0;
  table.dataset.focus = `grid ${grid.side}`;
  table.onfocus = () => table.matches(":focus-visible") && move(grid.cursor, true);
  table.onblur = () => !grid.hasMenu && grid.deselect();
  table.onkeydown = (event) => {
    const arrow = ARROWS[event.key];
    if (arrow) {
      const from = Math.max(...arrow) > 0 ? farCorner(grid.cursor) : cellAt(grid.cursor).place;
      move(grid.cursor.map((at, axis) => (arrow[axis] ? from[axis] + arrow[axis] : at)), event.shiftKey);
      reveal(grid, cellAt(grid.cursor));
      grid.point(cellAt(grid.cursor));
    } else if (offer && ["Enter", " ", "ContextMenu"].includes(event.key)) {
      const { left, bottom } = cellAt(grid.cursor).getBoundingClientRect();
      offer(choice(), [left, bottom]);
    } else return;
    event.preventDefault();
  };

  if (!offer) return;
  table.classList.add("choosable");
  table.oncontextmenu = (event) => event.preventDefault();
  table.onmousedown = (down) => {
    const start = down.target.closest("td, th")?.place;
    if (!start) return;
    down.preventDefault();
    table.focus({ preventScroll: true });
    move(start, down.shiftKey);
    const dragging = new AbortController();
    const { signal } = dragging;
    const drag = (event) => {
      const cell = event.composedPath().find((one) => one.place && table.contains(one));
      if (cell) move(cell.place, true);
      const { top, bottom, left, right } = grid.scroller.getBoundingClientRect();
      const past = (at, low, high) => Math.min(0, at - low) + Math.max(0, at - high);
      grid.scroller.scrollBy(past(event.clientX, left, right), past(event.clientY, top, bottom));
    };
    const drop = (event) => {
      dragging.abort();
      // The click that ends this press would close a menu that was already open.
      setTimeout(() => offer(choice(), [event.clientX, event.clientY]));
    };
    window.addEventListener("mousemove", drag, { signal });
    window.addEventListener("mouseup", drop, { signal });
  };
}
