// The rules in words: a setter's text, what was read of it, and the form that corrects a reading.

import { byId, html, whenChanged } from "./dom.js";
import { edit } from "./edits.js";
import { state } from "./state.js";

const form = byId("correction");
const { subject, meaning } = form.elements;

export function offerCorrections() {
  subject.addEventListener("change", () => offerMeanings(state.game.board));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    edit("correct", Object.fromEntries(new FormData(form)));
  });
  byId("caveat").addEventListener("click", () => byId("rules").scrollIntoView({ block: "center" }));
}

export const drawRules = ({ game }) => build(game.board);

const build = whenChanged((board) => {
  const notes = board.notes.flatMap(([name, text]) => [html("dt", {}, name), html("dd", {}, text)]);
  byId("rules").replaceChildren(...notes);
  byId("caveat").hidden = !board.document.not_enforced?.length;
  const [subjects, chosen] = [Object.keys(board.readable), subject.value];
  byId("misread").hidden = !subjects.length;
  subject.replaceChildren(
    ...subjects.map((name) => new Option(name, name, false, name === chosen)),
  );
  offerMeanings(board);
});

function offerMeanings(board) {
  const names = board.readable[subject.value] ?? [];
  meaning.replaceChildren(...names.map((name) => new Option(name.replaceAll("-", " "), name)));
}
