// Your turn: the learner says where each cell lands.

import { element } from "../dom.js";
import { paint } from "./paint.js";
import { allowPicking, primary } from "./panes.js";

// Asks about the cells that don't simply follow their neighbour, or about all if there are none.
export function quiz({ view, state, say, send }) {
  const { steps } = view.walk;
  const all = [...steps.keys()];
  const tricky = all.filter((at) => steps[at].misread[1] !== steps[at].fills[0][1]);
  const afterMerge = all.filter((at) => view.walk.cells[at - 1]?.merged);
  const chosen = all.filter((at) => tricky.includes(at) || afterMerge.includes(at));
  const questions = chosen.length ? chosen : all;
  // Kept with the walk-through, so that a look at another mode doesn't restart it.
  const game = (state.game ??= { turn: 0, score: 0, missed: false, solved: false });
  const current = () => steps[questions[game.turn]];
  const isLast = () => game.turn === questions.length - 1;
  let awaited = null;

  function show() {
    const step = current();
    counter.textContent = `Question ${game.turn + 1} of ${questions.length}`;
    onward.textContent = game.solved && isLast() ? "Start again" : "Next question";
    onward.ariaDisabled = String(!game.solved);
    paint(view, questions[game.turn] + Number(game.solved), step, !game.solved);
    const total = `You placed ${game.score} of ${questions.length} at the first try.`;
    if (game.solved) say(`Right. ${step.why}`, isLast() ? total : step.more, "right");
    else say(step.question, "Click its slot in the grid being filled.");
  }
  // Right or wrong is told here and now, so no click can overtake another. Python says why not.
  function guess(grid, slot, node) {
    if (game.solved) return;
    const step = current();
    if (grid !== step.grid || String(slot) !== String(step.fills[0])) {
      game.missed = true;
      node.classList.add("tried");
      awaited = Math.random();
      send({ kind: "guess", id: awaited, step: questions[game.turn], grid, slot });
      return;
    }
    awaited = null;
    game.solved = true;
    game.score += Number(!game.missed);
    state.frame = questions[game.turn] + 1;
    show();
    onward.focus({ preventScroll: true });
  }
  function answer({ verdict }) {
    if (verdict && verdict.id === awaited) say(`Not there. ${verdict.why}`, current().question, "wrong");
  }

  const counter = element("span", "counter");
  const onward = primary("", () => {
    if (!game.solved) return;
    const next = isLast() ? { turn: 0, score: 0 } : { turn: game.turn + 1 };
    Object.assign(game, next, { missed: false, solved: false });
    show();
    // The keyboard goes on from the row in question.
    const { grid, fills } = current();
    if (onward.matches(":focus-visible")) view.grids[grid].slots[fills[0][0]][0].focus();
  });
  view.grids.forEach(({ slots }, grid) => allowPicking(slots, (slot, node) => guess(grid, slot, node)));
  return { controls: [onward, counter], start: show, answer };
}
