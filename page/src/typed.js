// Typed moves and questions, by which all of the page can be used without seeing it.

/** @import { Answer, Desk } from "./desk.js" */
/** @import { Seat } from "./colours.js" */
import { colourNamed, readSeat, stoneName } from "./colours.js";
import { COLUMNS, looksLikeMove, moveName, placeOf, readMove, readPoint } from "./points.js";
import { Problem, quoted } from "./problem.js";
import { countLine, stoneLines } from "./words.js";

/** @typedef {(desk: Desk, words: string[]) => Answer} Command */

/** @type {(desk: Desk, words: string[]) => number[]} */
function pointsIn({ game }, words) {
  if (!words.length) throw new Problem("That needs a point after it, such as D4.");
  return words.map((word) => readPoint(game.size, word));
}

/** @type {(desk: Desk, word: string | undefined) => number} */
function colourIn(desk, word) {
  if (word === undefined || word === "all" || colourNamed(word)) return colourNamed(word);
  throw new Problem(
    `${quoted(word)} isn't a colour, such as ${stoneName(desk.seat.second || desk.seat.team)}.`,
  );
}

/** @type {(desk: Desk, axis: 0 | 1, at: number) => Answer} */
function readLine({ game: { size }, board }, axis, at) {
  if (!(at >= 0 && at < [size.width, size.height][axis])) {
    throw new Problem(
      `The columns are A to ${COLUMNS[size.width - 1]}, and the rows 1 to ${size.height}.`,
    );
  }
  const points = [...board.keys()].filter(
    (point) => board[point] && placeOf(size, point)[axis] === at,
  );
  const stones = points.map((point) => `${moveName(size, point)} ${stoneName(board[point])}`);
  return [`${axis ? `Row ${at + 1}` : `Column ${COLUMNS[at]}`}: ${stones.join(", ") || "empty"}.`];
}

/** @type {(isDead: boolean) => Command} */
const marking = (isDead) => (desk, words) => {
  desk.marksGroups = words[0] === "group";
  return desk.mark(pointsIn(desk, words.slice(Number(desk.marksGroups))), isDead);
};

/** @type {Record<string, Command>} */
const COMMANDS = {
  next: (desk) => desk.go(1),
  back: (desk) => desk.go(-1),
  first: (desk) => desk.go(-Infinity),
  last: (desk) => desk.go(Infinity),
  game: (desk) => desk.goTo(desk.tree.present),
  round: (desk, [number]) => (number ? desk.goToNumber(Number(number)) : desk.describe()),
  step: (desk) => desk.showStep(desk.step === 2 ? null : (desk.step ?? -1) + 1),
  resolve: (desk) => desk.resolve(),
  undo: (desk) => desk.takeBack(),
  try: (desk, words) => placeAll(desk, [...words, "then"]),
  what: (desk, words) => pointsIn(desk, words).flatMap((point) => desk.inspect(point)),
  row: (desk, [number]) => readLine(desk, 1, Number(number) - 1),
  column: (desk, [letter = ""]) => readLine(desk, 0, [...COLUMNS].indexOf(letter.toUpperCase())),
  stones(desk, [word]) {
    const { game, board } = desk;
    const colour = colourIn(desk, word) || ~0;
    const points = [...board.keys()].filter((point) => board[point] & colour);
    return [stoneLines(game.size, board, points).join(" ") || "There are none."];
  },
  show: (desk, [word]) => desk.showColour(colourIn(desk, word)),
  atari: (desk) => desk.showAtari(true),
  repeats: (desk) => desk.showRepeats(true),
  count(desk) {
    desk.open("count");
    return [countLine(desk.tree, desk.round)];
  },
  dead: marking(true),
  alive: marking(false),
  move(desk, words) {
    if (words.length !== 1) throw new Problem("Pick one move, as in move D4 or move pass.");
    return desk.choose(readMove(desk.game.size, words[0]));
  },
};

/** @type {(desk: Desk, word: string) => Seat} */
function seatIn({ game }, word) {
  if (!colourNamed(word.split(/[-|+/_]/)[0])) {
    throw new Problem(`I don't know ${quoted(word)}. Type help for what I do know.`);
  }
  const { name } = readSeat(word);
  const seat = game.seats.find((it) => it.name === name);
  if (seat) return seat;
  throw new Problem(
    `${name} isn't in this game. The seats are ${game.seats.map((it) => it.name).join(", ")}.`,
  );
}

/**
 * Seats and points, with `then` after each round. All the words are read before any is acted on.
 * @type {Command}
 */
function placeAll(desk, words) {
  /** @type {(() => Answer)[]} */
  const steps = words.map((word) => {
    if (word === "then") return () => (desk.game.takesTurns ? [] : desk.resolve());
    if (looksLikeMove(word)) {
      const move = readMove(desk.game.size, word);
      return () => desk.place(desk.seat, move);
    }
    const seat = seatIn(desk, word);
    return () => desk.select(seat);
  });
  return steps.map((step) => step()).findLast((answer) => answer.length) ?? [];
}

/** @type {(desk: Desk, line: string) => Answer} */
export function obey(desk, line) {
  // A command may be pasted from the thread, with the bot's name in front.
  const bare = line
    .trim()
    .toLowerCase()
    .replace(/^(!|<?@\S+)\s*/, "");
  const words = bare.split(/[\s,]+/).filter(Boolean);
  const [first, ...rest] = words;
  if (!first)
    return desk.round.draft.size && desk.tab === "plan" ? desk.resolve() : desk.describe();
  if (Object.hasOwn(COMMANDS, first)) return COMMANDS[first](desk, rest);
  if (rest.length || !looksLikeMove(first)) return placeAll(desk, words);
  if (first === "pass") return desk.play(readMove(desk.game.size, first));
  desk.touched = null;
  return desk.touch(readPoint(desk.game.size, first));
}
