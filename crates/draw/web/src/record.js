// Reads a JSON record as the arbiter writes it. The page refuses the other forms that the arbiter
// reads, so that the two never see different games in one file.

/** @import { Game } from "./game.js" */
/** @import { Size } from "./points.js" */
/** @import { Moves } from "./rules.js" */
import { BLACK, BOTH, WHITE, colourNamed, readSeat, stoneName } from "./colours.js";
import {
  COLLISIONS,
  ENDINGS,
  LAST_DEADLINE,
  MOST_KOMI,
  MOST_NAME_BYTES,
  MOST_ROUNDS,
  emptyGame,
  moverFor,
  plainSeats,
  usualTeam,
} from "./game.js";
import { PASS, inOrder, moveName, readMove, sizeOf } from "./points.js";
import { Problem, quoted, within } from "./problem.js";

export const MOST_RECORD_BYTES = 4 << 20;

const CONVERT =
  "On a computer with the arbiter, “arbiter replay FILE --html game.html” makes a page of it, and “arbiter import FILE” makes a record that opens here.";
const ONLY_RECORDS = "This page opens links, and the bot's own JSON records.";

/** @type {[pattern: RegExp, answer: string][]} The first that fits names a file's format. */
const OTHER_FORMATS = [
  [/^$/, `It is empty. ${ONLY_RECORDS}`],
  [/\0|^%PDF/, `It isn't text. ${ONLY_RECORDS}`],
  [/^</, `It is a web page. Open it in the browser itself. ${ONLY_RECORDS}`],
  [
    /^https?:\S*govariants/,
    "It is an address on govariants. “arbiter import ADDRESS” converts it.",
  ],
  [/^https?:/, "That link has no game in it. Copy all of one from a round's post."],
  [/\(\s*;?\s*[a-z]+\s*\[/i, `It is SGF. ${CONVERT}`],
  [/\b[a-z]-?\d\d?\b|\d\s*[x×]\s*\d/i, `It looks like a list of moves. ${CONVERT}`],
  [/^/, `It is text of some other kind. ${ONLY_RECORDS} ${CONVERT}`],
];

/** @param {Uint8Array} bytes */
export function readRecord(bytes) {
  const marked = { 0xfffe: "utf-16le", 0xfeff: "utf-16be" }[(bytes[0] << 8) | bytes[1]];
  const whole = new TextDecoder(marked).decode(bytes).trim();
  const text = /^```\w*([^]*)```$/.exec(whole)?.[1].trim() ?? whole;
  if (!text.startsWith("{")) {
    throw new Problem(OTHER_FORMATS.find(([pattern]) => pattern.test(text.slice(0, 9999)))?.[1]);
  }
  const record = parsed(text);
  if (typeof record.version === "number" && record.version > 3) {
    throw new Problem(
      `It is version ${record.version}, and this page reads up to 3. Ask the host to publish the page again.`,
    );
  }
  try {
    return gameOf(record);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    throw new Problem(`It is JSON, but not as the bot writes it. ${error.message} ${CONVERT}`);
  }
}

/** @type {(text: string) => Record<string, unknown>} */
function parsed(text) {
  let record;
  let keys = -1;
  try {
    record = JSON.parse(text, function (_, value) {
      if (!Array.isArray(this)) keys++;
      return value;
    });
  } catch {
    throw new Problem("Its JSON is wrong or cut off. Export it again.");
  }
  // The browser would silently keep the last of two equal keys.
  const colons =
    text
      .replace(/\\./g, "")
      .replace(/"[^"]*"/g, "")
      .split(":").length - 1;
  if (colons > keys) throw new Problem("Its JSON has the same key twice. Export it again.");
  return record;
}

/** @type {(isRight: unknown, key: string) => asserts isRight} */
function expect(isRight, key) {
  if (!isRight) throw new Problem(`Its ${quoted(key)} can't be read here.`);
}

/** @type {(value: unknown, key: string) => Record<string, unknown>} */
function objectIn(value, key) {
  expect(typeof value === "object" && value && !Array.isArray(value), key);
  return /** @type {Record<string, unknown>} */ (value);
}

/**
 * An object that may be left out. The arbiter would also find its keys in capitals.
 * @type {(value: unknown, key: string) => Record<string, unknown>}
 */
function fieldsIn(value, key) {
  const fields = objectIn(value ?? {}, key);
  for (const name of Object.keys(fields)) expect(name === name.trim().toLowerCase(), name);
  return fields;
}

/** @type {(value: unknown, key: string) => unknown[]} */
function listIn(value, key) {
  expect(Array.isArray(value), key);
  return value;
}

/**
 * A setting is written as it would be typed, so in quotes.
 * @type {(value: unknown, key: string, least: number, most: number, step?: number) => number}
 */
function numberIn(value, key, least, most, step = 1) {
  const number = typeof value === "string" && `${Number(value)}` === value ? Number(value) : value;
  expect(typeof number === "number" && number >= least && number <= most, key);
  expect(Number.isInteger(number / step), key);
  return number;
}

/** @type {(value: unknown, key: string, words: string[]) => string} */
function wordIn(value, key, words) {
  const word = value ?? "";
  expect(typeof word === "string" && ["", ...words].includes(word), key);
  return word;
}

/** @type {(value: unknown, key: string) => number} */
const teamIn = (value, key) => colourNamed(wordIn(value, key, ["black", "white"]));

/**
 * A letter takes up to four bytes.
 * @type {(value: unknown) => string}
 */
function nameIn(value) {
  const name = value ?? "";
  expect(typeof name === "string", "name");
  return [...name].slice(0, MOST_NAME_BYTES / 4).join("");
}

/**
 * A browser would make a date of almost anything.
 * @type {(deadline: unknown) => number}
 */
function minutesIn(deadline) {
  if ((deadline ?? null) === null) return 0;
  expect(
    typeof deadline === "string" && /^\d{4}-\d\d-\d\dT[\d:.]{8,12}Z$/.test(deadline),
    "deadline",
  );
  return Math.floor(Date.parse(deadline) / 60_000);
}

/** @type {(size: Size, value: unknown, key: string, least?: number) => number} */
function moveIn(size, value, key, least = PASS) {
  const move = readMove(size, value);
  expect(move >= least && moveName(size, move) === value, key);
  return move;
}

/** @type {(record: Record<string, unknown>) => Game} */
function gameOf(record) {
  fieldsIn(record, "record");
  numberIn(record.version, "version", 1, 3);
  const board = fieldsIn(record.board, "board");
  const size = sizeOf(
    numberIn(board.width, "width", 0, 99),
    numberIn(board.height, "height", 0, 99),
  );
  const names = listIn(record.seats, "seats");
  const seats = names.map(readSeat);
  const settings = fieldsIn(record.settings, "settings");
  // A crowd's lobby has no seat until someone joins.
  expect(seats.length || settings.rules === "community", "seats");
  expect(
    seats.every((it, at) => names.lastIndexOf(it.name) === at),
    "seats",
  );
  expect(new Set(names).size === names.length, "seats");

  const game = emptyGame(size, seats);
  game.first = numberIn(record.first_round ?? 1, "first_round", 1, MOST_ROUNDS + 1) - 1;
  // Positions before the record's first are unknown, so can't repeat.
  [game.stonesBelow, game.hasAllRepeats] = [Math.min(game.first, 1), game.first > 0];
  const rounds = listIn(record.rounds, "rounds");
  if (game.first + rounds.length > MOST_ROUNDS)
    throw new Problem(`It has over ${MOST_ROUNDS} rounds.`);
  game.rounds = rounds.map((it, at) =>
    within(`Round ${game.first + at + 1}`, () => roundIn(game, it)),
  );
  readSetup(game, objectIn(record.setup ?? {}, "setup"));
  readSettings(game, settings);
  readTurn(game, teamIn(record.to_move, "to_move"));
  readHeading(game, record);
  return game.collision ? byTeams(game) : game;
}

/**
 * A crowd's game as a link has it, with each move put down to its team.
 * @type {(game: Game) => Game}
 */
function byTeams(game) {
  const seats = plainSeats();
  const rounds = game.rounds.map((moves) => {
    const sorted = [...moves].sort(([one, at], [other, to]) => one.team - other.team || at - to);
    return new Map(sorted.map(([{ team }, move]) => [moverFor(game, seats[team - BLACK]), move]));
  });
  return { ...game, seats, players: ["", ""], rounds };
}

/** @type {(game: Game, written: unknown) => Moves} */
function roundIn({ size, seats }, written) {
  const moves = objectIn(written, "rounds");
  const stranger = Object.keys(moves).find((name) => seats.every((seat) => seat.name !== name));
  if (stranger !== undefined) throw new Problem(`${quoted(stranger)} isn't one of its seats.`);
  const movers = seats.filter(({ name }) => (moves[name] ?? null) !== null);
  return new Map(movers.map((seat) => [seat, moveIn(size, moves[seat.name], seat.name)]));
}

/** @type {(game: Game, setup: Record<string, unknown>) => void} */
function readSetup({ size, start }, setup) {
  for (const [name, colours] of Object.entries(setup)) {
    const point = moveIn(size, name, "setup", 0);
    for (const colour of listIn(colours, "setup")) {
      expect(colour && stoneName(colourNamed(colour)) === colour, "setup");
      start[point] |= colourNamed(colour);
    }
    expect(start[point] & BOTH, "setup");
  }
}

/** @type {(game: Game, settings: Record<string, unknown>) => void} */
function readSettings(game, settings) {
  const isPlain = game.seats.every((seat) => !seat.second);
  const isOneByOne = game.rounds.every((moves) => moves.size === 1);
  const rules = wordIn(settings.rules, "rules", ["fractional", "turns", "classic", "community"]);
  const [isTurns, isCrowd] = [rules === "turns", rules === "community"];
  const collision = wordIn(settings.collision, "collision", COLLISIONS) || "merge";
  expect(
    isCrowd ? isPlain && game.start.every((it) => it <= BOTH) : collision === "merge",
    "rules",
  );
  game.collision = isCrowd ? collision : "";
  expect(isOneByOne || !isTurns, "rules");
  game.bansRepeats = isPlain && isOneByOne && !isCrowd;
  game.takesTurns = game.bansRepeats || isTurns;
  game.stopsAt = settings.repeats === undefined ? 0 : numberIn(settings.repeats, "repeats", 2, 100);

  const handicap = numberIn(settings.handicap ?? 0, "handicap", 0, 255);
  game.handicap = handicap > 1 ? handicap : 0;
  expect(!game.handicap || (isPlain && !isCrowd && hasHandicapStones(game)), "handicap");
  const komi = numberIn(settings.komi ?? 0, "komi", -MOST_KOMI, MOST_KOMI, 0.5);
  game.komi = Math.min(komi + game.handicap, MOST_KOMI);
}

/**
 * Handicap stones are set up, or are Black's first moves. A later position doesn't show them.
 * @param {Game} game
 */
function hasHandicapStones({ start, rounds, first, handicap }) {
  const stones = rounds.flatMap((moves) => [...moves]).filter(([, move]) => move !== PASS);
  const white = stones.findIndex(([{ team }]) => team === WHITE);
  const [setUp, opening] = [start.filter(Boolean).length, white < 0 ? stones.length : white];
  const isLater = first > 0 || start.some((stone) => stone & WHITE);
  return setUp + opening > 0 && (isLater || (handicap >= setUp && handicap <= setUp + opening));
}

/** @type {(game: Game, named: number) => void} */
function readTurn(game, named) {
  const { rounds, start, first, handicap } = game;
  const usual = usualTeam(rounds.at(-1), start);
  const byNumber = (first % 2 === 0) === (handicap === 0) ? BLACK : WHITE;
  const team = named || (!rounds.length && (first || handicap) ? byNumber : usual);
  game.toMove = game.takesTurns && team !== usual ? team : 0;
}

/** @type {(game: Game, record: Record<string, unknown>) => void} */
function readHeading(game, record) {
  const [result, players] = [
    fieldsIn(record.result, "result"),
    fieldsIn(record.players, "players"),
  ];
  const states = ["lobby", "playing", "paused", "counting", "over"];
  const deadline = minutesIn(record.deadline);
  game.name = nameIn(record.name);
  game.number = numberIn(record.game ?? 0, "game", 0, Number.MAX_SAFE_INTEGER);
  game.players = game.seats.map(({ name }) => nameIn(fieldsIn(players[name], "players").name));
  game.stage = wordIn(record.state, "state", states).replace("paused", "playing");
  game.deadline = numberIn(deadline, "deadline", 0, LAST_DEADLINE);
  game.ending = wordIn(result.reason, "reason", ENDINGS);
  game.winner = teamIn(result.winner, "winner");
  const dead = game.ending === "count" ? listIn(result.dead ?? [], "dead") : [];
  game.dead = inOrder(new Set(dead.map((point) => moveIn(game.size, point, "dead", 0))));
}
