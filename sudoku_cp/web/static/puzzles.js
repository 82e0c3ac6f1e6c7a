// Where puzzles come from: the generator, pasted text, files, and the setter's own work.

import { focusCell, revealBoard } from "./board.js";
import { ask, byId, onClick } from "./dom.js";
import { edit } from "./edits.js";
import { digitsOf, withAnswers } from "./game.js";
import { work } from "./server.js";
import { play, say, state } from "./state.js";

const UNDOABLE = "Undo brings back what was there.";
const FRESH = { tone: "good", title: "A new puzzle", text: "It has exactly one solution." };
const STILL_OPEN = {
  title: "Not set",
  text: "The puzzle is still open, so that you can mend it.",
};

export function offerPuzzles() {
  onClick({
    generate: () => ask("generate-dialog", generate),
    set: () => (state.scene?.isAmbiguous ? lock() : judge()),
    edit: () => start({ ...state.game, editing: true }),
    load: () => byId("file").click(),
    paste: () => {
      byId("paste-dialog").querySelector("form").reset();
      ask("paste-dialog", ({ text }) => paste(text));
    },
    dismiss: () => say(null),
    "clear-all": () => create("Clearing", "blank", {}),
    "clear-answers": () =>
      play(withAnswers(state.game, []), { title: "Answers cleared", text: UNDOABLE }),
  });
  byId("generate-dialog").addEventListener("change", ({ target }) => barImpossible(target.form));
  byId("symbols").addEventListener("change", ({ target }) => {
    edit("symbols", { symbols: target.value });
  });
  byId("file").addEventListener("change", ({ target }) => {
    load(target.files[0]);
    target.value = "";
  });
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    load(event.dataTransfer.files[0]);
  });
  document.addEventListener("paste", ({ clipboardData }) => {
    const isTyping = document.querySelector("dialog[open], input:focus, textarea:focus");
    if (!isTyping) paste(clipboardData.getData("text"));
  });
}

/** Say whether the puzzle on the board is unique and, if not, show why. */
export async function judge(lines = []) {
  const unasked = !state.game.editing;
  const verdict = await work("Judging the puzzle", "verdict", {}, { unasked });
  if (!verdict) return;
  const { status } = verdict;
  const isFaulty = status === "none" || status === "multiple";
  if (state.game.editing) {
    // The setter's standing verdict tells why.
    if (isFaulty) return say({ ...STILL_OPEN, isAmbiguous: status === "multiple" });
    lock();
  }
  const toPlay = digitsOf(state.game).includes(0) ? " Your move." : "";
  const locked = isFaulty ? "Press Edit puzzle to mend it." : `The givens are locked.${toPlay}`;
  const said = { ...verdict, text: verdict.text || locked };
  say({ ...said, lines });
  const reasons = isFaulty && (await work("Finding out why", "clues", {}, { unasked }));
  if (reasons) say({ ...said, ...reasons, lines: [...lines, ...reasons.lines] });
}

const lock = () => start({ ...state.game, editing: false });

function start(game, scene) {
  play(game, scene);
  focusCell(state.selected);
  revealBoard();
}

function barImpossible({ elements: { size, rule } }) {
  const bar = (select, value, isImpossible) => {
    select.querySelector(`[value=${value}]`).disabled = isImpossible;
    if (isImpossible && select.value === value) select.value = "";
  };
  bar(rule, "windoku", !Number.isInteger(Math.sqrt(size.value)));
  bar(rule, "anti-king", size.value === "4");
  bar(rule, "samurai", size.value > 9);
}

function generate({ choice, size, rule, level }) {
  if (choice === "blank") create("Making a grid", "blank", { size, rule });
  else create("Generating", "generate", { size, rule, level });
}

async function create(name, action, options) {
  const answer = await work(name, action, options, { outlivesMoves: true });
  if (answer) start(answer.game, answer.game.editing ? null : { ...FRESH, lines: answer.warnings });
}

const open = (name, file) => work("Reading", "open", { name }, { file, outlivesMoves: true });

async function paste(text) {
  const answer = text && (await open("Pasted text", text));
  if (!answer) return;
  const scene = { title: "Pasted", text: "Change what you like, then press Set." };
  start({ ...answer.game, editing: true }, { ...scene, lines: answer.warnings });
}

async function load(file) {
  const answer = file && (await open(file.name, file));
  if (!answer) return;
  start(answer.game);
  if (!answer.game.editing) judge(answer.warnings);
}
