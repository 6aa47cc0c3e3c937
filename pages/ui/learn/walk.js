// The frame around a walk-through: the choice of mode, the sentence, and linked pointing.

import { button, element } from "../dom.js";
import { edit } from "./edit.js";
import { drawPanes } from "./panes.js";
import { quiz } from "./quiz.js";
import { watch } from "./watch.js";

// Each sets itself up on freshly drawn panes, and returns its controls and, if it needs them,
// what to do on an answer from Python, a key, and leaving.
const MODES = { Watch: watch, "Your turn": quiz, Edit: edit };
const walks = new WeakMap();

// The editor is made once and never moved, so that typing goes on while the panes are redrawn.
function setUp(parent) {
  const state = { mode: "Watch", frame: 0, root: parent.appendChild(element("div", "walk")) };
  const [bar, panes] = [element("div", "bar"), element("div", "panes")];
  const [modes, controls] = [element("div", "modes"), element("div", "controls")];
  const sentence = element("div", "sentence");
  sentence.role = "status";
  const editor = Object.assign(element("textarea"), { spellcheck: false, ariaLabel: "HTML to edit" });
  const editing = element("section", "pane editing");
  editing.append(element("header", "", "The HTML: change it here"), editor);
  const tabs = Object.keys(MODES).map((mode) => button(mode, () => enter(state, mode)));
  modes.append(...tabs);
  bar.append(modes, controls, sentence);
  panes.append(editing);
  state.root.append(bar, panes);
  state.root.tabIndex = -1; // a click anywhere in it hands it the keyboard
  listenForKeys(state);
  panes.onmouseover = ({ target }) => light(state, cellOf(target));
  panes.onmouseleave = () => light(state, "");
  return Object.assign(state, { tabs, controls, sentence, panes, editor, editing });
}

// A presenter's keys work from anywhere on the page, but for a control that was reached by Tab.
function listenForKeys(state) {
  const listeners = new AbortController();
  const first = { signal: listeners.signal, capture: true };
  let tabbed = false;
  document.addEventListener("pointerdown", () => (tabbed = false), first);
  document.addEventListener("keydown", (event) => {
    if (!state.root.isConnected) return listeners.abort();
    tabbed ||= event.key === "Tab";
    const isOurs = event.composedPath().includes(state.root);
    if (isOurs || !tabbed || event.target === document.body) state.running.press?.(event);
  }, first);
}

const cellOf = (node) => node.closest("[data-cell]")?.dataset.cell;

function light(state, cell) {
  const gives = state.mode === "Your turn"; // it would give the answer away
  for (const node of state.panes.querySelectorAll("[data-cell]")) {
    node.classList.toggle("lit", Boolean(cell) && !gives && node.dataset.cell === cell);
  }
}

function enter(state, mode) {
  const { walk, html } = state.lesson;
  const focused = state.root.getRootNode().activeElement;
  const focusedControl = [...state.controls.children].indexOf(focused);
  state.running?.leave?.();
  state.mode = state.root.dataset.mode = mode;
  for (const tab of state.tabs) {
    tab.ariaPressed = tab.textContent === mode;
    tab.hidden = MODES[tab.textContent] === quiz && !walk.steps[0].question;
  }
  state.editing.hidden = MODES[mode] !== edit || html === null;

  const view = drawPanes(walk);
  const scrollers = () => [...state.panes.querySelectorAll(".scroller")];
  const scrolled = scrollers().map(({ scrollLeft, scrollTop }) => [scrollLeft, scrollTop]);
  while (state.editing.nextSibling) state.editing.nextSibling.remove();
  state.panes.append(...Object.values(view.panes).map((one) => one.section), view.rules);
  const say = (main, more, tone = "") => {
    state.sentence.dataset.tone = tone;
    state.sentence.replaceChildren(element("strong", "", main), " ", element("span", "", more));
  };
  state.running = MODES[mode]({ view, state, say, send: (event) => state.send(event) });
  state.controls.replaceChildren(...state.running.controls);
  state.controls.children[focusedControl]?.focus({ preventScroll: true });
  state.running.start();
  state.running.answer?.(state.lesson);
  // An edit redraws the panes, and must leave the person at the cells they were working on.
  if (MODES[mode] === edit) scrollers().forEach((one, at) => one.scrollTo(...(scrolled[at] ?? [])));
}

export default function ({ data: { lesson }, parentElement, setTriggerValue }) {
  if (!walks.has(parentElement)) walks.set(parentElement, setUp(parentElement));
  const state = walks.get(parentElement);
  const drawn = JSON.stringify(lesson.walk);
  state.send = (event) => setTriggerValue("event", event);
  state.lesson = lesson;
  if (drawn === state.drawn) {
    state.running.answer?.(lesson);
  } else {
    Object.assign(state, { drawn, frame: 0, game: null });
    enter(state, state.mode);
  }
}
