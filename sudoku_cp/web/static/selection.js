// Choosing cells, by pointer and by arrow keys. Their order matters to a setter's lines.

import { focusCell } from "./board.js";
import { byId, onClick } from "./dom.js";
import { select, state, update } from "./state.js";
import { finishStroke } from "./tools.js";

/** A drag must come this near to a cell's middle, so that it can pass a corner diagonally. */
const REACH = 0.42;

let isDragging = false;

export function listenForSelection() {
  const grid = byId("grid");
  grid.addEventListener("focusin", ({ target }) => {
    const cell = Number(target.dataset.cell);
    if (cell !== state.selected) select([cell]);
  });
  grid.addEventListener("mousedown", (event) => event.preventDefault());
  grid.addEventListener("pointerdown", (event) => {
    const element = event.target.closest(".cell");
    if (!element || event.button) return;
    const [cell, { selection }] = [Number(element.dataset.cell), state];
    if (!adds(event)) select([cell]);
    else if (!selection.includes(cell)) select([...selection, cell]);
    else if (selection.length > 1) select(selection.filter((each) => each !== cell));
    focusCell(state.selected);
    isDragging = true;
  });
  grid.addEventListener("pointermove", ({ clientX: x, clientY: y }) => {
    const element = isDragging && document.elementFromPoint(x, y)?.closest(".cell");
    if (!element) return;
    const { left, top, width } = element.getBoundingClientRect();
    const isNear = Math.hypot((x - left) / width - 0.5, (y - top) / width - 0.5) < REACH;
    if (isNear && Number(element.dataset.cell) !== state.selected)
      extend(Number(element.dataset.cell));
  });
  // Chromium would take a quick stroke for a fling, and spend the next tap on stopping it.
  grid.addEventListener("touchmove", (event) => {
    if (event.touches.length === 1 && !grid.closest(".zoomed")) event.preventDefault();
  });
  document.addEventListener("pointercancel", () => (isDragging = false));
  document.addEventListener("pointerup", (event) => {
    if (isDragging && !adds(event)) finishStroke();
    isDragging = false;
  });
  onClick({ several: () => update({ several: !state.several }) });
}

const adds = (event) => state.several || event.shiftKey || event.ctrlKey || event.metaKey;

/** A setter's step back takes the last cell off the line. */
function extend(cell) {
  const { selection, game } = state;
  if (game.editing && cell === selection.at(-2)) select(selection.slice(0, -1));
  else if (!selection.includes(cell)) select([...selection, cell]);
  else update({ selected: cell });
}

/** What a key does to the selection, if anything. With Ctrl it moves and leaves that as it is. */
export function selecting({ key, shiftKey, ctrlKey, metaKey }) {
  const cell = destination(key);
  if (cell === undefined) return null;
  return () => {
    if (shiftKey) extend(cell);
    else if (ctrlKey || metaKey) update({ selected: cell });
    else select([cell]);
    focusCell(cell);
  };
}

/** An arrow key passes over the gaps between grids, and from an edge to the opposite one. */
function destination(key) {
  const { places } = state.game.board;
  const line = (axis) =>
    [...places.keys()].filter((cell) => places[cell][axis] === places[state.selected][axis]);
  const along = (cells, step) => cells.at((cells.indexOf(state.selected) + step) % cells.length);
  const [row, column] = [line(0), line(1)];
  return {
    ArrowUp: along(column, -1),
    ArrowDown: along(column, 1),
    ArrowLeft: along(row, -1),
    ArrowRight: along(row, 1),
    Home: row[0],
    End: row.at(-1),
  }[key];
}
