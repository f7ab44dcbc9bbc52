// From a link that leaves out a game's first rounds, the page is right about a repeat or says that it
// can't tell. The whole game, which the engine's test holds to the bot, gives the right answers.

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { linkTo } from "../src/chat.js";
import { Desk } from "../src/desk.js";
import { emptyGame, newGame } from "../src/game.js";
import { readLink } from "../src/link.js";
import { PASS, moveName, sizeOf } from "../src/points.js";
import { Problem } from "../src/problem.js";
import { Tree } from "../src/tree.js";
import { repeatLine, repeatLines } from "../src/words.js";
import { arbiter } from "./programs.js";
import { randomNumbers } from "./records.js";

function refusalOf(tree, round, move) {
  try {
    tree.check(round, tree.toMove(round), move);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    return error.message;
  }
}

function randomMoves(tree, round, random) {
  const empty = [...round.board.keys()].filter((point) => !round.board[point]);
  const seats = tree.game.takesTurns ? [tree.toMove(round)] : tree.game.seats;
  return seats.map((seat) => [
    tree.game.seats.indexOf(seat),
    empty[random(empty.length + 1)] ?? PASS,
  ]);
}

const seated = ({ game }, moves) => new Map(moves.map(([seat, move]) => [game.seats[seat], move]));

/** On so small a board that its positions keep coming back. Passes push its start out of a link. */
function longGame(takesTurns, random) {
  const size = takesTurns ? sizeOf(3, 3) : sizeOf(2, 2);
  const game = { ...emptyGame(size, newGame(3, 4, takesTurns).seats), takesTurns };
  const tree = new Tree(game);
  const [opening, length] = takesTurns ? [random(2) ? 150 : 4500, 4500] : [30, 2200];
  for (let round = tree.root; round.number < length;) {
    const isIdle = round.number >= opening && round.number < length - 2;
    const moves = randomMoves(tree, round, random).map(([seat, it]) => [seat, isIdle ? PASS : it]);
    if (takesTurns && refusalOf(tree, round, moves[0][1])) continue;
    round = tree.play(round, seated(tree, moves));
    game.rounds.push(round.moves);
  }
  return game;
}

/** The bot's link, once the game goes on there. */
function linkFromTheBot(game) {
  const cwd = mkdtempSync(join(tmpdir(), "arbiter-"));
  const named = (moves) => [...moves].map(([seat, move]) => [seat.name, moveName(game.size, move)]);
  const record = {
    version: 1,
    board: { width: game.size.width, height: game.size.height },
    seats: game.seats.map((seat) => seat.name),
    settings: game.takesTurns ? { rules: "turns" } : { repeats: "100" },
    rounds: game.rounds.map((moves) => Object.fromEntries(named(moves))),
  };
  writeFileSync(join(cwd, "game.json"), JSON.stringify(record));
  writeFileSync(join(cwd, "config.toml"), 'board_url = "https://example.com/"');
  const input = "mod: !new black @ann @bob white @cy @dee attach:game.json";
  const said = arbiter(["local", "--json", "--config", "config.toml"], { cwd, input });
  rmSync(cwd, { recursive: true });
  return said.match(/(?<=#)1\.[\w.-]+/g).at(-1);
}

/** Plays the same variations on both, and counts what the short one said. */
function compare(whole, short, random, said) {
  for (let trial = 0; trial < 60; trial++) {
    let [right, round] = [whole.present, short.present];
    for (let depth = 1; depth <= 3; depth++) {
      const lines = [repeatLines(whole, right), repeatLines(short, round)];
      if (!/too short/.test(lines[1])) expect(lines[1]).toEqual(lines[0]);
      const moves = randomMoves(whole, right, random);
      const [banned, refused] = [
        [whole, right],
        [short, round],
      ].map(([tree, after]) => tree.game.takesTurns && refusalOf(tree, after, moves[0][1]));
      if (refused) {
        expect(banned).toBeTruthy();
        said.older += Number(/\d+(?=\.$)/.exec(refused)[0] < short.game.first);
        break;
      }
      [right, round] = [
        whole.play(right, seated(whole, moves)),
        short.play(round, seated(short, moves)),
      ];
      const line = repeatLine(short, round);
      if (/too short/.test(line)) {
        expect(depth > 1 || !short.game.takesTurns).toBe(true);
        said.doubts++;
      } else {
        expect([line, banned || false]).toEqual([repeatLine(whole, right), false]);
        said.older += Number(short.repeatOf(round)?.round < short.game.first);
        said.sure++;
      }
      if (banned) break;
    }
  }
}

for (const takesTurns of [true, false]) {
  test(`no long game ${takesTurns ? "of turns" : "of rounds"} gets a wrong answer`, () => {
    const said = { sure: 0, doubts: 0, older: 0 };
    for (let seed = 1; seed <= 8; seed++) {
      const random = randomNumbers(seed);
      const game = longGame(takesTurns, random);
      const linked = new Desk({ ...readLink(linkFromTheBot(game)).game, stopsAt: 0 });
      const copied = readLink(linkTo(linked.tree, linked.variation, "").slice(1)).game;
      expect([linked.game.first > 0, copied.first > linked.game.first]).toEqual([true, true]);
      for (const short of [linked.tree, new Tree(copied)])
        compare(new Tree(game), short, random, said);
    }
    for (const [kind, count] of Object.entries(said)) expect(count, kind).toBeGreaterThan(0);
  });
}

test("a position with more stones than any that is left out is no repeat", () => {
  const game = newGame(19, 6);
  const stones = (round) => game.seats.map((seat, at) => [seat, 2 * (6 * round + at)]);
  game.rounds = [
    ...Array.from({ length: 20 }, (_, at) => new Map(stones(at))),
    ...Array(400).fill(new Map()),
  ];
  const desk = new Desk(game);
  const short = new Tree(readLink(linkTo(desk.tree, desk.variation, "").slice(1)).game);
  const first = short.play(short.present, seated(short, [[0, 301]]));
  expect(short.game.first).toBeGreaterThan(20);
  expect(repeatLine(short, short.play(first, seated(short, [[0, 303]])))).toBe("");
  expect(repeatLine(short, short.play(first, seated(short, [[0, PASS]])))).toBe(
    "This is the position after round 421 again.",
  );
});
