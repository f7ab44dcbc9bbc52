// The page's sentences about a game. They are shown, and spoken by a screen reader.

/** @import { Seat } from "./colours.js" */
/** @import { Game } from "./game.js" */
/** @import { Size } from "./points.js" */
/** @import { Board, Chain, Moves } from "./rules.js" */
/** @import { Round, Tree } from "./tree.js" */
import { BOTH, stoneName } from "./colours.js";
import { PASS, inOrder, moveName } from "./points.js";
import { movesOn, stonesIn } from "./rules.js";

/** The rest of a longer list is counted. */
const MOST_LISTED = 12;

/** @type {(text: string) => string} */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(count: number, one: string, many?: string) => string} */
export const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

/** @type {(items: string[]) => string} */
export const listed = (items) =>
  items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} and ${items.at(-1)}`;

/** @type {(size: Size, points: number[], most?: number) => string} */
export function pointList(size, points, most = MOST_LISTED) {
  const names = points.map((point) => moveName(size, point));
  if (names.length <= most + 1) return listed(names);
  return listed([...names.slice(0, most), `${names.length - most} more`]);
}

/** @type {(game: Game) => string} */
export const unitOf = (game) => (game.takesTurns ? "move" : "round");

/** @type {(game: Game, round: Round) => string} */
export function roundName(game, { number, isReal }) {
  if (!number) return "The start";
  return isReal ? `${capitalised(unitOf(game))} ${number}` : `Variation, ${unitOf(game)} ${number}`;
}

/** @type {(game: Game, number: number) => string} */
const positionAfter = (game, number) =>
  number ? `the position after ${unitOf(game)} ${number}` : "the starting position";

/**
 * A crowd's moves are listed by team.
 * @type {(size: Size, moves: Moves) => string}
 */
export function moveList(size, moves) {
  const names = new Set([...moves.keys()].map((seat) => seat.name));
  const lists = [...names].map((name) => `${name} ${pointList(size, movesBy(moves, name))}`);
  return names.size < moves.size ? lists.join("; ") : listed(lists);
}

/** @type {(moves: Moves, name: string) => number[]} */
export const movesBy = (moves, name) =>
  [...moves].filter(([seat]) => seat.name === name).map(([, move]) => move);

/** @type {(game: Game) => string} */
export function titleOf({ number, size, bansRepeats, collision }) {
  const kind = bansRepeats ? "Go" : collision ? "Community Go" : "Fractional Go";
  return number ? `Game ${number}` : `${kind} on ${size.width}x${size.height}`;
}

/** @type {(minutes: number) => string} */
export const dateOf = (minutes) =>
  new Date(minutes * 60_000).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/**
 * With its player, if the page knows them.
 * @type {(game: Game, seat: Seat) => string}
 */
export function seatName({ seats, players }, seat) {
  const player = players[seats.indexOf(seat)];
  return player ? `${seat.name} (\u2068${player}\u2069)` : seat.name;
}

/** @type {(tree: Tree) => string} */
const openPart = ({ game, present }) =>
  game.stage === "counting" ? "Counting" : `${capitalised(unitOf(game))} ${present.number + 1}`;

/**
 * How the game stood when its link or record was made.
 * @type {(tree: Tree, now: number) => string}
 */
export function standing(tree, now) {
  const { game } = tree;
  const [deadline, date, open] = [game.deadline * 60_000, dateOf(game.deadline), openPart(tree)];
  if (game.stage === "over") return `The game is over. ${resultOf(game)}`;
  if (game.stage === "lobby") return "The game hasn't begun.";
  if (game.stage === "part") return "This link leaves out the game's latest rounds.";
  if (!game.stage) return "";
  if (!deadline) return `${open} is open, with the clock stopped.`;
  if (deadline > now) return `${open} is open until ${date}.`;
  // Short, as a second line would shrink the board.
  return `${open}'s deadline has passed. See the thread.`;
}

/**
 * How the game stands now, with the time left.
 * @type {(tree: Tree, deadline: number | null, now: number) => string}
 */
