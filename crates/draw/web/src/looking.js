// Ways to look at the board: a stone's chains, one colour, atari, repeats and a capture's steps.

/** @import { Answer, Desk } from "./desk.js" */
import { coloursOf, stoneName } from "./colours.js";
import { moveName } from "./points.js";
import { Problem } from "./problem.js";
import {
  atariLines,
  chainLine,
  counted,
  moveList,
  repeatLines,
  stepStories,
  whyTaken,
} from "./words.js";

export const STEP_NAMES = ["Stones land", "Step 1", "Step 2"];

/**
 * Leaves Count, which shows only territory.
 * @param {Desk} desk
 */
function leaveCount(desk) {
  if (desk.tab === "count") desk.open("rounds");
}

/** @type {(desk: Desk, step: number | null) => Answer} */
export function showStep(desk, step) {
  if (!desk.shown.outcome?.captures.flat().length)
    throw new Problem("This round captured nothing.");
  desk.open(desk.tab === "count" ? "rounds" : desk.tab);
  desk.step = step;
  if (step === null) return desk.describe();
  const told = stepStories(desk.game, desk.shown)[step].join(" ");
  if (!step) return [`All the round's stones land at once. ${told}`.trim()];
  return [told || `Step ${step}: no ${step === 1 ? "old" : "new"} chain goes.`];
}

/** @type {(desk: Desk, point: number) => boolean} */
export const isCrossedOut = (desk, point) =>
  desk.tab !== "count" &&
  !desk.board[point] &&
  desk.captured.includes(point) &&
  ![...desk.planned.values()].includes(point);

/** @type {(desk: Desk, point: number) => Answer} */
export function inspect(desk, point) {
  const { game, board } = desk;
  const name = moveName(game.size, point);
  if (desk.tab === "count") return [`${name} is ${countedAs(desk, point)}.`];
  desk.touched = board[point] ? point : null;
  desk.touchedColour = 0;
  if (isCrossedOut(desk, point)) return [whyTaken(game, desk.shown, point)];
  if (!board[point]) {
    const planned = moveList(
      game.size,
      new Map([...desk.planned].filter(([, at]) => at === point)),
    );
    return [`${name} is empty.${planned && ` Planned: ${planned}.`}`];
  }
  const { chains } = desk;
  const brief = chains.map((it) => `${stoneName(it.colour)} ${it.liberties.length}`).join(", ");
  return [
    `${name} is ${stoneName(board[point])}. Liberties: ${brief}.`,
    ...chains.map((chain) => chainLine(game.size, chain)),
  ];
}

/** @type {(desk: Desk, point: number) => string} */
function countedAs({ tree, round }, point) {
  const [stone, teams] = [round.board[point], tree.countAfter(round).owners[point]];
  const state = tree.deadIn(round).has(point) ? "marked dead" : "alive";
  const owner = teams ? `, a point for ${coloursOf(teams).map(stoneName).join(" and ")}` : "";
  return `${stone ? `${stoneName(stone)}, ${state}` : "empty"}${owner}`;
}

/**
 * Touching a stone again shows each of its chains alone, and then the board as it was.
 * @type {(desk: Desk, point: number) => Answer}
 */
export function showNextChain(desk, point) {
  const colours = coloursOf(desk.board[point]);
  const next = colours.length > 1 && colours.find((colour) => colour > desk.touchedColour);
  if (!next) return showColour(desk, desk.colour);
  desk.touchedColour = next;
  return [chainLine(desk.game.size, desk.chains[0])];
}

/** @type {(desk: Desk) => Answer} */
export function showWholeBoard(desk) {
  desk.open(desk.tab);
  return showColour(desk, 0);
}

/** @type {(desk: Desk, colour: number) => Answer} */
export function showColour(desk, colour) {
  if (colour) leaveCount(desk);
  [desk.colour, desk.touched] = [colour, null];
  if (!colour) return ["The whole board is shown."];
  const lines = desk.chains.map((chain) => chainLine(desk.game.size, chain));
  return [`Only ${stoneName(colour)} is shown: ${counted(lines.length, "chain")}.`, ...lines];
}

/** @type {(desk: Desk, shows: boolean) => Answer} */
export function showAtari(desk, shows) {
  desk.showsAtari = shows;
  if (!shows) return ["Atari is no longer marked."];
  leaveCount(desk);
  const lines = atariLines(desk.game.size, desk.chainsInAtari, desk.showsAll);
  return lines.length > 1 ? [`${lines.length} chains are in atari.`, ...lines] : lines;
}

/** @type {(desk: Desk, shows: boolean) => Answer} */
export function showRepeats(desk, shows) {
  desk.showsRepeats = shows;
  if (!shows) return ["Repeats are no longer marked."];
  leaveCount(desk);
  if (desk.step !== null) desk.open(desk.tab);
  return [repeatLines(desk.tree, desk.shown).join(" ")];
}
