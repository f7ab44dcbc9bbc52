import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { Desk } from "../src/desk.js";
import { readLink } from "../src/link.js";
import { readRecord } from "../src/record.js";
import { arbiter } from "./programs.js";
import { KO } from "./records.js";

const json = (changes) => JSON.stringify({ ...KO, ...changes });
const utf16 = Buffer.from(`\ufeff${json({ name: "Été" })}`, "utf16le");

const READABLE = {
  "a byte-order mark and Windows line ends": `\ufeff${JSON.stringify(KO, null, 2).replaceAll("\n", "\r\n")}`,
  "UTF-16": utf16,
  "UTF-16, big end first": Buffer.from(utf16).swap16(),
  "a stray byte in a name": Buffer.from(json({ name: "Été" }), "latin1"),
  "other spellings": json({
    board: { width: "5", height: 5 },
    rounds: [{ "Red | Black": " c3", "white-red": null }],
  }),
  "SGF with a handicap, a pass and a variation":
    "(;GM[1]SZ[9]KM[0.5]PB[Ann \\]]PW[Cy]AB[cc][gg];W[ee];B[](;W[tt];B[aa])(;W[bb]))",
  "SGF with spelt-out keys, on a board that isn't square":
    "junk ( ;SiZe[7:4]AddBlack[aa:bb]\n;White [cc]C[a ; comment )])",
  "SGF that sets up stones in mid-game": "(;SZ[5];B[aa];W[bb];AE[aa]AW[cc:dd];B[aa];AB[ee])",
  "SGF in Shift JIS": Buffer.concat([
    Buffer.from("(;CA[Shift_JIS]PB["),
    Buffer.from([0x95, 0x5c]),
    Buffer.from("];B[dd])"),
  ]),
};

for (const [kind, content] of Object.entries(READABLE)) {
  test(`the page reads what the arbiter does from ${kind}`, () => {
    const folder = mkdtempSync(join(tmpdir(), "arbiter-"));
    writeFileSync(join(folder, "record"), content);
    arbiter(["replay", "record", "--html", "page.html"], { cwd: folder });
    const [, fragment] = /"game":"([^"]+)"/.exec(readFileSync(join(folder, "page.html"), "utf8"));
    rmSync(folder, { recursive: true });
    const [written, read] = [readLink(fragment).game, readRecord(Buffer.from(content))].map(
      (game) => {
        const { tree } = new Desk(game);
        const boards = tree.lineTo(tree.present).map((round) => round.board);
        return { boards, about: [game.name, game.players, game.komi, game.takesTurns] };
      },
    );
    expect(read).toEqual(written);
    expect(read.boards.length).toBeGreaterThan(1);
  });
}

const WRONG = [
  ["", /neither a JSON record nor SGF/],
  ["<html><script>for (;;) {}</script>", /neither/],
  ["\x89PNG\0\0", /isn't text/],
  [json({}).slice(0, -9), /JSON is wrong or cut off/],
  ['{"name": "a package"}', /needs "version": 1/],
  [json({ version: 2 }), /version 2/],
  [json({ board: { width: 26, height: 5 } }), /In its board: A board is from 2x2/],
  [json({ seats: ["black-red", "red-black"] }), /black-red is listed twice/],
  [json({ seats: [{}] }), /In its seats: “{}” isn't a seat/],
  [json({ seats: [] }), /needs a list of "seats"/],
  [json({ setup: { A1: ["red"] } }), /In its setup: A1 needs .* black or white/],
  [json({ setup: { A1: ["black", "mauve"] } }), /“mauve” isn't a colour/],
  [json({ rounds: {} }), /needs a list of "rounds"/],
  [json({ rounds: [{}, []] }), /Round 2: A round is written like/],
  [json({ rounds: [{ "black-blue": "A1" }] }), /Round 1: black-blue is not in/],
  [json({ rounds: [{ "black-red": "I1" }] }), /Round 1: black-red: There is no column I/],
  [json({ rounds: [{ "black-red": "A6" }] }), /“A6” is off the 5x5 board/],
  [json({ rounds: [{}, { "black-red": "A3" }] }), /Round 2: A3 already has a stone/],
  [json({ rounds: Array(5001).fill({}) }), /over 5000 rounds/],
  ["(;GM[1];B[aa", /SGF is cut short/],
  ["(;GM[3])", /other than Go/],
  ["(;SZ[9];B[aa];W[zz])", /Move 2: “zz” is not a point of the 9x9 board/],
];

test("a wrong record gets a message that names the cause", () => {
  for (const [content, message] of WRONG) {
    expect(() => new Desk(readRecord(Buffer.from(content, "latin1"))), content).toThrow(message);
  }
});
