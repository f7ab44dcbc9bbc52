// Marking stones dead.

/** @import { Answer, Desk, MarkChange } from "./desk.js" */
import { BOTH } from "./colours.js";
import { countLine } from "./counting.js";
import { moveName } from "./points.js";
import { Problem } from "./problem.js";
import { chainAt } from "./rules.js";
import { pointList } from "./words.js";

/**
 * A group is the chain of its team's colour, as it is for the bot.
 * @type {(desk: Desk, points: number[], isDead: boolean, groups: boolean) => Answer}
 */
export function mark(desk, points, isDead, groups) {
  const { round, tree, game } = desk;
  const stones = points.flatMap((point) => {
    const team = round.board[point] & BOTH;
    if (!team) throw new Problem(`${moveName(game.size, point)} has no stone to mark.`);
    const alone = team === BOTH || (!groups && round.board[point] !== team);
    return alone ? [point] : chainAt(game.size, round.board, point, team).stones;
  });
  desk.open("count");
  tree.mark(
    round,
    stones.map((point) => [point, isDead]),
  );
  const marked = pointList(game.size, [...new Set(stones)], 3);
  return [`Marked ${isDead ? "dead" : "alive"}: ${marked}. ${countLine(tree, round)}`];
}

/**
 * Keeps the marks that the round shown lacks, so that they can be brought back.
 * @type {(desk: Desk, marks: MarkChange[]) => void}
 */
export function keepMarksAside(desk, marks) {
  const { tree, round } = desk;
  const dead = tree.deadIn(round);
  const lacking = marks.filter(([point, isDead]) => dead.has(point) !== isDead);
  const place = { ...tree.variationTo(round), draft: new Map(), dead: null };
  if (lacking.length) desk.keepAside([place], lacking);
}

/** @type {(desk: Desk, dead: number[]) => void} */
export function replaceMarks(desk, dead) {
  const { tree, round } = desk;
  const before = tree.deadIn(round);
  round.dead = new Set(dead.filter((point) => round.board[point]));
  keepMarksAside(
    desk,
    [...before, ...round.dead].map((point) => [point, before.has(point)]),
  );
}

/**
 * Goes back to the bot's marks.
 * @type {(desk: Desk) => Answer}
 */
export function dropMarks(desk) {
  desk.goTo(desk.tree.present);
  replaceMarks(desk, desk.game.dead);
  return [`These are the bot's marks. ${countLine(desk.tree, desk.round)}`];
}

/** @type {(desk: Desk) => Answer} */
export function clearMarks(desk) {
  replaceMarks(desk, []);
  return [`All stones are alive. ${countLine(desk.tree, desk.round)}`];
}
