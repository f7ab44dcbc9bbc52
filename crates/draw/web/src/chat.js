// What the reader can take back to the chat: links, commands and their move.

/** @import { Game } from "./game.js" */
/** @import { Variation } from "./link.js" */
/** @import { Moves } from "./rules.js" */
/** @import { Round, Tree } from "./tree.js" */
import { writeLink } from "./link.js";
import { inOrder, moveName } from "./points.js";
import { Problem } from "./problem.js";
import { stoneCount } from "./rules.js";
import { includesMoves } from "./tree.js";

/**
 * How to reach the bot on one platform. Only the host's arbiter writes these.
 * @typedef {object} Bot
 * @property {"discord" | "discourse"} platform
 * @property {string} mention What starts a command in public.
 * @property {string} address The bot's Discord profile, or the reader's forum inbox.
 */

/** Leaves a Discord message room for a few words. */
const MOST_LINK_CHARS = 1800;
/** A forum refuses a shorter post. */
const SHORTEST_POST = 20;
/** The bot's own limit. */
const MOST_TRIED_ROUNDS = 10;
const NOT_THE_PRESENT = {
  stage: "part",
  deadline: 0,
  toMove: 0,
  locks: new Map(),
  dead: [],
  markedAt: 0,
};

/** @type {(game: Game, bots: Bot[]) => Bot[]} */
export const botsFor = (game, bots) =>
  bots.filter((bot) => !game.platform || bot.platform === game.platform);

/** @type {(game: Game, bots: Bot[], command: string) => string} */
function inPublic(game, bots, command) {
  const [bot, other] = botsFor(game, bots);
  if (!bot || other) return `!${command}`;
  const line = `${bot.mention} ${command}`;
  return line.length < SHORTEST_POST ? `${line} thank you` : line;
}

/**
 * A link to a variation, with as many of the game's rounds as fit.
 * @type {(tree: Tree, variation: Variation, page: string) => string}
 */
export function linkTo(tree, variation, page) {
  const line = tree.lineTo(tree.present);
  const fork = variation.from - tree.game.first;
  const partOf = partsOf(tree, line);
  /** @type {(first: number, last: number) => string} */
  const link = (first, last) => `${page}#${writeLink(partOf(first, last), variation)}`;
  /** @type {(first: number, last: number) => boolean} */
  const fits = (first, last) => link(first, last).length <= MOST_LINK_CHARS;

  let [low, high] = [0, Math.max(fork - 1, 0)];
  const last = fits(high, line.length - 1) ? line.length - 1 : fork;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (fits(middle, last)) high = middle;
    else low = middle + 1;
  }
  return link(high, last);
}

/**
 * Gives a function that cuts out the game between two indices of `line`.
 * @type {(tree: Tree, line: Round[]) => (from: number, to: number) => Game}
 */
function partsOf(tree, line) {
  const { game } = tree;
  const stones = line.map((round) => stoneCount(round.board) + 1);
  /** @type {Map<Round, Game["older"]>} */
  const known = new Map();
  return (from, to) => {
    const [first, last] = [line[from], line[to]];
    const repeats = known.get(last) ?? repeatsAfter(tree, last);
    known.set(last, repeats);
    const isBoundKnown = !game.first || game.stonesBelow > 0;
    return {
      ...game,
      ...(last !== tree.present && NOT_THE_PRESENT),
      first: first.number,
      start: first.board,
      rounds: game.rounds.slice(from, to),
      edits: new Map(
        [...game.edits].filter(([after]) => after > first.number && after <= last.number),
      ),
      older: repeats.filter(({ repeat }) => repeat.round < first.number),
      hasAllRepeats: first.number > 0 && tree.knowsThreatsAfter(last),
      stonesBelow: isBoundKnown ? Math.max(game.stonesBelow, ...stones.slice(0, from)) : 0,
    };
  };
}

/** @type {(tree: Tree, round: Round) => Game["older"]} */
function repeatsAfter(tree, round) {
  const unchanged = tree.game.takesTurns ? undefined : tree.history(round).get(round.key);
  return [...(unchanged ? [{ repeat: unchanged, moves: new Map() }] : []), ...tree.threats(round)];
}

/** @type {(tree: Tree, variation: Variation, bots: Bot[]) => string} */
export function tryCommand(tree, { from, rounds, draft }, bots) {
  const { game } = tree;
  const open = new Map([...draft, ...(rounds.length ? [] : game.locks)]);
  const all = draft.size ? [...rounds, open] : rounds;
  if (from !== tree.present.number || game.stage === "part") {
    throw new Problem("The bot's try starts from the latest position. Copy a link instead.");
  } else if (!all.length) {
    throw new Problem("There is nothing to try yet. Place a stone first.");
  } else if (!includesMoves(all[0], game.locks)) {
    throw new Problem(
      "The bot's try would add a locked move that this leaves out. Copy a link instead.",
    );
  } else if (all.length > MOST_TRIED_ROUNDS) {
    throw new Problem(
      `The bot's try takes up to ${MOST_TRIED_ROUNDS} rounds. Copy a link instead.`,
    );
  }
  /** @type {(moves: Moves) => string} */
  const typed = (moves) =>
    [...moves].map(([seat, move]) => `${seat.name} ${moveName(game.size, move)}`).join(" ");
  return inPublic(game, bots, `try ${all.map(typed).join(" then ")}`);
}

/**
 * A command that marks stones dead or alive.
 * @type {(game: Game, bots: Bot[], word: string, points: number[]) => string}
 */
export const markCommand = (game, bots, word, points) =>
  inPublic(game, bots, [word, ...inOrder(points).map((it) => moveName(game.size, it))].join(" "));

/**
 * The line names its round, so the bot refuses a move from an old link.
 * @type {(tree: Tree, move: number) => string}
 */
export const moveLine = ({ game, present }, move) =>
  `game ${game.number} round ${present.number + 1} move ${moveName(game.size, move)}`;
