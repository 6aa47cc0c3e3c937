// Watch: stepping through a walk-through.

import { button, element } from "../dom.js";
import { paint } from "./paint.js";
import { primary } from "./panes.js";

const PLAY_MILLISECONDS = 1100;
const PAUSE_ON_A_SKIP = 2; // times as long: there is more to read

// Frame 0 is the empty grid, frame n shows step n, and one more frame sums up.
export function watch({ view, state, say }) {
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
    event.stopPropagation();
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
