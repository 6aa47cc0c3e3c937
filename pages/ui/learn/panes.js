// The four panes of a walk-through.
// Edited HTML never reaches the page: it arrives parsed, and text goes in through textContent.

import { button, element } from "../dom.js";

const HUES = ["blue", "green", "violet", "yellow"];
const [NARROWEST, WIDEST, PADDING] = [5, 18, 5]; // of a column, in characters

export function primary(text, onClick) {
  const made = button(text, onClick);
  made.classList.add("primary");
  return made;
}

// Merged cells take turns at the colours, and keep theirs in every pane.
function huesOf(walk) {
  let turn = 0;
  return walk.cells.map((cell) => (cell.merged ? HUES[turn++ % HUES.length] : ""));
}

export function standFor(node, cell, hues) {
  node.dataset.cell = cell ?? "";
  node.dataset.hue = hues[cell] ?? "";
  return node;
}

function drawSource(walk, hues) {
  const code = element("div", "source");
  for (const { depth, note, parts } of walk.source) {
    const text = element("code");
    text.style.setProperty("--depth", depth);
    for (const [cell, pieces] of parts) {
      const part = cell === null ? element("span") : standFor(element("span", "tag"), cell, hues);
      part.append(...pieces.map(([words, spans]) => element(spans ? "b" : "span", "", words)));
      text.append(part);
    }
    const line = element("div", "line");
    line.append(text, element("small", "", note));
    code.append(line);
  }
  return code;
}

// A real table with the spans as written, so that the browser lays it out by its own rules.
function drawPicture(walk, grid, hues) {
  const table = element("table", "picture");
  for (const rows of walk.grids[grid].groups) {
    const group = table.createTBody();
    for (const numbers of rows) {
      const row = group.insertRow();
      for (const number of numbers) {
        const { text, th, asked, inner } = walk.cells[number];
        const cell = standFor(element(th ? "th" : "td"), number, hues);
        [cell.rowSpan, cell.colSpan] = asked;
        cell.append(element("div", "", text), ...inner.map((at) => drawPicture(walk, at, hues)));
        row.append(cell);
      }
    }
  }
  return table;
}

// Widths are fixed beforehand, so that nothing jumps as the slots fill.
function drawGrid({ title, rows, columns, widths }) {
  const table = element("table", "slots");
  if (title) table.createCaption().textContent = title;
  const tops = columns.map((label) => element("th", "edge", label));
  table.createTHead().insertRow().append(element("td", "edge"), ...tops);
  const wanted = widths.map((width) => Math.min(Math.max(width, NARROWEST), WIDEST) + PADDING);
  const total = wanted.reduce((sum, width) => sum + width, 0);
  tops.forEach((top, at) => (top.style.width = `${(100 * wanted[at]) / total}%`));
  table.style.setProperty("--characters", total);
  const body = table.createTBody();
  const sides = [];
  const slots = rows.map((label, row) => {
    const line = columns.map(() => element("td"));
    sides.push(element("th", "edge", label));
    body.insertRow().append(sides[row], ...line);
    return line;
  });
  return { table, tops, sides, slots };
}

function pane(name, title, ...content) {
  const section = element("section", `pane ${name}`);
  section.ariaLabel = title;
  const scroller = element("div", "scroller");
  scroller.append(...content);
  const foot = element("div", "foot");
  section.append(element("header", "", title), scroller, foot);
  return { section, scroller, foot };
}

function legend(entries) {
  return entries.map(([className, sign, words]) => {
    const entry = element("span", "key");
    entry.append(element("i", className, sign), words);
    return entry;
  });
}

export function drawPanes(walk) {
  const hues = huesOf(walk);
  const [grids, misread] = [walk.grids.map(drawGrid), walk.grids.map(drawGrid)];
  const picture = drawPicture(walk, 0, hues);
  const panes = {
    source: pane("written", walk.titles[0], drawSource(walk, hues)),
    picture: pane("drawn", walk.titles[1], picture),
    grid: pane("filled", walk.titles[2], ...grids.map((grid) => grid.table)),
    misread: pane("misread", walk.titles[3], ...misread.map((grid) => grid.table)),
  };
  const keys = [["now", "", "just placed"], ["", "↑", "from above"], ["", "←", "from the left"]];
  if (walk.steps.some((step) => step.skips.length)) keys.push(["skipped", "↷", "skipped"]);
  panes.grid.foot.append(...legend(keys));
  const rules = Object.assign(element("ol", "rules"), { ariaLabel: "The rule" });
  rules.append(...walk.rules.map((rule) => element("li", "", rule)));
  return { walk, hues, panes, picture, grids, misread, rules };
}

// Makes nodes[row][column] clickable, and one stop for the Tab key that the arrow keys move.
export function allowPicking(nodes, onPick) {
  const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
  const all = [...new Set(nodes.flat().filter(Boolean))];
  for (const node of all) {
    const row = nodes.findIndex((line) => line.includes(node));
    const column = nodes[row].indexOf(node);
    node.ariaDescription = `Row ${row + 1}, column ${column + 1}`;
    node.tabIndex = node === all[0] ? 0 : -1;
    node.onfocus = () => all.forEach((other) => (other.tabIndex = other === node ? 0 : -1));
    node.onclick = (event) => {
      event.stopPropagation(); // a nested table's cell lies in one of the outer table
      onPick([row, column], node);
    };
    node.onkeydown = (event) => {
      const move = MOVES[event.key];
      if (move) {
        let at = [row, column];
        while (nodes[at[0]]?.[at[1]] === node) at = [at[0] + move[0], at[1] + move[1]];
        nodes[at[0]]?.[at[1]]?.focus();
      } else if (event.key === "Enter" || event.key === " ") {
        node.click();
      } else {
        return;
      }
      event.preventDefault();
      event.stopPropagation();
    };
  }
}
