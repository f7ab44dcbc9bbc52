// A game in a link's fragment. docs/links.md has the format. Old links must always open.

/** @import { Game } from "./game.js" */
/** @import { Seat } from "./colours.js" */
/** @import { Moves } from "./rules.js" */
import { BitReader, BitWriter, checksum, damagedLink } from "./bits.js";
import { BLACK, BOTH, COLOURS, MOST_NUMBERED, MOST_PER_TEAM, WHITE, seatOf } from "./colours.js";
import {
  COLLISIONS,
  ENDINGS,
  LAST_DEADLINE,
  MOST_KOMI,
  MOST_NAME_BYTES,
  MOST_ROUNDS,
  PLATFORMS,
  STAGES,
  emptyGame,
  moverFor,
  seatIndex,
} from "./game.js";
import { COLUMN_LETTERS, PASS, sizeOf } from "./points.js";
import { Problem } from "./problem.js";

/**
 * What someone has tried. It can't hold the move picked for sending.
 * @typedef {object} Variation
 * @property {number} from The game's round that it follows.
 * @property {Moves[]} rounds
 * @property {Moves} draft Stones that are placed and not yet resolved.
 * @property {number[] | null} dead
 */

/** What differs between the versions, from 1. */
const VERSIONS = [
  { sideBits: 5, seatKinds: 2 * MOST_PER_TEAM, collisionBits: 0 },
  { sideBits: 6, seatKinds: MOST_PER_TEAM + MOST_NUMBERED, collisionBits: 2 },
];
/** More than the longest game takes. */
const MOST_LETTERS = 8 << 20;

/**
 * The lowest that can hold the game.
 * @type {(game: Game) => number}
 */
function versionFor({ size, seats, collision }) {
  const isLarge = Math.max(size.width, size.height) > COLUMN_LETTERS.length;
  return collision || isLarge || seats.some(({ turn }) => turn > MOST_PER_TEAM) ? 2 : 1;
}

/** @type {(game: Game, variation?: Variation | null) => string} */
export function writeLink(game, variation) {
  const { size, seats } = game;
  const version = versionFor(game);
  const { sideBits, seatKinds, collisionBits } = VERSIONS[version - 1];
  const out = new BitWriter();
  /** @type {(point: number) => void} */
  const point = (at) => out.choice(at, size.area);
  /** @type {(move?: number) => void} */
  const move = (played) => out.choice(played === undefined ? 0 : played - PASS + 1, size.area + 2);
  /** @type {(entry: [Seat, number]) => void} */
  const seatAndMove = ([seat, played]) => {
    out.choice(seatIndex(game, seat), seats.length);
    move(played);
  };
  /** @type {(moves: Moves) => void} */
  const someMoves = (moves) => out.list([...moves], seatAndMove);
  /** @type {(moves: Moves) => void} */
  const round = (moves) => {
    if (game.takesTurns) seatAndMove([...moves][0]);
    else if (game.collision) someMoves(moves);
    else seats.forEach((seat) => move(moves.get(seat)));
  };
  /** @type {(colours: number) => void} */
  const stone = (colours) => {
    if (game.collision) return out.bits(colours, 2);
    out.bits(colours && 1, 1);
    const seat = seats.findIndex((it) => it.stone === colours);
    if (colours) out.choice(seat + 1, seats.length + 1);
    if (colours && seat < 0) out.bits(colours, COLOURS.length);
  };

  out.bits(size.width, sideBits);
  out.bits(size.height, sideBits);
  out.list(seats, ({ team, second, turn }) => {
    out.bits(Number(team === WHITE), 1);
    out.choice(second ? COLOURS.indexOf(second) - 2 : MOST_PER_TEAM + turn - 1, seatKinds);
  });
  out.bits(Number(game.takesTurns), 1);
  out.bits(Number(game.bansRepeats), 1);
  out.bits(COLLISIONS.indexOf(game.collision), collisionBits);
  out.number(game.stopsAt);
  out.number((game.komi + MOST_KOMI) * 2);
  out.number(PLATFORMS.indexOf(game.platform));
  out.number(game.number);
  out.number(STAGES.indexOf(game.stage));
  out.number(ENDINGS.indexOf(game.ending));
  out.bits(game.winner, 2);
  out.number(game.deadline);
  for (const name of [game.name, ...game.players]) out.text(name);
  out.number(game.first);
  game.start.forEach(stone);
  out.list(game.rounds, round);
  out.list([...game.edits], ([number, stones]) => {
    out.number(number);
    out.list([...stones], ([at, colours]) => {
      point(at);
      stone(colours);
    });
  });
  someMoves(game.locks);
  out.list(game.dead, point);
  out.list(game.older, ({ repeat, moves }) => {
    out.number(repeat.round);
    out.number(repeat.time);
    someMoves(moves);
  });
  out.bits(Number(Boolean(variation)), 1);
  if (variation) {
    out.number(variation.from);
    out.list(variation.rounds, round);
    someMoves(variation.draft);
    out.bits(Number(Boolean(variation.dead)), 1);
    if (variation.dead) out.list(variation.dead, point);
  }
  const tail = [game.handicap, game.markedAt, game.stonesBelow, Number(game.hasAllRepeats)];
  if (game.toMove || tail.some(Boolean)) out.bits(game.toMove, 2);
  if (tail.some(Boolean)) tail.forEach((number) => out.number(number));
  const letters = out.toString();
  return `${version}.${letters}.${checksum(letters)}`;
}

/**
 * What follows the # of a link in some text, as it was before a chat escaped or wrapped it.
 * @type {(text: string) => string | undefined}
 */
