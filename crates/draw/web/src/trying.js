// Typed seats and points, read as the bot reads them.

/** @import { Answer, Desk } from "./desk.js" */
/** @import { Seat } from "./colours.js" */
import { colourNamed, readSeat } from "./colours.js";
import { place, resolvePlan, selectSeat } from "./planning.js";
import { looksLikeMove, readMove } from "./points.js";
import { Problem, quoted } from "./problem.js";

/** @type {(desk: Desk, word: string) => Seat} */
function seatIn({ game }, word) {
  const { seats, players } = game;
  if (word.startsWith("@")) {
    const seat = seats[players.findIndex((name) => `@${name.toLowerCase()}` === word)];
    if (seat) return seat;
    throw new Problem(
      `I know no player ${quoted(word)} here. Name their seat, such as ${seats[0].name}.`,
    );
  }
  if (!colourNamed(word.split(/[-|+/_]/)[0])) {
    throw new Problem(`I don't know ${quoted(word)}. Type help for what I do know.`);
  }
  const { name, stone } = readSeat(word);
  const seat = seats.find((it) => (game.collision ? it.stone === stone : it.name === name));
  if (seat) return seat;
  throw new Problem(
    `${name} isn't in this game. The seats are ${seats.map((it) => it.name).join(", ")}.`,
  );
}

/**
 * Goes on from where the reader is. `then` resolves a round.
 * @type {(desk: Desk, words: string[]) => Answer}
 */
export function placeAll(desk, words) {
  /** @type {Answer} */
  let answer = [];
  for (const word of words) {
    if (looksLikeMove(word)) answer = place(desk, desk.seat, readMove(desk.game.size, word));
    else if (word !== "then") answer = selectSeat(desk, seatIn(desk, word));
    else if (!desk.game.takesTurns) answer = resolvePlan(desk);
  }
  return answer;
}

/**
 * Starts from the latest position. A point with no seat is a new round for the chosen seat.
 * @type {(desk: Desk, words: string[]) => Answer}
 */
export function tryOut(desk, words) {
  if (!words.some(looksLikeMove)) throw new Problem("That needs a move after it, as in try D4.");
  const { present } = desk.tree;
  const [own, draft] = [desk.seat.name, present.draft];
  const spelt = words.flatMap((word, at) => {
    const before = words[at - 1] ?? "then";
    // In a crowd, `black C3 C4` is two stones of one round.
    const opener = words.slice(0, at).findLast((it) => !looksLikeMove(it)) ?? "then";
    const isTeams = desk.game.collision && opener !== "then";
    if (!looksLikeMove(word) || desk.game.takesTurns || isTeams) return [word];
    return looksLikeMove(before) ? ["then", own, word] : before === "then" ? [own, word] : [word];
  });
  present.draft = new Map();
  desk.goTo(present);
  const answer = placeAll(desk, [...spelt, "then"]);
  present.draft = draft;
  return answer;
}
