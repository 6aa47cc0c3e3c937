// A PDF's page with the edges of its table's columns, to move, add or take away.
// Edges are in points from the page's left; the table's own box is in shares of the page.

import { button, element } from "../dom.js";

const STEP = 2; // points that an arrow key moves an edge
const PAUSE_MILLISECONDS = 600; // after the last key, until the file is read again

const percent = (share) => `${100 * share}%`;

export default function ({ parentElement, data, setTriggerValue }) {
  const { part } = data;
  const edges = [...part.edges];
  const old = parentElement.querySelector(".frame");
  const drawn = JSON.stringify(part);
  if (old?.dataset.drawn === drawn && old.querySelector("img").src.endsWith(data.picture)) return;

  const [frame, page, table] = ["frame", "page", "table"].map((name) => element("div", name));
  const picture = element("img");
  picture.alt = data.about;
  picture.src = `data:image/png;base64,${data.picture}`;
  picture.draggable = false;
  const [top, height] = [percent(part.top), percent(part.bottom - part.top)];
  Object.assign(table.style, { top, height, left: percent(part.left), width: percent(part.right - part.left) });

  const inside = (x) => Math.min(Math.max(x, part.left * part.page_width), part.right * part.page_width);
  const pointed = (event) => {
    const box = page.getBoundingClientRect();
    return inside(((event.clientX - box.left) / box.width) * part.page_width);
  };
  const send = (chosen) => setTriggerValue("event", { edges: chosen });
  let waiting;

  function edge(at) {
    const line = element("div", "edge");
    const remove = () => send(edges.filter((_, other) => other !== at));
    const move = (x) => {
      edges[at] = x;
      line.style.left = percent(x / part.page_width);
      line.ariaValueNow = x.toFixed();
    };
    Object.assign(line, { role: "slider", tabIndex: 0, ariaLabel: `Edge after column ${at + 1}` });
    Object.assign(line, { ariaValueMin: "0", ariaValueMax: part.page_width.toFixed() });
    Object.assign(line.style, { top, height });
    move(edges[at]);
    line.append(button("✕", remove, `Remove the edge after column ${at + 1}`));
    line.onpointerdown = (event) => event.target === line && line.setPointerCapture(event.pointerId);
    line.onpointermove = (event) => line.hasPointerCapture(event.pointerId) && move(pointed(event));
    line.onpointerup = () => edges[at] !== part.edges[at] && send(edges);
    line.onkeydown = (event) => {
      const step = { ArrowLeft: -STEP, ArrowRight: STEP }[event.key];
      if (event.key === "Delete") remove();
      if (event.key === "+") send([...edges, inside(edges[at] + 10 * STEP)]);
      if (!step) return;
      event.preventDefault();
      move(inside(edges[at] + step));
      clearTimeout(waiting);
      waiting = setTimeout(() => send(edges), PAUSE_MILLISECONDS);
    };
    return line;
  }

  const lines = edges.map((_, at) => edge(at));
  table.onclick = (event) => send([...edges, pointed(event)]);
  page.append(picture, table, ...lines);
  frame.append(page);
  Object.assign(frame.dataset, { drawn, page: part.page });
  const focused = [...(old?.querySelectorAll(".edge") ?? [])].indexOf(parentElement.activeElement);
  const scrolled = old?.dataset.page === String(part.page) ? old.scrollTop : null;
  picture.onload = () => {
    frame.scrollTop = scrolled ?? part.top * picture.height - 48;
    lines[focused]?.focus({ preventScroll: true });
  };
  if (old) old.replaceWith(frame);
  else parentElement.append(frame);
}
