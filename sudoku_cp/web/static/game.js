// A game is a value: {board, givens, answers, marks, corners, colours, editing}. Each move returns
// a new one. Only `seconds` and `level` change in place, since they are no moves.
// Cells are indices in reading order; `board.places` has the row and column of each, from 1.
// Digits run from 1 even where the board counts from 0, and bit 0 of a mask is digit 1.

export const bit = (digit) => 1 << (digit - 1);
export const upTo = (count) => Array.from({ length: count }, (_, at) => at + 1);
export const digitsIn = (mask, size) => upTo(size).filter((digit) => mask & bit(digit));
export const symbolOf = (board, digit) => [...board.symbols][digit - 1] ?? String(digit);
export const digitsOf = (game) => game.givens.map((given, cell) => given || game.answers[cell]);
export const cellName = (board, cell) => `r${board.places[cell][0]}c${board.places[cell][1]}`;

/** The names of a player's colours, which the server supplies. */
export const COLOURS = [];

export function isSamePuzzle(one, other) {
  const text = (game) => JSON.stringify({ ...game.board.document, puzzle: game.givens });
  return (one.board === other.board && one.givens === other.givens) || text(one) === text(other);
}

const peerTables = new WeakMap();

/** For each cell, the cells that must differ from it. */
export function peersOn(board) {
  if (!peerTables.has(board)) {
    const peers = board.places.map(() => new Set());
    for (const group of board.groups) {
      for (const cell of group) group.forEach((other) => other !== cell && peers[cell].add(other));
    }
    peerTables.set(
      board,
      peers.map((others) => [...others]),
    );
  }
  return peerTables.get(board);
}

export function clashesIn(board, digits) {
  const peers = peersOn(board);
  return digits.map((digit, cell) => digit > 0 && peers[cell].some((at) => digits[at] === digit));
}

/** The digits that the puzzle's own pencil marks and the cell's peers leave. */
function candidatesOf(board, digits, cell) {
  const taken = peersOn(board)[cell].reduce(
    (mask, at) => mask | (digits[at] && bit(digits[at])),
    0,
  );
  return (board.allowed?.[cell] ?? anyDigit(board)) & ~taken;
}

const anyDigit = (board) => bit(board.size + 1) - 1;
const isLimited = (board, cell) => (board.allowed?.[cell] ?? anyDigit(board)) !== anyDigit(board);

/** The marks to show: the player's, or else those that a pencil-mark puzzle starts with. */
export function marksOf(game) {
  const [{ board, marks }, digits] = [game, digitsOf(game)];
  return marks.map(
    (mask, at) => mask || (isLimited(board, at) ? candidatesOf(board, digits, at) : 0),
  );
}

export function withDigit(game, cell, digit) {
  const { board, editing } = game;
  if (digit === (editing && digit ? game.givens : digitsOf(game))[cell]) return game;
  if (game.givens[cell] && !editing) return game;
  const [peers, digits] = [peersOn(board)[cell], digitsOf(game)];
  // A digit that clashes is a slip, and should not cost the player any marks.
  const freed = digit && peers.every((peer) => digits[peer] !== digit) ? peers : [];
  const tidied = (masks) =>
    masks.map((mask, at) => (freed.includes(at) ? mask & ~bit(digit) : mask));
  const notes = { marks: tidied(game.marks), corners: tidied(game.corners) };
  if (!editing) return { ...game, ...notes, answers: game.answers.with(cell, digit) };
  const [givens, answers] = [game.givens.with(cell, digit), game.answers.with(cell, 0)];
  return withoutLimit({ ...game, ...notes, givens, answers, level: undefined }, cell);
}

/** A setter's change to a cell of a pencil-mark puzzle overrides its marks. */
function withoutLimit(game, cell) {
  const { board } = game;
  if (!isLimited(board, cell)) return game;
  const { [cellName(board, cell)]: _, ...pencil_marks } = board.document.pencil_marks;
  const [allowed, document] = [
    board.allowed.with(cell, anyDigit(board)),
    { ...board.document, pencil_marks },
  ];
  return { ...game, board: { ...board, allowed, document }, level: undefined };
}

/** Add a mark, corner mark or colour to the cells, or take it away if they all have it. */
export function withToggled(game, kind, cells, digit) {
  const [masks, digits] = [kind === "marks" ? marksOf(game) : game[kind], digitsOf(game)];
  const open = kind === "colours" ? cells : cells.filter((cell) => !digits[cell]);
  if (!open.length || (kind === "colours" && digit > COLOURS.length)) return game;
  const allHave = open.every((cell) => masks[cell] & bit(digit));
  const changed = (cell) => (allHave ? masks[cell] ^ bit(digit) : masks[cell] | bit(digit));
  return {
    ...game,
    [kind]: game[kind].map((mask, at) => (open.includes(at) ? changed(at) : mask)),
  };
}

/** Clear the first kind of entry that the cells show: `preferred`, digits, marks, then colours. */
export function erased(game, cells, preferred) {
  const digits = digitsOf(game);
  for (const kind of [preferred, "answers", "marks", "corners", "colours"]) {
    const shows = (cell) => cells.includes(cell) && (kind === "colours" || !digits[cell]);
    if (kind === "answers") {
      const cleared = cells.reduce((before, cell) => withDigit(before, cell, 0), game);
      if (cleared !== game) return cleared;
    } else if (game[kind].some((mask, cell) => mask && shows(cell))) {
      return { ...game, [kind]: game[kind].map((mask, cell) => (shows(cell) ? 0 : mask)) };
    }
  }
  return game.editing ? cells.reduce(withoutLimit, game) : game;
}

export function withAllMarks(game) {
  const digits = digitsOf(game);
  return {
    ...game,
    marks: digits.map((digit, at) => (digit ? 0 : candidatesOf(game.board, digits, at))),
  };
}

export function withAnswers(game, digits) {
  const answers = game.givens.map((given, cell) => (given ? 0 : (digits[cell] ?? 0)));
  const none = answers.map(() => 0);
  return { ...game, answers, marks: none, corners: none, colours: none };
}

export function afterStep(game, { marks, placements, eliminations }) {
  const left = game.marks.map((own, cell) => marks?.[cell] || own);
  for (const [cell, digit] of eliminations) left[cell] &= ~bit(digit);
  const place = (before, [cell, digit]) => withDigit(before, cell, digit);
  return placements.reduce(place, { ...game, marks: left });
}

/** The saved form, which is also how the server is told about the game. */
export function documentOf({ board, givens, answers, marks, corners, colours, seconds, editing }) {
  const { size, lowest, symbols } = board;
  const value = (digit) => (digit ? digit + lowest - 1 : ".");
  const line = (digits) => digits.map(value).join(value(size) > 9 ? " " : "");
  const byCell = (masks, count, name) =>
    Object.fromEntries(
      masks.flatMap((mask, at) =>
        mask ? [[cellName(board, at), digitsIn(mask, count).map(name)]] : [],
      ),
    );
  const game = {
    version: 2,
    answers: line(answers),
    pencil_marks: byCell(marks, size, value),
    corner_marks: byCell(corners, size, value),
    colours: byCell(colours, COLOURS.length, (number) => COLOURS[number - 1]),
    seconds,
    symbols,
    editing,
  };
  return { ...board.document, puzzle: line(givens), game };
}
