// The three ways to use a walk-through. Each sets itself up on freshly drawn panes, and returns
// its controls and, if it needs them, what to do on an answer from Python, a key, and leaving.

import { button, element } from "../dom.js";
import { paint } from "./paint.js";
import { allowPicking } from "./panes.js";

const PLAY_MILLISECONDS = 1100;
const PAUSE_ON_A_SKIP = 2; // times as long: there is more to read
const TYPING_MILLISECONDS = 350;

function primary(text, onClick) {
  const made = button(text, onClick);
  made.classList.add("primary");
  return made;
}

// Frame 0 is the empty grid, frame n shows step n, and one more frame sums up.
function watch({ view, state, say }) {
  const { steps, opening, terms, closing } = view.walk;
  const last = steps.length + 1;
  let timer = null;
  // Where nothing is ever skipped, the merges are the moves that matter.
  const hasSkips = steps.some((step) => step.skips.length);
  const matters = (step) => (hasSkips ? step.skips.length : step.fills.length > 1);
  const nextSkip = () => steps.findIndex((step, at) => at >= state.frame && matters(step)) + 1;

  function show(frame) {
    state.frame = Math.max(0, Math.min(frame, last));
    const step = steps[state.frame - 1];
    paint(view, Math.min(state.frame, steps.length), step);
    if (step) say(step.why, step.more);
    else if (state.frame) say(closing, "Point at any cell to find it in the other panes.");
    else say(opening, `${terms} Press Next or Play, or click any cell.`);
    scrubber.value = state.frame;
    counter.textContent = `${Math.min(state.frame, steps.length)} of ${steps.length}`;
    scrubber.ariaValueText = `Step ${counter.textContent}`;
    // Unlike `disabled`, this leaves the keyboard's focus where it is.
    back.ariaDisabled = String(state.frame === 0);
    next.ariaDisabled = String(state.frame === last);
    skip.ariaDisabled = String(!nextSkip());
  }
  function pause() {
    clearTimeout(timer);
    timer = null;
    play.textContent = "Play";
  }
  function tick() {
    show(state.frame === last ? 0 : state.frame + 1);
    if (state.frame === last || !play.isConnected) return pause();
    const step = steps[state.frame - 1];
    const slow = step?.skips.length || step?.more;
    timer = setTimeout(tick, PLAY_MILLISECONDS * (slow ? PAUSE_ON_A_SKIP : 1));
    play.textContent = "Pause";
  }
  function go(frame) {
    pause();
    show(frame);
  }
  // Page Up and Page Down are what a presenter's clicker sends.
  function press(event) {
    const by = { ArrowLeft: -1, PageUp: -1, ArrowRight: 1, PageDown: 1 }[event.key];
    if (!by || event.altKey || event.metaKey) return;
    event.preventDefault();
    go(state.frame + by);
  }

  const back = button("Back", () => go(state.frame - 1));
  const next = primary("Next", () => go(state.frame + 1));
  const play = button("Play", () => (timer ? pause() : tick()));
  const skip = button(hasSkips ? "Jump to a skip" : "Jump to a merge", () => go(nextSkip() || state.frame));
  skip.hidden = !steps.some(matters);
  const counter = element("span", "counter");
  const scrubber = Object.assign(element("input"), { type: "range", max: last, ariaLabel: "Step" });
  scrubber.oninput = () => go(scrubber.valueAsNumber);
  for (const { scroller } of Object.values(view.panes)) {
    scroller.onclick = (event) => {
      const cell = event.target.closest("[data-cell]")?.dataset.cell;
      if (cell) go(Number(cell) + 1);
    };
  }
  const controls = [back, next, play, skip, scrubber, counter];
  return { controls, start: () => show(state.frame), press, leave: pause };
}

