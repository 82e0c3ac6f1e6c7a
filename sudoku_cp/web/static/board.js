// Draws the board: the server's artwork, with a grid of labelled cells for the digits.

import { drawLinks, drawStroke, UNIT } from "./arrows.js";
import { byId, html, onClick, setVariables, svg, whenChanged } from "./dom.js";
import {
  clashesIn,
  COLOURS,
  digitsIn,
  digitsOf,
  marksOf,
  peersOn,
  symbolOf,
  upTo,
} from "./game.js";
import * as pencil from "./marks.js";

/** The margin for the numbers of rows and columns, as a share of the board's side. */
const RULER = 0.032;
const EMPTY_SCENE = {
  area: [],
  cells: [],
  flagged: [],
  spare: [],
  spareArea: [],
  pattern: [],
  placements: [],
  eliminations: [],
  links: [],
  layers: [],
};

let cells = [];

export const focusCell = (cell, options) => cells[cell].focus(options);

/** On a phone or under a long rule text, buttons lie a screen below the board and the verdict. */
export const revealBoard = () => window.scrollTo(0, 0);

onClick({
  zoom: () => {
    byId("zoom").ariaPressed = byId("stage").classList.toggle("zoomed");
    byId("grid")
      .querySelector("[tabindex='0']")
      .scrollIntoView({ block: "nearest", inline: "center" });
  },
});

export function drawBoard({ game, scene, selected, selection, standing, playback, tool }) {
  const { board, givens } = game;
  const hadFocus = byId("grid").contains(document.activeElement);
  build(board);
  const shown = { ...EMPTY_SCENE, ...(!playback && standing), ...scene };
  const isSolved = Boolean(shown.solved);
  const digits = shown.digits ?? (game.editing && shown.marks ? givens : digitsOf(game));
  const marks = shown.marks ?? (playback ? [] : marksOf(game));
  const clashes = clashesIn(board, digits);
  // The selection's colours would compete with a hint's, and a hint's with the player's own.
  const isHint = Boolean(playback || shown.area.length || shown.cells.length);
  const isPlain = !isHint && !isSolved && selection.length === 1;
  const peers = new Set(isPlain && !game.editing ? peersOn(board)[selected] : []);
  const twin = isPlain ? digits[selected] : 0;

  cells.forEach((element, cell) => {
    const placed = shown.marks ? 0 : (shown.placements.find(([at]) => at === cell)?.[1] ?? 0);
    const digit = digits[cell] || placed;
    const mask = digit ? 0 : (marks[cell] ?? 0);
    const corners = digit || shown.marks || playback ? 0 : game.corners[cell];
    const colours = isHint ? 0 : game.colours[cell];
    const states = {
      given: givens[cell] > 0,
      peer: peers.has(cell),
      twin: twin > 0 && digit === twin,
      clash: clashes[cell],
      flagged: shown.flagged.includes(cell),
      spare: shown.spare.includes(cell),
      "spare-area": shown.spareArea.includes(cell),
      area: shown.area.includes(cell),
      "looked-at": shown.cells.includes(cell),
      placed: placed > 0,
    };
    for (const [name, holds] of Object.entries(states)) element.classList.toggle(name, holds);
    setVariables(element, { colours: pencil.colouring(colours) });
    element.tabIndex = cell === selected ? 0 : -1;
    element.ariaSelected = selection.includes(cell) && !playback;
    element.ariaReadOnly = states.given && !game.editing;
    element.ariaLabel = label(board, cell, { digit, mask, corners, colours }, states);
    element.firstChild.textContent = digit ? symbolOf(board, digit) : "";
    const notes = [
      mask && shown.marks && pencil.keypadMarks(board, cell, mask, shown),
      mask && !shown.marks && pencil.centreMarks(board, cell, mask, twin, corners > 0),
      corners && pencil.cornerMarks(board, corners, twin),
    ];
    element.lastChild.replaceChildren(...notes.filter(Boolean));
  });
  byId("layers").replaceChildren(...shown.layers.map((shape) => svg(...shape)));
  drawLinks(board, shown.links);
  drawStroke(board, game.editing && tool?.isRule && !playback ? selection : []);
  byId("board").classList.toggle("solved", isSolved);
  byId("solved").hidden = !isSolved;
  if (hadFocus) cells[selected].focus({ preventScroll: true });
}

const build = whenChanged((board) => {
  const { size, places } = board;
  const [rows, columns] = [0, 1].map((axis) => Math.max(...places.map((place) => place[axis])));
  const [left, top, width, height] = board.frame;
  const side = Math.max(width, height);
  const ruler = RULER * side;
  const view = [left - (side - width) / 2 - ruler, top - ruler, side + ruler, height + ruler];
  setVariables(byId("stage"), {
    rows,
    columns,
    shape: view[2] / view[3],
    cell: `${100 / view[2]}cqw`,
    left: -view[0],
    top: -view[1],
    ...pencil.keypad(size),
  });
  byId("board").classList.toggle("caged", board.caged);
  byId("board").classList.toggle("numerous", pencil.isSpaced(board));
  byId("board").classList.toggle("on-paper", Boolean(board.onPaper));
  for (const layer of byId("board").querySelectorAll(":scope > svg")) {
    layer.setAttribute("viewBox", view.map((at) => at * UNIT).join(" "));
  }
  byId("artwork").replaceChildren(...board.shapes.map((shape) => svg(...shape)));
  const number = (text, x, y) =>
    svg("text", { x: x * UNIT, y: y * UNIT, "font-size": Math.min(0.6, 0.8 * ruler) * UNIT }, text);
  byId("rulers").replaceChildren(
    ...upTo(rows).map((at) => number(at, left - ruler / 2, at - 0.5)),
    ...upTo(columns).map((at) => number(at, at - 0.5, top - ruler / 2)),
  );
  layOut(board, rows, columns);
});

/** The cells outlive a change of rules, and with them a drag that is under way. */
function layOut(board, rows, columns) {
  const { places } = board;
  if (byId("grid").dataset.places !== String(places)) {
    byId("grid").dataset.places = places;
    cells = places.map((place, cell) => newCell(cell, place, rows + columns));
    const row = (at) =>
      html("div", { role: "row" }, ...cells.filter((_, cell) => places[cell][0] === at));
    byId("grid").replaceChildren(...upTo(rows).map(row));
  }
  cells.forEach((element, cell) => {
    setVariables(element, pencil.roomIn(board, cell));
    element.classList.toggle("tagged", board.tagged.includes(cell));
  });
}

function newCell(cell, [row, column], furthest) {
  const parts = ["digit", "notes"].map((name) => html("span", { class: name }));
  const element = html("div", { class: "cell", role: "gridcell", "data-cell": cell }, ...parts);
  setVariables(element, { column, distance: (row + column - 2) / furthest });
  return element;
}

function label(board, cell, { digit, mask, corners, colours }, states) {
  const symbols = (marks) => digitsIn(marks, board.size).map((each) => symbolOf(board, each));
  const content = digit ? symbolOf(board, digit) : "empty";
  const [row, column] = board.places[cell];
  const parts = [
    `Row ${row}, column ${column}`,
    states.given ? `given ${content}` : states.placed ? `hint ${content}` : content,
    mask && `pencil marks ${symbols(mask).join(" ")}`,
    corners && `corner marks ${symbols(corners).join(" ")}`,
    ...digitsIn(colours, COLOURS.length).map((number) => COLOURS[number - 1]),
    states.clash && "clashes",
    states.flagged && "flagged",
    states.spare && "spare",
    ...board.labels[cell],
  ];
  return parts.filter(Boolean).join(", ");
}