export function liveStanding(tree, deadline, now) {
  if (!["playing", "counting"].includes(tree.game.stage)) return standing(tree, now);
  if (deadline === null) return `${openPart(tree)} is open.`;
  if (deadline <= now) return `${openPart(tree)} is closing.`;
  const minutes = Math.floor((deadline - now) / 60_000);
  const [hours, days] = [Math.floor(minutes / 60), Math.floor(minutes / 1440)];
  const parts = days
    ? [counted(days, "day"), `${days < 3 ? hours % 24 : 0} h`]
    : [`${hours} h`, `${minutes % 60} min`];
  const left = parts.filter((part) => !part.startsWith("0")).join(" ") || "under a minute";
  const date = new Date(deadline).toLocaleString(undefined, {
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });
  return `${openPart(tree)} closes in ${left} (${date}).`;
}

/** @type {(game: Game) => string} */
export function resultOf({ ending, winner }) {
  if (!ending) return "";
  if (ending === "void") return "It is void.";
  if (!winner) return "It is a tie.";
  const how = { resignation: "by resignation", time: "on time" }[ending] ?? "on the count";
  return `${capitalised(stoneName(winner))} won ${how}.`;
}

/**
 * What a round did, in the order of its steps: the stones placed, then old chains, then new ones.
 * @type {(game: Game, round: Round) => string[][]}
 */
export function stepStories({ size, bansRepeats, collision }, { moves, outcome }) {
  if (!outcome) return [];
  const [old, fresh] = outcome.captures;
  if (bansRepeats) {
    const lost = [old, fresh].map((chains) => pointList(size, stonesIn(chains)));
    return [
      [],
      old.length ? [`It captures ${lost[0]}.`] : [],
      fresh.length ? [`It is suicide: ${lost[1]}.`] : [],
    ];
  }
  const collisions = inOrder(new Set(moves.values())).flatMap((point) => {
    const seats = [...moves].filter(([, move]) => move === point).map(([seat]) => seat.name);
    if (point === PASS || seats.length < 2) return [];
    if (collision) return crowdCollision(size, moves, point, outcome.boards[0][point]);
    const made = stoneName(outcome.boards[0][point]);
    return [`Collision at ${moveName(size, point)}: ${listed(seats)} made one ${made} stone.`];
  });
  /** @type {(age: string, chains: Chain[]) => string} */
  const named = (age, chains) => listed(chainNames(size, chains).map((it) => `the ${age} ${it}`));
  return [
    collisions,
    [
      ...(old.length ? [`Step 1: ${named("old", old)} had no liberty, and went.`] : []),
      ...(outcome.saved.length ? [`That saved ${named("new", outcome.saved)}.`] : []),
    ],
    fresh.length ? [`Step 2: ${named("new", fresh)} had no liberty, and went.`] : [],
  ];
}

/**
 * Teammates on one point just make one stone, which needs no telling.
 * @type {(size: Size, moves: Moves, point: number, stone: number) => string[]}
 */
function crowdCollision(size, moves, point, stone) {
  const counts = movesOn(moves, point);
  if (counts.includes(0)) return [];
  const won = `${capitalised(stoneName(stone))} took it by ${Math.max(...counts)} to ${Math.min(...counts)}`;
  const result = { 0: "it stayed empty", [BOTH]: "it made one black-white stone" }[stone] ?? won;
  return [`Collision at ${moveName(size, point)}: ${result}.`];
}

/**
 * Chains of the same stones are named together.
 * @type {(size: Size, chains: Chain[]) => string[]}
 */
function chainNames(size, chains) {
  /** @type {Map<string, Chain[]>} */
  const alike = new Map();
  for (const chain of chains)
    alike.set(`${chain.stones}`, [...(alike.get(`${chain.stones}`) ?? []), chain]);
  return [...alike.values()].map((same) => {
    const colours = listed(same.map((chain) => stoneName(chain.colour)));
    return `${colours} ${same.length > 1 ? "chains" : "chain"} at ${pointList(size, same[0].stones)}`;
  });
}

/**
 * Says which earlier position a round brings back. Empty if none.
 * @type {(tree: Tree, round: Round) => string}
 */
export function repeatLine(tree, round) {
  const { game } = tree;
  const isPass = round.moves.values().next().value === PASS;
  const canTell = tree.canTellRepeat(round);
  if (game.takesTurns) {
    return canTell || isPass ? "" : "This link is too short to tell if ko bans it.";
  }
  const repeat = tree.repeatOf(round);
  if (!repeat) return canTell ? "" : "This link is too short to tell if it repeats a position.";
  const wentOn = round.isReal && (round !== tree.present || game.stage === "playing");
  const stops = game.stopsAt && repeat.time >= game.stopsAt && !wentOn ? " Play stops here." : "";
  const doubt = canTell ? "" : " This link is too short to tell if play stops.";
  return `This is ${positionAfter(game, repeat.round)} again.${stops || doubt}`;
}

