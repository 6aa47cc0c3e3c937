// Edit: typing the HTML, or merging and splitting the cells of the drawn table.

import { button, element } from "../dom.js";
import { paint } from "./paint.js";
import { allowPicking } from "./panes.js";

const TYPING_MILLISECONDS = 350;
const HOW = "Click two cells of the drawn table, then Merge; or a merged one, then Split.";

export function edit({ view, state, say, send }) {
  const { walk, panes, picture } = view;
  const drawn = [...picture.querySelectorAll("[data-cell]")];
  const cellOf = (node) => walk.cells[node.dataset.cell];
  let picked = [];
  Object.assign(picture, { role: "grid", ariaMultiSelectable: true });

  const pickedGrid = () => picked[0] && cellOf(picked[0]).grid;
  function pickedBox() {
    const edges = [0, 1, 2, 3].map((edge) => picked.map((node) => cellOf(node).box[edge]));
    return edges.map((values, edge) => (edge < 2 ? Math.min : Math.max)(...values));
  }
  function showPicked() {
    const [top, left, bottom, right] = pickedBox();
    const inside = drawn.filter((node) => {
      const { box, grid } = cellOf(node);
      if (grid !== pickedGrid()) return false;
      return box[0] <= bottom && top <= box[2] && box[1] <= right && left <= box[3];
    });
    for (const node of drawn) node.ariaSelected = inside.includes(node);
    merge.ariaDisabled = String(inside.length < 2);
    split.ariaDisabled = String(!inside.some((node) => cellOf(node).merged));
  }
  function answer({ html, edited, canUndo, problem, remark, link }) {
    const typing = state.editor.getRootNode().activeElement === state.editor;
    if (html !== null && !typing && state.editor.value !== html) {
      const { scrollTop } = state.editor;
      Object.assign(state.editor, { value: html, scrollTop });
    }
    reset.ariaDisabled = String(!edited);
    undo.ariaDisabled = String(!canUndo);
    Object.assign(share, { href: link ?? "", hidden: !link });
    noLink.hidden = link !== "";
    if (problem) say(problem, "The panes still show the table as it last was.", "wrong");
    else if (remark) say(remark, HOW);
    else say(HOW, html === null ? "" : "Or type in the HTML. Everything follows as you go.");
  }

  const act = (text, kind) =>
    button(text, ({ target }) => target.ariaDisabled === "true" || send({ kind, grid: pickedGrid(), box: pickedBox() }));
  const [merge, split] = [act("Merge", "merge"), act("Split", "split")];
  const [undo, reset] = [act("Undo", "undo"), act("Start over", "reset")];
  const noLink = element("span", "counter", "Too large to go into a link");
  const share = Object.assign(element("a", "", "Link to this table"), { target: "_blank" });
  share.title = "The table is written into the link: copy it for a class or a colleague.";
  view.grids.forEach(({ slots }, grid) => {
    const nodes = slots.map((line) => line.map(() => null));
    for (const { cell, fills } of walk.steps.filter((step) => step.grid === grid)) {
      const node = drawn.find((one) => Number(one.dataset.cell) === cell);
      for (const [row, column] of fills) nodes[row][column] = node;
    }
    allowPicking(nodes, (_, node) => {
      const second = picked.length === 1 && pickedGrid() === grid;
      picked = !second ? [node] : picked[0] === node ? [] : [picked[0], node];
      showPicked();
    });
  });
  state.editor.oninput = () => {
    clearTimeout(state.typing);
    state.typing = setTimeout(() => send({ kind: "type", html: state.editor.value }), TYPING_MILLISECONDS);
  };
  function start() {
    paint(view, walk.steps.length);
    showPicked();
    panes.source.section.hidden = state.lesson.html !== null;
  }
  return { controls: [merge, split, undo, reset, share, noLink], start, answer };
}
