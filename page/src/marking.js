// Marking stones dead.

/** @import { Answer, Desk } from "./desk.js" */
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
  const dead = (round.dead = tree.deadIn(round));
  for (const point of stones) {
    if (isDead) dead.add(point);
    else dead.delete(point);
  }
  const marked = pointList(game.size, [...new Set(stones)], 3);
  return [`Marked ${isDead ? "dead" : "alive"}: ${marked}. ${countLine(tree, round)}`];
}

/** @type {(desk: Desk) => Answer} */
export function clearMarks(desk) {
  const { tree, round } = desk;
  const dead = [...tree.deadIn(round)];
  if (dead.length) desk.keepAside([{ ...tree.variationTo(round), draft: new Map(), dead }]);
  round.dead = new Set();
  return [`All stones are alive. ${countLine(tree, round)}`];
}