/**
 * Empty unless the round's variation was made before a substitute locked a move.
 * @type {(tree: Tree, round: Round) => string}
 */
export function lockLine(tree, round) {
  const { size, locks } = tree.game;
  const first = tree.lineTo(round).find((it) => it.parent === tree.present);
  const missing = [...locks].filter(([seat, move]) => first && first.moves.get(seat) !== move);
  return missing.length
    ? `It leaves out ${moveList(size, new Map(missing))}, which a substitute has locked since.`
    : "";
}

/**
 * Why a round took the stone at a point.
 * @type {(game: Game, round: Round, point: number) => string}
 */
export function whyTaken({ size, bansRepeats }, { outcome }, point) {
  const stone = `The ${stoneName(outcome?.boards[0][point] ?? 0)} stone at ${moveName(size, point)}`;
  const step = Number(!stonesIn(outcome?.captures[0] ?? []).includes(point));
  const chains = outcome?.captures[step].filter((chain) => chain.stones.includes(point)) ?? [];
  const names = listed(chainNames(size, chains).map((name) => `the ${name}`));
  return `${stone} went${bansRepeats ? "" : ` in step ${step + 1}`}: ${names} had no liberty.`;
}

/** @type {(tree: Tree, round: Round) => string[]} */
export function story(tree, round) {
  const { game } = tree;
  const lines = stepStories(game, round).flat();
  if (game.edits.has(round.number) && round.isReal)
    lines.push("The file then sets up stones by hand.");
  const locks = moveList(game.size, tree.locksAfter(round));
  if (locks) lines.push(`Locked by a substitute for the open round: ${locks}.`);
  if (!round.parent && round.number) lines.push(`This link holds no earlier ${unitOf(game)}s.`);
  return lines;
}

/** @type {(size: Size, chain: Chain) => string} */
export function chainLine(size, chain) {
  const { liberties } = chain;
  const where = liberties.length ? `: ${pointList(size, liberties, 2 * MOST_LISTED)}` : "";
  return `The ${chainNames(size, [chain])[0]} has ${counted(liberties.length, "liberty", "liberties")}${where}.`;
}

/** @type {(size: Size, chains: Chain[], areAllShown: boolean) => string[]} */
export function atariLines(size, chains, areAllShown) {
  const lines = chains.map(
    (chain) =>
      `In atari: the ${chainNames(size, [chain])[0]}. Its liberty is ${pointList(size, chain.liberties)}.`,
  );
  return lines.length ? lines : [`No chain${areAllShown ? "" : " that is shown"} is in atari.`];
}

/** @type {(tree: Tree, round: Round) => string[]} */
export function repeatLines(tree, round) {
  const { game } = tree;
  const lines = tree.threats(round).map(({ repeat, moves, parts }) => {
    const [what, position] = [
      capitalised(moveList(game.size, moves)),
      positionAfter(game, repeat.round),
    ];
    if (game.takesTurns) return `${what} is banned by ko: it repeats ${position}.`;
    const stops = game.stopsAt && repeat.time >= game.stopsAt ? " Play would stop." : "";
    const others = parts.length > moves.size ? " Other seats could make the same stones." : "";
    return `${what} would repeat ${position}, if the rest passed.${others}${stops}`;
  });
  if (!tree.knowsThreatsAfter(round)) {
    const others = lines.length ? "any other move" : "a move";
    return [...lines, `This link is too short to tell if ${others} would repeat a position.`];
  }
  const none = game.takesTurns
    ? "No move is banned by ko."
    : "No move would bring back an earlier position. A round that changes nothing is a repeat.";
  return lines.length ? lines : [none];
}

/**
 * Points by their stones, for someone who can't see the board.
 * @type {(size: Size, board: Board, points: number[]) => string[]}
 */
export function stoneLines(size, board, points) {
  return inOrder(new Set(points.map((point) => board[point]).filter(Boolean))).map((stone) => {
    const alike = points.filter((point) => board[point] === stone);
    return `${capitalised(stoneName(stone))}: ${pointList(size, alike, Infinity)}.`;
  });
}