// Asks about the cells that don't simply follow their neighbour, or about all if there are none.
export function quiz({ view, state, say, send }) {
  const { steps } = view.walk;
  const all = [...steps.keys()];
  const tricky = all.filter((at) => steps[at].misread[1] !== steps[at].fills[0][1]);
  const afterMerge = all.filter((at) => view.walk.cells[at - 1]?.merged);
  const chosen = all.filter((at) => tricky.includes(at) || afterMerge.includes(at));
  const questions = chosen.length ? chosen : all;
  let [turn, score, missed, solved, awaited] = [0, 0, false, false, null];

  function ask() {
    [missed, solved] = [false, false];
    const step = steps[questions[turn]];
    paint(view, questions[turn], step, true);
    say(step.question, "Click its slot in the grid being filled.");
    counter.textContent = `Question ${turn + 1} of ${questions.length}`;
    onward.textContent = "Next question";
    onward.ariaDisabled = "true";
    // The keyboard goes on from the row in question.
    if (onward.matches(":focus-visible")) view.grids[step.grid].slots[step.fills[0][0]][0].focus();
  }
  function answer({ verdict }) {
    if (!verdict || verdict.id !== awaited) return;
    awaited = null;
    const step = steps[verdict.step];
    if (!verdict.right) {
      missed = true;
      view.grids[verdict.grid].slots[verdict.slot[0]][verdict.slot[1]].classList.add("tried");
      return say(`Not there. ${verdict.why}`, step.question, "wrong");
    }
    solved = true;
    score += Number(!missed);
    state.frame = verdict.step + 1;
    paint(view, state.frame, step);
    const finished = turn === questions.length - 1;
    const total = `You placed ${score} of ${questions.length} at the first try.`;
    say(`Right. ${verdict.why}`, finished ? total : step.more, "right");
    if (finished) onward.textContent = "Start again";
    onward.ariaDisabled = "false";
    onward.focus({ preventScroll: true });
  }

  const counter = element("span", "counter");
  const onward = primary("", () => {
    if (!solved) return;
    turn = (turn + 1) % questions.length;
    if (!turn) score = 0;
    ask();
  });
  view.grids.forEach(({ slots }, grid) => {
    allowPicking(slots, (slot) => {
      if (solved) return;
      awaited = Math.random();
      send({ kind: "guess", id: awaited, step: questions[turn], grid, slot });
    });
  });
  return { controls: [onward, counter], start: ask, answer };
}

export function edit({ view, state, say, send }) {
  const { walk, panes, picture } = view;
  const drawn = [...picture.querySelectorAll(":scope > tbody > tr > *")];
  const cellOf = (node) => walk.cells[node.dataset.cell];
  let picked = [];
  Object.assign(picture, { role: "grid", ariaMultiSelectable: true });

  function pickedBox() {
    const edges = [0, 1, 2, 3].map((edge) => picked.map((node) => cellOf(node).box[edge]));
    return edges.map((values, edge) => (edge < 2 ? Math.min : Math.max)(...values));
  }
  function showPicked() {
    const [top, left, bottom, right] = pickedBox();
    const inside = drawn.filter((node) => {
      const { box } = cellOf(node);
      return box[0] <= bottom && top <= box[2] && box[1] <= right && left <= box[3];
    });
    for (const node of drawn) node.ariaSelected = inside.includes(node);
    merge.ariaDisabled = String(inside.length < 2);
    split.ariaDisabled = String(!inside.some((node) => cellOf(node).merged));
  }
  function answer({ html, edited, problem, link }) {
    const typing = state.editor.getRootNode().activeElement === state.editor;
    if (html !== null && !typing) state.editor.value = html;
    reset.ariaDisabled = String(!edited);
    Object.assign(share, { href: link, hidden: !link });
    const how = "Click two cells of the drawn table, then Merge; or a merged one, then Split.";
    if (problem) say(problem, "The panes still show the table as it last was.", "wrong");
    else say(how, html === null ? "" : "Or type in the HTML. Everything follows as you go.");
  }

  const act = (text, kind) =>
    button(text, ({ target }) => target.ariaDisabled === "true" || send({ kind, box: pickedBox() }));
  const [merge, split] = [act("Merge", "merge"), act("Split", "split")];
  const reset = button("Undo my changes", () => send({ kind: "reset" }));
  const share = Object.assign(element("a", "", "Link to this table"), { target: "_blank" });
  share.title = "The table is written into the link: copy it for a class or a colleague.";
  const nodes = view.grids[0].slots.map((line) => line.map(() => null));
  for (const { cell, grid, fills } of walk.steps) {
    if (grid === 0) for (const [row, column] of fills) nodes[row][column] = drawn[cell];
  }
  allowPicking(nodes, (_, node) => {
    picked = picked.length !== 1 ? [node] : picked[0] === node ? [] : [picked[0], node];
    showPicked();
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
  return { controls: [merge, split, reset, share], start, answer };
}

export const MODES = { Watch: watch, "Your turn": quiz, Edit: edit };
