// Holds the page's resolver, and its reading of links and records, to the arbiter's.

import assert from "node:assert/strict";
import { test } from "@playwright/test";
import { coloursOf, stoneName } from "../src/colours.js";
import { readLink, writeLink } from "../src/link.js";
import { moveName } from "../src/points.js";
import { readRecord } from "../src/record.js";
import { threatsOf } from "../src/repetition.js";
import { chainsOf, countOf, resolve, without } from "../src/rules.js";
import { Tree } from "../src/tree.js";
import { seededGames } from "./programs.js";

const GAMES = 3000;

function compare(expected, seen) {
  const { game } = readLink(expected.link);
  const { size } = game;
  const names = (points) => points.map((point) => moveName(size, point));
  const chain = ({ colour, stones }) => ({ colour: stoneName(colour), stones: names(stones) });
  const firstStoneFirst = (chains) =>
    [...chains].sort((one, other) => one.colour - other.colour || one.stones[0] - other.stones[0]);
  const tree = new Tree(game);

  assert.equal(writeLink(game), expected.link);
  assert.equal(writeLink(readRecord(Buffer.from(JSON.stringify(expected.record)))), expected.link);
  assert.equal(tree.present.number, expected.rounds.length);
  for (const round of tree.lineTo(tree.present).slice(1)) {
    const { outcome, repeat, threats } = expected.rounds[round.number - 1];
    const { captures, saved } = round.outcome;
    const steps = captures.flatMap((chains, at) =>
      chains.map((it) => ({ step: ["old", "new"][at], chain: chain(it) })),
    );
    assert.deepEqual(steps, outcome.captures);
    assert.deepEqual(firstStoneFirst(saved).map(chain), outcome.saved);
    const repeated = tree.repeatOf(round);
    assert.deepEqual(repeated ? { round: repeated.round, time: repeated.time } : null, repeat);

    const found = threatsOf(game, tree.history(round), round.board);
    assert.deepEqual(
      found.map((it) => [
        it.repeat,
        it.parts.map(([seat, point]) => `${seat.name},${moveName(size, point)}`).sort(),
      ]),
      threats.map((it) => [it.repeat, it.parts.map(String).sort()]),
    );
    for (const it of found) {
      const earlier = tree.lineTo(round)[it.repeat.round].board;
      assert.deepEqual(resolve(size, round.board, it.moves, game.collision).boards[2], earlier);
    }
    seen.old += captures[0].length;
    seen.new += captures[1].length;
    seen.saved += saved.length;
    seen.repeats += Number(Boolean(repeat));
    seen.threats += found.length;
  }

  const { board } = tree.present;
  const stones = [...board.keys()].filter((point) => board[point]);
  const coloured = stones.map((point) => [
    moveName(size, point),
    coloursOf(board[point]).map(stoneName),
  ]);
  assert.deepEqual(Object.fromEntries(coloured), expected.stones);
  assert.deepEqual(
    chainsOf(size, board).map((it) => [chain(it), names(it.liberties)]),
    expected.chains,
  );
  const { black, white, shared } = countOf(size, without(board, tree.deadIn(tree.present)));
  assert.deepEqual({ teams: { black, white }, shared }, expected.count);
  seen.territory += Number(black.territory + white.territory > 0);
}

test(`${GAMES} seeded games come out as they do in the arbiter`, () => {
  const seen = { old: 0, new: 0, saved: 0, repeats: 0, threats: 0, territory: 0 };
  for (const expected of seededGames(GAMES)) {
    try {
      compare(expected, seen);
    } catch (cause) {
      throw new Error(`seed ${expected.seed}: ${cause.message}`, { cause });
    }
  }
  for (const [kind, count] of Object.entries(seen))
    assert(count > GAMES / 3, `only ${count} of ${kind}`);
});
