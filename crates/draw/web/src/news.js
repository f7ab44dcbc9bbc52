// What the live board says when the arbiter tells it something.

/** @import { Reply, Shown } from "./connection.js" */
/** @import { Answer, Desk } from "./desk.js" */
/** @import { Order } from "./orders.js" */
import { WITHDRAWN } from "./orders.js";
import { moveName } from "./points.js";
import { hintFor } from "./view.js";
import { movesBy } from "./words.js";

/** @typedef {ReturnType<typeof glanceAt>} Glance */

/**
 * All that the reader is told of when it changes.
 * @param {Desk} desk
 * @param {Shown} shown
 */
export function glanceAt({ game, me, standing, whyNoMove, isCutOff, pick }, shown) {
  return {
    round: shown.round,
    position: `${shown.round} ${shown.position} ${game.stage}`,
    marks: game.dead,
    notes: shown.notes,
    name: me?.name ?? "",
    ballots: me?.votes.map(({ line, question }) => line + question),
    standing,
    whyNoMove,
    doubted: isCutOff ? pick : null,
  };
}

/** @type {(was: Glance, now: Glance, parts: (keyof Glance)[]) => boolean} */
export const differIn = (was, now, parts) => parts.some((it) => `${was[it]}` !== `${now[it]}`);

/**
 * The most important thing that has changed, so that no outdated answer stays on show.
 * @type {(desk: Desk, was: Glance, now: Glance) => Answer | null}
 */
export function newsOfChange(desk, was, now) {
  const [hint, isMoving] = [hintFor(desk), desk.tab === "move"];
  if (was.name !== now.name)
    return [now.name ? `You are signed in as ${now.name}. ${hint}` : "This browser is signed out."];
  if (was.position !== now.position) return newsOfRound(desk, was.round, was.doubted);
  if (desk.live?.sending) return null;
  if (differIn(was, now, ["marks"])) return [`The marks have changed. ${hint}`];
  if (isMoving && was.standing !== null && now.standing === null && !now.whyNoMove)
    return [WITHDRAWN];
  if (isMoving && differIn(was, now, ["standing", "whyNoMove", "doubted"])) return [hint];
  const added = now.notes.filter((it) => !was.notes.includes(it));
  if (added.length) return added;
  return differIn(was, now, ["notes"]) ? [hint] : null;
}

/**
 * `round` was open until now, and `doubted` is a move for it that may not have arrived.
 * @type {(desk: Desk, round: number, doubted: number | null) => Answer}
 */
export function newsOfRound(desk, round, doubted) {
  const { game, tree, shown, me } = desk;
  const own = movesBy(game.rounds[round - game.first - 1] ?? new Map(), me?.seat ?? "");
  const [name, ...rest] = desk.describe();
  const [news, ...spoken] =
    shown === tree.present ? [`${name} ${hintFor(desk)}`, ...rest] : ["The game has moved on."];
  if (doubted !== null && !own.includes(doubted))
    return [`Your ${moveName(game.size, doubted)} wasn't played. ${news}`, ...spoken];
  // A crowd's moves are known only by team.
  if (!own.length || game.collision) return [news, ...spoken];
  return [`You played ${moveName(game.size, own[0])}. ${news}`, ...spoken];
}

/** @type {(order: Order, reply: Reply) => string} */
export const newsOfReply = ({ name, done, byChat }, { outcome, why }) =>
  ({
    taken: done,
    held: `I have saved ${name}, and will judge it in a moment. If I can't take it, I'll say so in the chat.`,
    refused: why ?? "",
    signed_out: `This browser is no longer signed in, so nothing has changed. ${byChat}`,
    unsent: `The arbiter can't be reached, so nothing was sent. ${byChat}`,
    unknown: `The arbiter didn't answer, so ${name} may not be in. ${byChat}`,
  })[outcome];
