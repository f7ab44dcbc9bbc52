// What a touch on a point does, on each tab.

/** @import { Answer, Desk } from "./desk.js" */
import { inspect, isCrossedOut, showColour, showNextChain } from "./looking.js";
import { mark } from "./marking.js";
import { sendMove } from "./orders.js";
import { place } from "./planning.js";
import { PASS, moveName } from "./points.js";
import { Problem } from "./problem.js";

export const ONLY_THE_BOT = "Only the bot's confirmation counts.";

/** @type {(desk: Desk, point: number) => Answer} */
export function touch(desk, point) {
  const { tab, tree, round, explained } = desk;
  desk.explained = null;
  if (tab === "count") return mark(desk, [point], !tree.deadIn(round).has(point), desk.marksGroups);
  if (point === desk.touched) return showNextChain(desk, point);
  if (desk.board[point]) return inspect(desk, point);
  if (tab !== "move" && isCrossedOut(desk, point) && point !== explained) {
    desk.explained = point;
    return [`${inspect(desk, point)[0]} Touch it again to play there.`];
  }
  if (desk.touched !== null && tab === "rounds") return showColour(desk, desk.colour);
  return play(desk, point);
}

/** @type {(desk: Desk, move: number) => Answer} */
export const play = (desk, move) =>
  desk.tab === "move" ? pickMove(desk, move) : place(desk, desk.seat, move);

/** @type {(desk: Desk, move: number) => Answer} */
export function pickMove(desk, move) {
  if (desk.whyNoMove) throw new Problem(desk.whyNoMove);
  const { tree, game } = desk;
  tree.check(tree.present, tree.toMove(tree.present), move);
  desk.open("move");
  if (desk.me) return sendMove(desk, move);
  desk.pick = move;
  const locked = [...game.locks].find(([, at]) => at === move && at !== PASS)?.[0];
  const collides = locked ? ` It would collide with ${locked.name}'s locked move.` : "";
  const final = game.takesTurns ? " Once it is, it is final." : "";
  return [
    `You have picked ${moveName(game.size, move)}. It isn't sent yet.${final}${collides}`,
    ONLY_THE_BOT,
  ];
}