export function fragmentIn(text) {
  const plain = text
    .replace(/%(?:25)*([0-7][\da-f])/gi, (_, code) => String.fromCharCode(parseInt(code, 16)))
    .replace(/[\\\u00ad\u200b-\u200d\u2060]/g, "");
  const [, fragment] = /#(\d+\.\S[^]*)/.exec(plain) ?? /^\s*(\d\.[\w-]{30}[^]*)/.exec(plain) ?? [];
  return fragment?.replace(/\s/g, "").replace(/^(\d+\.[^.]*\.[^.]{8})[^]*/, "$1");
}

/**
 * The letters between the version and the checksum.
 * @param {string} fragment
 */
function checkedLetters(fragment) {
  if (fragment.length > MOST_LETTERS) throw new Problem("This link is longer than any game's.");
  const [version, letters = "", end = ""] = fragment.split(".", 3);
  if (!/^[1-9]\d{0,5}$/.test(version)) {
    throw new Problem(
      "What follows the # in this link is no game. Open a link from a round's post.",
    );
  } else if (Number(version) > VERSIONS.length) {
    throw new Problem(
      "This link is from a newer arbiter than this page. Ask the host to publish the page again.",
    );
  } else if (end.length < 8) {
    throw new Problem("This link is cut off: its end is missing. Copy all of it from its post.");
  }
  // A chat program may take the punctuation after a link for part of it.
  if (!/^[\w-]+$/.test(letters) || !end.startsWith(checksum(letters))) throw damagedLink();
  return letters;
}

/** @type {(fragment: string) => { game: Game, variation: Variation | null }} */
export function readLink(fragment) {
  const from = new BitReader(checkedLetters(fragment));
  const { sideBits, seatKinds, collisionBits } = VERSIONS[parseInt(fragment) - 1];
  const size = sizeOf(from.bits(sideBits), from.bits(sideBits));
  const seats = from.list(2 * seatKinds, () => {
    const [team, kind] = [from.bits(1) ? WHITE : BLACK, from.choice(seatKinds)];
    const turn = kind - MOST_PER_TEAM + 1;
    return turn > 0 ? seatOf(team, 0, turn) : seatOf(team, COLOURS[kind + 2]);
  });
  if (!seats.length || new Set(seats.map((it) => it.name)).size < seats.length) throw damagedLink();
  const game = emptyGame(size, seats);

  /** @type {(names: string[]) => string} */
  const oneOf = (names) => names[from.number(names.length - 1)];
  const point = () => from.choice(size.area);
  const points = () => from.list(size.area, point);
  /** @type {(seat: Seat) => [Seat, number][]} */
  const moveOf = (seat) => {
    const value = from.choice(size.area + 2);
    return value ? [[moverFor(game, seat), value - 1 + PASS]] : [];
  };
  const seatAndMove = () => {
    const [entry] = moveOf(seats[from.choice(seats.length)]);
    if (!entry) throw damagedLink();
    return entry;
  };
  const someMoves = () =>
    new Map(from.list(game.collision ? 2 * MOST_NUMBERED : seats.length, seatAndMove));
  const round = () =>
    game.collision
      ? someMoves()
      : new Map(game.takesTurns ? [seatAndMove()] : seats.flatMap(moveOf));
  const stone = () => {
    if (game.collision) return from.bits(2);
    if (!from.bits(1)) return 0;
    const colours = seats[from.choice(seats.length + 1) - 1]?.stone ?? from.bits(COLOURS.length);
    if (!(colours & BOTH)) throw damagedLink();
    return colours;
  };

  game.takesTurns = from.bits(1) > 0;
  game.bansRepeats = from.bits(1) > 0;
  game.collision = COLLISIONS[from.bits(collisionBits)];
  const isOfTeams = `${seats.map(({ name }) => name)}` === "black,white";
  if (game.collision && (game.takesTurns || !isOfTeams)) throw damagedLink();
  game.stopsAt = from.number(MOST_ROUNDS);
  game.komi = from.number(4 * MOST_KOMI) / 2 - MOST_KOMI;
  game.platform = oneOf(PLATFORMS);
  game.number = from.number(Number.MAX_SAFE_INTEGER);
  game.stage = oneOf(STAGES);
  game.ending = oneOf(ENDINGS);
  game.winner = from.choice(3);
  game.deadline = from.number(LAST_DEADLINE);
  game.name = from.text(MOST_NAME_BYTES);
  game.players = seats.map(() => from.text(MOST_NAME_BYTES));
  game.first = from.number(MOST_ROUNDS);
  game.start = game.start.map(stone);
  game.rounds = from.list(MOST_ROUNDS - game.first, round);
  game.edits = new Map(
    from.list(MOST_ROUNDS, () => [
      from.number(MOST_ROUNDS),
      new Map(from.list(size.area, () => [point(), stone()])),
    ]),
  );
  game.locks = someMoves();
  game.dead = points();
  game.older = from.list(MOST_ROUNDS, () => ({
    repeat: { round: from.number(game.first), time: from.number(MOST_ROUNDS + 2) },
    moves: someMoves(),
  }));
  const variation = from.bits(1)
    ? {
        from: from.number(game.first + game.rounds.length),
        rounds: from.list(MOST_ROUNDS, round),
        draft: someMoves(),
        dead: from.bits(1) ? points() : null,
      }
    : null;
  if (variation && variation.from < game.first) throw damagedLink();
  if (from.has(2)) game.toMove = from.choice(3);
  /** @type {(most: number) => number} */
  const inTail = (most) => (from.has(5) ? from.number(most) : 0);
  game.handicap = inTail(size.area);
  game.markedAt = inTail(LAST_DEADLINE);
  game.stonesBelow = inTail(size.area + 1);
  game.hasAllRepeats = inTail(1) > 0;
  return { game, variation };
}
