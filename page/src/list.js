// Reads a typed list of moves, as the arbiter does.

/** @import { Game } from "./game.js" */
/** @import { Seat } from "./colours.js" */
import { BLACK, BOTH, WHITE, colourNamed, readSeat } from "./colours.js";
import { MOST_ROUNDS, emptyGame, komiOf, takeHandicap } from "./game.js";
import { readMove, readPoint, sizeOf } from "./points.js";
import { Problem, quoted, within } from "./problem.js";
import { resolve } from "./rules.js";

/** @typedef {{ line: number, number: number, moves: [seat: string, move: string][] }} Entry */

const LABELS = /^(rounds?|moves?|turn|board|size|seats?|players|and|vs?|)$/;
const MISS = /^(-+|miss|missed|none)$/;

/** @type {(word: string) => number} */
function stoneOf(word) {
  const colours = word.split(/[-_]/).map(colourNamed);
  return colours.includes(0) ? 0 : colours.reduce((all, colour) => all | colour);
}

/** @param {string} line */
function wordsOf(line) {
  if (/^\s*```|^[-:|\s]*$/.test(line) && /---|`/.test(line)) return [];
  const plain = line
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\p{Cf}|\/\/.*|\([^)]*\)?/gu, "")
    .replace(/[‐‒–—−]/g, "-")
    .replace(/ x |×/g, "x")
    .replace(
      /(komi|rules|handicap|first.round|to.move)[:= ]+(\w+)(?:,(?=\d))?/g,
      (all, key, value) => `${key.replace(" ", "_")}=${value}${all.endsWith(",") ? "." : ""}`,
    )
    .replace(/^([a-z\s]*\d+) - (?=\S)/, "$1 ")
    .replace(/^\s*- (?=\d)|\br(?=\d+:)|[|\\,;/+&*`#>"[\]•→:)!?]|\.(?!\d)/g, " ");
  /** @type {string[]} */
  const words = [];
  for (const word of plain.split(/\s+/).filter((it) => !LABELS.test(it))) {
    const [last, next] = [colourNamed(words.at(-1)), colourNamed(word)];
    const isPair = last && next && last > BOTH !== next > BOTH;
    words.push(isPair ? `${words.pop()}-${word}` : word);
  }
  // Outside a table, a dash before a seat's name is a bullet, and one after it leads to its move.
  /** @type {(at: number) => boolean} */
  const onlyParts = (at) =>
    at + 1 < words.length &&
    (stoneOf(words[at + 1])
      ? !at || /^\d+$/.test(words[at - 1])
      : stoneOf(words[at - 1] ?? "") > 0);
  return words.filter((word, at) => word !== "-" || line.includes("|") || !onlyParts(at));
}

/** @param {string} text */
export function readList(text) {
  /** @type {{ size: number[], seats: Seat[], stones: [string, number, number][], entries: Entry[] }} */
  const { size, seats, stones, entries } = { size: [], seats: [], stones: [], entries: [] };
  const settings = new Map();
  text.split(/\r\n?|\n/).forEach((typed, index) => {
    const [words, line, hasSeats] = [wordsOf(typed), index + 1, seats.length > 1];
    let [seat, stone] = ["", 0];
    within(`Line ${line}`, () =>
      words.forEach((word, at) => {
        const isSeat = stoneOf(word) || /^(black|white)-/.test(word);
        const isPlayed = hasSeats && /^(pass|miss|-|[a-z]-?\d)/.test(words[at + 1] ?? "");
        if (!entries.length && !seat) {
          if (/^\d+x\d+$/.test(word)) return size.push(...word.split("x").map(Number));
          if (word.includes("=")) return settings.set(word.split("=")[0], word.split("=")[1]);
          if (word === "setup") return (stone = -1);
          if (stone) return isSeat ? (stone = stoneOf(word)) : stones.push([word, stone, line]);
          if (isSeat && !isPlayed) return seats.push(readSeat(word));
        }
        if (isSeat) return (seat = readSeat(word).name);
        if (/^\d+$/.test(word)) return entries.push({ line, number: Number(word), moves: [] });
        const last = entries.at(-1);
        if (!last || (last.number < 0 && last.line < line))
          entries.push({ line, number: -1, moves: [] });
        entries.at(-1)?.moves.push([seat, word]);
        return (seat = "");
      }),
    );
  });
  if (size.length !== 2 || new Set(seats.map((it) => it.name)).size < Math.max(seats.length, 1)) {
    throw new Problem("Its first line must be like 9x9: black-red white-red, with each seat once.");
  }

  const game = emptyGame(sizeOf(size[0], size[1]), seats);
  for (const [word, stone, line] of stones) {
    if (stone < 0 || !(stone & BOTH))
      throw new Problem(`Line ${line}: A stone needs black or white.`);
    game.start[within(`Line ${line}`, () => readPoint(game.size, word))] = stone;
  }
  /** @type {(key: string) => string | undefined} */
  const take = (key) => [settings.get(key), settings.delete(key)][0];
  /** @type {(key: string, least: number, most: number) => number | undefined} */
  const takeNumber = (key, least, most) => {
    if (!settings.has(key)) return undefined;
    const value = Number(take(key));
    if (Number.isInteger(value) && value >= least && value <= most) return value;
    throw new Problem(`Its ${key} must be a number from ${least} to ${most}.`);
  };
  const [komi, rules, first] = [
    take("komi") ?? "0",
    take("rules"),
    takeNumber("first_round", 1, MOST_ROUNDS),
  ];
  game.komi = komiOf(Number(komi), komi);
  game.stopsAt = takeNumber("repeats", 2, 100) ?? 0;
  game.toMove = colourNamed(take("to_move")) & BOTH;
  game.first = Math.max(Number(first ?? (stones.length && entries[0]?.number)) - 1, 0) || 0;
  game.bansRepeats = seats.every((it) => !it.second);
  const isOneByOne =
    entries.length > 0 && entries.every(({ moves }) => moves.length === 1 && !moves[0][0]);
  game.takesTurns =
    game.bansRepeats || (rules ? rules === "turns" : isOneByOne && seats.length > 1);
  takeHandicap(game, take("handicap"));
  if (settings.size)
    throw new Problem(`${quoted([...settings.keys()][0])} is no setting of a list.`);
  playEntries(game, entries);
  return game;
}

/** @type {(game: Game, entries: Entry[]) => void} */
function playEntries(game, entries) {
  const { size, seats, rounds, takesTurns } = game;
  /** @type {(seat: Seat) => number} */
  const turnOf = (seat) =>
    seats.filter((it) => it.team === seat.team).indexOf(seat) * 2 +
    Number(seat.team !== seats[0].team);
  const order = [...seats].sort((one, other) => (takesTurns ? turnOf(one) - turnOf(other) : 0));
  const team =
    game.toMove ||
    seats[0].team & WHITE ||
    (game.start.reduce((all, it) => all | it, 0) === BLACK || game.first % 2 ? WHITE : BLACK);
  let [board, last] = [game.start, -1];
  let next = ((game.first >> 1) * 2 + Number(team !== seats[0].team)) % seats.length;
  for (const { line, number, moves } of entries) {
    within(`Line ${line}`, () => {
      const due = game.first + rounds.length + Number(entries[0].number !== 0);
      if (number >= 0 && number !== due && (last < 0 || number !== last + 1)) {
        throw new Problem(`It is numbered ${number}, and ${last < 0 ? due : last + 1} comes next.`);
      }
      last = number;
      const hasBullet = moves.length > seats.length || (takesTurns && moves.length === 2);
      if (hasBullet && number < 0 && moves[0].join("") === "-") moves.shift();
      const isFull = moves.length === seats.length;
      if (!isFull && !moves[0]?.[0] && !(takesTurns && moves.length < seats.length)) {
        throw new Problem("Each seat needs a move. Write pass for a pass, and - for a miss.");
      }
      const seated = moves.map(([name, word], at) => {
        const seat = name
          ? seats.find((it) => it.name === name)
          : isFull
            ? seats[at]
            : order[(next + at) % seats.length];
        if (!seat) throw new Problem(`${name} is not among the seats.`);
        return { seat, word };
      });
      if (new Set(seated.map((it) => it.seat)).size < moves.length)
        throw new Problem("A seat has two moves.");
      if (isFull && !moves[0][0])
        seated.sort((one, other) => order.indexOf(one.seat) - order.indexOf(other.seat));
      const played = seated.filter(({ word }) => !MISS.test(word));
      for (const round of takesTurns ? played.map((it) => [it]) : [played]) {
        const inTurn = order[next % seats.length];
        if (takesTurns && round[0].seat !== inTurn)
          throw new Problem(`It is the turn of ${inTurn.name}. Look for a move that is missing.`);
        const made = new Map(
          round.map(({ seat, word }) => [seat, readMove(size, word.replace(/-|e[sd]$/, ""))]),
        );
        board = resolve(size, board, made).boards[2];
        next = order.indexOf(round[0]?.seat) + 1;
        game.toMove = 0;
        if (game.first + rounds.push(made) > MOST_ROUNDS)
          throw new Problem(`It has over ${MOST_ROUNDS} rounds.`);
      }
    });
  }
}
