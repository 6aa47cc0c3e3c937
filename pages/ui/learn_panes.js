// The four panes of a walk-through, and how they look after each step.
// Edited HTML never reaches the page: it arrives parsed, and text goes in through textContent.

const HUES = ["blue", "green", "violet", "yellow"];

// Merged cells take turns at the colours, and keep theirs in every pane.
function huesOf(walk) {
  let turn = 0;
  return walk.cells.map((cell) => (cell.merged ? HUES[turn++ % HUES.length] : ""));
}

function standFor(node, cell, hues) {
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

function drawGrid({ title, height, columns }) {
  const table = element("table", "slots");
  if (title) table.createCaption().textContent = title;
  const tops = columns.map((label) => element("th", "edge", label));
  table.createTHead().insertRow().append(element("td", "edge"), ...tops);
  table.style.setProperty("--columns", columns.length);
  const body = table.createTBody();
  const sides = [];
  const slots = Array.from({ length: height }, (_, row) => {
    const line = columns.map(() => element("td"));
    sides.push(element("th", "edge", String(row + 1)));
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

function drawPanes(walk) {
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
  return { walk, hues, panes, picture, grids, misread };
}

function fill(slot, view, cell, sign = "") {
  const { text = "", th = false } = view.walk.cells[cell] ?? {};
  standFor(slot, cell, view.hues);
  slot.className = cell === undefined ? "free" : th ? "heading" : "";
  slot.title = text;
  slot.replaceChildren(element("span", "sign", sign), text);
}

function paintGrids(view, done) {
  for (const grid of [...view.grids, ...view.misread]) {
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

// Shows the first `count` steps. `step` is the one to point out: just taken, or `asked` about.
function paint(view, count, step, asked = false) {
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
  if (!step) return;

  const [grid, [row, column]] = [view.grids[step.grid], step.fills[0]];
  grid.sides[row].classList.add("cursor");
  keepInView(view.misread[step.grid].slots[row][step.misread?.[1] ?? column]);
  keepInView(grid.slots[row][asked ? 0 : column]);
  if (asked) return;
  grid.tops[column].classList.add("cursor");
  grid.slots[row][column].classList.add("now");
  for (const [, skipped] of step.skips) {
    grid.slots[row][skipped].classList.add("skipped");
    grid.slots[row][skipped].firstChild.textContent = "↷";
  }
}

// Makes nodes[row][column] clickable, and one stop for the Tab key that the arrow keys move.
function allowPicking(nodes, onPick) {
  const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
  const all = [...new Set(nodes.flat().filter(Boolean))];
  for (const node of all) {
    const row = nodes.findIndex((line) => line.includes(node));
    const column = nodes[row].indexOf(node);
    node.tabIndex = node === all[0] ? 0 : -1;
    node.onfocus = () => all.forEach((other) => (other.tabIndex = other === node ? 0 : -1));
    node.onclick = () => onPick([row, column], node);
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
    };
  }
}
