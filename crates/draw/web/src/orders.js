// What a signed-in player can send from the live board, and what is said about each.

/** @import { Vote } from "./connection.js" */
/** @import { Answer, Desk } from "./desk.js" */
import { changedMarks, countLine, marksToSend } from "./counting.js";
import { PASS, inOrder, moveName } from "./points.js";
import { Problem } from "./problem.js";

/**
 * @typedef {object} Order
 * @property {string[]} lines Each as it would be typed in the chat.
 * @property {number} [question] The ballot, for a vote.
 * @property {number} [move]
 * @property {string} name What is being sent.
 * @property {string} done What to say once it is committed.
 * @property {string} byChat How to send it if the arbiter can't be reached.
 */

export const WITHDRAWN = "Your move is withdrawn.";

/** @type {(desk: Desk, move: number) => string} */
export function standingLine({ game }, move) {
  const locked = [...game.locks].find(([, at]) => at === move && at !== PASS)?.[0];
  const collides = locked ? ` It will collide with ${locked.name}'s locked move.` : "";
  return `Your move is ${moveName(game.size, move)}.${collides}`;
}

/** @type {(desk: Desk, order: Order) => Answer} */
function sendOrder(desk, order) {
  if (!desk.me || !desk.live) throw new Problem(notSignedIn(desk));
  desk.live.send(order);
  desk.awaited = null;
  return [`Sending ${order.name}…`];
}

/** @type {(desk: Desk) => string} */
const notSignedIn = ({ live }) =>
  live
    ? "This browser isn't signed in. For a link that signs it in, send the bot page in private."
    : "This page sends nothing. Copy the line, and send it in the chat.";

/**
 * A move that is final is only picked at first, and goes when it is chosen again. So does a pass
 * that would replace a stone, as a finger can stray onto its button.
 * @type {(desk: Desk, move: number) => Answer}
 */
export function sendMove(desk, move) {
  const { game, standing } = desk;
  const name = moveName(game.size, move);
  if (desk.awaited !== name && game.takesTurns) {
    [desk.pick, desk.awaited, desk.isCutOff] = [move, name, false];
    return [`A move is final. To play it, press Send ${name}, or choose it again.`];
  } else if (desk.awaited !== name && move === PASS && (standing ?? PASS) !== PASS) {
    desk.awaited = name;
    return [`To replace ${moveName(game.size, standing ?? 0)} with a pass, choose Pass again.`];
  }
  desk.pick = move;
  return sendPick(desk);
}

/** @type {(desk: Desk) => Answer} */
function sendPick(desk) {
  const { game, pick: move } = desk;
  if (move === null) throw new Problem("Pick a move first, as in move D4.");
  const name = moveName(game.size, move);
  return sendOrder(desk, {
    lines: [`move ${name}`],
    move,
    name,
    done: standingLine(desk, move),
    byChat: "Send the line below to the bot in private, or try again.",
  });
}

/** @type {(desk: Desk) => Answer} */
export function withdraw(desk) {
  const { game, tree } = desk;
  const line = `game ${game.number} round ${tree.present.number + 1} withdraw`;
  desk.open("move");
  if (desk.me && desk.standing === null && !desk.isCutOff && !desk.live?.sending)
    throw new Problem("You have no move to withdraw.");
  return sendOrder(desk, {
    lines: ["withdraw"],
    name: "your withdrawal",
    done: WITHDRAWN,
    byChat: `Send the bot “${line}” in private, or try again.`,
  });
}

/** @type {(desk: Desk) => Answer} */
function sendMarks(desk) {
  const { tree, game } = desk;
  if (desk.shown !== tree.present) throw new Problem("Marks are sent from the latest position.");
  const lines = Object.entries(marksToSend(tree, []))
    .filter(([, points]) => points.length)
    .map(([word, points]) => [word, ...inOrder(points).map((it) => moveName(game.size, it))]);
  if (!lines.length) throw new Problem("You have no new marks. Touch the stones that are dead.");
  return sendOrder(desk, {
    lines: lines.map((words) => words.join(" ")),
    name: "your marks",
    done: `Your marks are in. ${countLine(tree, tree.present)}`,
    byChat: "Copy the command below for the game's thread, or try again.",
  });
}

/**
 * Sends what the tab has ready: marks, or a pick.
 * @type {(desk: Desk) => Answer}
 */
export function sendWork(desk) {
  if (desk.tab === "count") return sendMarks(desk);
  if (desk.tab === "move") return sendPick(desk);
  throw new Problem("Nothing is sent from this tab. To move, type move D4.");
}

/** @type {(desk: Desk, vote: Vote) => Answer} */
export function castVote(desk, { label, line, question, isGrave }) {
  if (line === "accept" && changedMarks(desk.tree).length) {
    desk.open("count");
    throw new Problem("You have marks that aren't sent. Send them or drop them first.");
  } else if (isGrave && desk.awaited !== `${line} ${question}`) {
    desk.awaited = `${line} ${question}`;
    return [`This vote can end the game. To cast it, press ${label} again.`];
  }
  return sendOrder(desk, {
    lines: [line],
    question,
    name: "your vote",
    done: line === "unvote" ? "Your vote is taken back." : "Your vote is in.",
    byChat: `Send the bot “game ${desk.game.number} ${line}” in private, or try again.`,
  });
}
