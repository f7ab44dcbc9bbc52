import { newGame } from "../src/game.js";
import { moveName } from "../src/points.js";
import { resolve } from "../src/rules.js";

/** Whole numbers below a limit, the same for the same seed. */
export function randomNumbers(seed) {
  return (limit) => Math.floor(((seed = (seed * 48271) % 2147483647) / 2147483647) * limit);
}

/** A record in which every seat plays at random. */
export function randomRecord(side, players, length, seed = 7) {
  const { size, seats, start } = newGame(side, players);
  const [random, rounds] = [randomNumbers(seed), []];
  for (let board = start; rounds.length < length;) {
    const empty = [...board.keys()].filter((point) => !board[point]);
    const moves = new Map(seats.map((seat) => [seat, empty[random(empty.length)]]));
    board = resolve(size, board, moves).boards[2];
    rounds.push(
      Object.fromEntries([...moves].map(([seat, move]) => [seat.name, moveName(size, move)])),
    );
  }
  return {
    version: 1,
    board: { width: side, height: side },
    seats: seats.map((seat) => seat.name),
    rounds,
  };
}

/** Black-red has just taken a ko at C3, and white-red could take it back at B3. */
export const KO = {
  version: 1,
  board: { width: 5, height: 5 },
  seats: ["black-red", "black-green", "white-red", "white-green"],
  setup: {
    A3: ["black", "green"],
    B2: ["black", "green"],
    B4: ["black", "green"],
    B3: ["white", "red"],
    C2: ["white", "green"],
    C4: ["white", "green"],
    D3: ["white", "green"],
  },
  rounds: [{ "black-red": "C3" }],
};
