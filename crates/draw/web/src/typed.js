// Typed moves and questions, by which all of the page can be used without seeing it.

/** @import { Answer, Desk } from "./desk.js" */
/** @import { Seat } from "./colours.js" */
/** @import { Size } from "./points.js" */
/** @import { Moves } from "./rules.js" */
import { colourNamed, stoneName } from "./colours.js";
import { countLine, marksLine } from "./counting.js";
import { inspect, showAtari, showColour, showRepeats, showStep } from "./looking.js";
import { mark } from "./marking.js";
import { castVote, sendWork, withdraw } from "./orders.js";
import { bringBack, resolvePlan, takeBack } from "./planning.js";
import { COLUMNS, PASS, looksLikeMove, moveName, placeOf, readMove, readPoint } from "./points.js";
import { Problem, quoted } from "./problem.js";
import { pickMove, play, touch } from "./touching.js";
import { placeAll, tryOut } from "./trying.js";
import { moveList, pointList, stoneLines } from "./words.js";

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

/** @type {(size: Size, planned: Moves, isWanted: (seat: Seat, move: number) => boolean) => string} */
function plannedLine(size, planned, isWanted) {
  const wanted = [...planned].filter(([seat, move]) => move !== PASS && isWanted(seat, move));
  return wanted.length ? ` Planned: ${moveList(size, new Map(wanted))}.` : "";
}

/** @type {(desk: Desk) => Set<number>} */
const shownDead = ({ tab, tree, round }) => (tab === "count" ? tree.deadIn(round) : new Set());

/** @type {(desk: Desk, axis: 0 | 1, at: number) => Answer} */
function readLine(desk, axis, at) {
  const [{ size }, { board, planned }, dead] = [desk.game, desk, shownDead(desk)];
  if (!(at >= 0 && at < [size.width, size.height][axis])) {
    throw new Problem(
      `The columns are A to ${COLUMNS[size.width - 1]}, and the rows 1 to ${size.height}.`,
    );
  }
  const points = [...board.keys()].filter(
    (point) => board[point] && placeOf(size, point)[axis] === at,
  );
  const stones = points.map(
    (point) =>
      `${moveName(size, point)} ${stoneName(board[point])}${dead.has(point) ? " dead" : ""}`,
  );
  const name = axis ? `Row ${at + 1}` : `Column ${COLUMNS[at]}`;
  const plan = plannedLine(size, planned, (_, move) => placeOf(size, move)[axis] === at);
  return [`${name}: ${stones.join(", ") || "empty"}.${plan}`];
}

/** @type {(isDead: boolean) => Command} */
const marking = (isDead) => (desk, words) => {
  const groups = words[0] === "group";
  return mark(desk, pointsIn(desk, groups ? words.slice(1) : words), isDead, groups);
};

/** @type {Record<string, Command>} */
const COMMANDS = {
  next: (desk) => desk.go(1),
  back: (desk) => desk.go(-1),
  first: (desk) => desk.go(-Infinity),
  last: (desk) => desk.go(Infinity),
  game: (desk) => desk.goTo(desk.tree.present),
  round: (desk, [number]) => (number ? desk.goToNumber(Number(number)) : desk.describe()),
  step: (desk) => showStep(desk, desk.step === 2 ? null : (desk.step ?? -1) + 1),
  resolve: resolvePlan,
  undo: takeBack,
  redo: bringBack,
  rounds(desk) {
    desk.open("rounds");
    return desk.describe();
  },
  try: tryOut,
  plan(desk) {
    desk.open("plan");
    return [
      `Planned: ${moveList(desk.game.size, desk.planned) || "nothing yet"}.`,
      `Next is ${desk.seat.name}.`,
    ];
  },
  what: (desk, words) => pointsIn(desk, words).flatMap((point) => inspect(desk, point)),
  row: (desk, [number]) => readLine(desk, 1, Number(number) - 1),
  column: (desk, [letter = ""]) => readLine(desk, 0, COLUMNS.indexOf(letter.toUpperCase())),
  stones(desk, [word]) {
    const { game, board } = desk;
    const colour = colourIn(desk, word) || ~0;
    const points = [...board.keys()].filter((point) => board[point] & colour);
    const marked = shownDead(desk);
    const dead = points.filter((point) => marked.has(point));
    const lines = [
      ...stoneLines(
        game.size,
        board,
        points.filter((point) => !marked.has(point)),
      ),
      ...(dead.length ? [`Marked dead: ${pointList(game.size, dead, Infinity)}.`] : []),
    ];
    const plan = plannedLine(game.size, desk.planned, (seat) => (seat.stone & colour) > 0);
    return [(lines.join(" ") || "There are none.") + plan];
  },
  show: (desk, [word]) => showColour(desk, colourIn(desk, word)),
  atari: (desk, [word]) => showAtari(desk, word !== "off"),
  repeats: (desk, [word]) => showRepeats(desk, word !== "off"),
  count(desk) {
    desk.open("count");
    return [countLine(desk.tree, desk.round), marksLine(desk)];
  },
  dead: marking(true),
  alive: marking(false),
  send: sendWork,
  withdraw,
  move(desk, words) {
    if (words.length !== 1) throw new Problem("Pick one move, as in move D4 or move pass.");
    return pickMove(desk, readMove(desk.game.size, words[0]));
  },
};

const VOTES = "accept continue agree disagree unvote resign tie propose".split(" ");

/** Commands that take no more words, so extra ones aren't ignored. */
const ALONE =
  "next back first last game step resolve undo redo rounds plan count send withdraw".split(" ");

/** @type {(desk: Desk, line: string) => Answer} */
export function obey(desk, line) {
  // A command may be pasted from the thread, with the bot's name in front and thanks behind.
  const bare = line
    .trim()
    .toLowerCase()
    .replace(/^(!|<?@\S+\s+(?=try|dead|alive))|\s(please|thank you)$/g, "");
  const words = bare.split(/[\s,]+/).filter(Boolean);
  const [first, ...rest] = words;
  if (!first)
    return desk.round.draft.size && desk.tab === "plan" ? resolvePlan(desk) : desk.describe();
  const vote = desk.me?.votes.find((it) => it.line === bare);
  if (vote) return castVote(desk, vote);
  if (desk.live && VOTES.includes(first))
    throw new Problem(
      `You have no such vote to cast here. To begin one, say ${first} in the chat.`,
    );
  if (ALONE.includes(first) && rest.length) throw new Problem(`Type ${first} alone, or type help.`);
  if (Object.hasOwn(COMMANDS, first)) return desk.attempt(() => COMMANDS[first](desk, rest));
  if (rest.length || !looksLikeMove(first)) return desk.attempt(() => placeAll(desk, words));
  const move = readMove(desk.game.size, first);
  return desk.tab !== "count" && !desk.board[move]
    ? play(desk, move)
    : touch(desk, readPoint(desk.game.size, first));
}
