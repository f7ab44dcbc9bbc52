// The real programs, as `cargo build --bins --examples` leaves them.

import { execFileSync } from "node:child_process";
import { join, resolve } from "node:path";

export const ROOT = resolve(import.meta.dirname, "../../../..");
const BUILT = join(process.env.CARGO_TARGET_DIR ?? join(ROOT, "target"), "debug");
export const ARBITER = join(BUILT, "arbiter");

/** No token of the person who runs the tests may reach the program. */
export const ENV = { PATH: process.env.PATH };

export function arbiter(args, options) {
  return execFileSync(ARBITER, args, {
    encoding: "utf8",
    env: ENV,
    maxBuffer: 1 << 28,
    ...options,
  });
}

export function seededGames(count) {
  const program = join(BUILT, "examples/page_games");
  const lines = execFileSync(program, [`${count}`], { encoding: "utf8", maxBuffer: 1 << 28 });
  return lines
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}
