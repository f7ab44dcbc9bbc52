// The count in words, and how the reader's marks differ from the bot's.

/** @import { Desk } from "./desk.js" */
/** @import { Round, Tree } from "./tree.js" */
import { BLACK, WHITE, stoneName } from "./colours.js";
import { capitalised, counted, dateOf, pointList, resultOf } from "./words.js";

/**
 * The parts of each team's score, and then their sums.
 * @type {(tree: Tree, round: Round) => [part: string, black: number, white: number][]}
 */
export function tallyOf(tree, round) {
  const { black, white } = tree.countAfter(round);
  const { komi, handicap } = tree.game;
  /** @type {[string, number, number][]} */
  const given = [
    ["Komi", 0, komi - handicap],
    ["Handicap", 0, handicap],
  ];
  return [
    ["Stones", black.stones, white.stones],
    ["Territory", black.territory, white.territory],
    ...given.filter(([, , points]) => points),
    ["Total", black.stones + black.territory, white.stones + white.territory + komi],
  ];
}

/**
 * The stones of the latest position on which the reader's marks and the link's differ.
 * @param {Tree} tree
 */
export function changedMarks(tree) {
  const { board } = tree.present;
  const [own, linked] = [tree.deadIn(tree.present), new Set(tree.game.dead)];
  return [...board.keys()].filter((point) => board[point] && own.has(point) !== linked.has(point));
}

/**
 * What to send so that the bot's marks match the reader's. Stones that were `copied` earlier are
 * named again, as they may or may not have been sent.
 * @type {(tree: Tree, copied: number[]) => Record<"dead" | "alive", number[]>}
 */
export function marksToSend(tree, copied) {
  const [points, own] = [
    [...new Set([...changedMarks(tree), ...copied])],
    tree.deadIn(tree.present),
  ];
  return { dead: points.filter((it) => own.has(it)), alive: points.filter((it) => !own.has(it)) };
}

/** @type {(tree: Tree, round: Round) => string} */
export function countLine(tree, round) {
  const [, black, white] = tallyOf(tree, round).at(-1) ?? ["", 0, 0];
  const isResult =
    tree.game.ending === "count" && round === tree.present && !changedMarks(tree).length;
  const leader = capitalised(stoneName(black > white ? BLACK : WHITE));
  const lead = `${leader} ${isResult ? "won" : "leads"} by ${Math.abs(black - white)}.`;
  return `Black has ${black} and White has ${white}. ${black === white ? "It is a tie." : lead}`;
}

/**
 * Whose marks these are, and as of when.
 * @type {(desk: Desk) => string}
 */
export function marksLine({ tree, round, live }) {
  const { game } = tree;
  if (round !== tree.present || game.stage === "part") return "This isn't the latest position.";
  const changed = changedMarks(tree).length;
  const own = changed ? ` This board differs in ${counted(changed, "mark")}.` : "";
  if (game.stage === "over") return `The game is over. ${resultOf(game)}${own}`;
  if (game.stage !== "counting") return "Stones count unless you mark them dead.";
  const marks = game.dead.length ? pointList(game.size, game.dead, 2) : "none";
  if (live) return `The bot's marks: ${marks}.${own}`;
  if (!game.markedAt)
    return `The bot's marks may be missing here. Use the thread's newest link.${own}`;
  return `The bot's marks as of ${dateOf(game.markedAt)}: ${marks}. A later link may have others.${own}`;
}
