// What the reader can take back to the chat: links, commands and their move.

/** @import { Game } from "./game.js" */
/** @import { Variation } from "./link.js" */
/** @import { Moves } from "./rules.js" */
/** @import { Round, Tree } from "./tree.js" */
import { writeLink } from "./link.js";
import { inOrder, moveName } from "./points.js";
import { Problem } from "./problem.js";

/**
 * How to reach the bot on one platform. Only the host's arbiter writes these.
 * @typedef {object} Bot
 * @property {"discord" | "discourse"} platform
 * @property {string} mention What starts a command in public.
 * @property {string} address Its profile on Discord, or a new message to it on a forum.
 */

/** Leaves a Discord message room for a few words. */
const MOST_LINK_CHARS = 1800;
/** A forum refuses a shorter one. */
const SHORTEST_POST = 20;
/** The bot's own limit. */
const MOST_TRIED_ROUNDS = 10;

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
  /** @type {(first: number, last: number) => string} */
  const link = (first, last) =>
    `${page}#${writeLink(partOf(tree, line[first], line[last]), variation)}`;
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

/** @type {(tree: Tree, first: Round, last: Round) => Game} */
function partOf(tree, first, last) {
  const { game } = tree;
  const unchanged = tree.history(last).get(last.key);
  const repeats = [
    ...(unchanged ? [{ repeat: unchanged, moves: new Map() }] : []),
    ...tree.threats(last),
  ];
  return {
    ...game,
    ...(last !== tree.present && { stage: "part", deadline: 0, locks: new Map(), dead: [] }),
    first: first.number,
    start: first.board,
    toMove: last === tree.present ? game.toMove : 0,
    rounds: game.rounds.slice(first.number - game.first, last.number - game.first),
    edits: new Map(
      [...game.edits].filter(([after]) => after > first.number && after <= last.number),
    ),
    older: repeats.filter(({ repeat }) => repeat.round < first.number),
  };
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
 * The commands that turn the game's marks into the reader's. Each is a message of its own.
 * @type {(tree: Tree, bots: Bot[]) => Record<"dead" | "alive", string>}
 */
export function markCommands(tree, bots) {
  const { game } = tree;
  const dead = tree.deadIn(tree.present);
  /** @type {(word: string, points: number[]) => string} */
  const command = (word, points) =>
    points.length
      ? inPublic(
          game,
          bots,
          [word, ...inOrder(points).map((it) => moveName(game.size, it))].join(" "),
        )
      : "";
  return {
    dead: command(
      "dead",
      [...dead].filter((point) => !game.dead.includes(point)),
    ),
    alive: command(
      "alive",
      game.dead.filter((point) => !dead.has(point)),
    ),
  };
}

/**
 * It names its round, so that the bot refuses a move from an old link.
 * @type {(tree: Tree, move: number) => string}
 */
export const moveLine = ({ game, present }, move) =>
  `game ${game.number} round ${present.number + 1} move ${moveName(game.size, move)}`;

/**
 * It leaves the move out, as the forum's logs keep each address that is opened.
 * @type {(bot: Bot, tree: Tree) => string}
 */
export const messageAddress = (bot, { game }) =>
  `${bot.address}&title=${encodeURIComponent(`My move in game ${game.number}`)}`;
