// Starts the page.

import { drawBoard } from "./board.js";
import { drawClues, offerClues } from "./clues.js";
import { ask, byId, capitalized, onClick } from "./dom.js";
import { offerFeedback } from "./feedback.js";
import { COLOURS } from "./game.js";
import { offerHelp } from "./help.js";
import { listenForMoves } from "./input.js";
import { drawNotice } from "./notice.js";
import { drawPanel } from "./panel.js";
import { drawPlayback, offerPlayback } from "./playback.js";
import { judge, offerPuzzles } from "./puzzles.js";
import { drawRules, offerCorrections } from "./rules.js";
import { listenForSelection } from "./selection.js";
import { cancel } from "./server.js";
import { offerSharing } from "./sharing.js";
import { onUpdate, play, show, state, update } from "./state.js";
import { keepGames, recall, remember } from "./storage.js";
import { offerThemes } from "./theme.js";
import { drawTimer, runTimer } from "./timer.js";
import { drawTool, offerTools } from "./tools.js";

offerThemes();
const start = await (await fetch("api/start")).json();

if (start.opening) start.game.origin = start.origin;
COLOURS.push(...start.colours);
byId("backend").append(...start.backends.map((name) => new Option(`with ${name}`, name)));
byId("solver").append(...start.solvers.map((name) => new Option(`the ${name} solver`, name)));
const levels = start.levels.map((name) => new Option(capitalized(name), name));
document.querySelector("[name=level]").append(...levels, new Option("Any", ""));

const drawings = [drawPanel, drawNotice, drawTool, drawClues, drawRules, drawPlayback, drawTimer];
for (const draw of [...drawings, drawBoard]) onUpdate(draw);

listenForSelection();
listenForMoves();
offerHelp();
offerPuzzles();
offerSharing();
offerPlayback();
offerTools(start.tools);
offerClues();
offerCorrections();
offerFeedback();
onClick({ cancel, help: () => ask("help-dialog") });

show({ game: start.game, ...recall() });
keepGames();
runTimer();
document.querySelector("main").ariaBusy = "false";
if (start.opening && start.opening !== state.opening) openGivenGame(start);

/** Once in each run of the server, and with any progress that was made on it in an earlier run. */
function openGivenGame({ game, opening, origin, warnings }) {
  update({ opening });
  const begun = [...state.past, state.game].findLast((each) => each.origin === origin);
  // As a move, so that Undo can still bring back the earlier game.
  play(begun ?? game);
  remember();
  if (!state.game.editing) judge(warnings);
}
