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
  "keys and values in capitals": json({ settings: { Komi: "6.5" } }).toUpperCase(),
  "a later first round": json({ version: 2, first_round: 41 }),
  "a turn-based game": json({ settings: { rules: "Turns" } }),
  "Fox's komi in stones": "(;SZ[19]KM[375]RU[Chinese]AP[GNU Go:3.8]AP[foxwq];B[pd];W[dp])",
  "Fox's handicap as moves": "(;KM[50]HA[0]AP[foxwq];B[pd];B[dp];B[pp];W[dd])",
  "a komi in words, with no first semicolon": "(SZ[9]KO[６目半];B[cc](;W[gg])(;W[ee]))",
  "a komi in stones": "(;KM[3又3/4子];B[cc])",
  "each handicap with no stones": "(;SZ[13]HA[7]KM[0.5]AB[];W[ee])",
  "the side to move": "(;SZ[9]AB[cc]AW[gg];B[aa]MN[8];PL[B])",
  "a comment with a bracket": "(;SZ[9];B[ee]C[(ann [3k]) played well];W[cc];B[gg])",
  "dead stones": "(;SZ[3];B[ba];W[aa];B[bb];W[];B[bc];W[];B[]TB[aa:ac][ca:cc]TW[])",
  "a list":
    "9x9: black-blue black-green white-blue white-green\n1. C6 G3 C6 G5\n2. D4 pass - F6 (a miss)",
  "a list with dashes":
    "9x9: black-red white-blue\nRound 1 - C3 G7\nRound 2\n- Black/Red - D4\nWhite\\Blue -\n3. - F6",
  "a list with bullets": "9x9: black-red white-blue\n- C3 G7\n- D4 -\n- F6",
  "a list as a table":
    "9 x 9\r\n| Round | Red | Black | White/Red |\r\n|--|---|--|\r\n| 1 | **c3** | – |\r\n| 2 | D-4 | Passed |",
  "a list with names and a position":
    "5x5 komi 6,5: black red, white red\nsetup black-white-red A1 B1 white-red E5\nRound 7:\nwhite-red: C3\nR8: black-red C4",
  "a list of turns": "9x9: black-red white-red black-blue white-blue\n1. C3\n2. G7\n3. C7",
  "a list of ordinary Go": "9x9 handicap=3: white black 1) E5 E4 2) D5",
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
        const { name, players, komi, takesTurns, bansRepeats, first } = game;
        const [next, dead] = [tree.toMove(tree.present).name, tree.deadIn(tree.present)];
        return { boards, name, players, komi, takesTurns, bansRepeats, first, next, dead };
      },
    );
    expect(read).toEqual(written);
    expect(read.boards.length).toBeGreaterThan(1);
  });
}

const WRONG = [
  ["", /neither a JSON record, SGF nor/],
  ["<html><script>for (;;) {}</script>", /neither/],
  ["\x89PNG\0\0", /isn't text/],
  [json({}).slice(0, -9), /JSON is wrong or cut off/],
  ['{"name": "a package"}', /needs "version": 1/],
  [json({ version: 3 }), /version 3/],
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
  ["(;B[aa]C[:]) ok];W[bb])", /stray bracket/],
  ["(;KM[some];B[aa])", /komi, “some”, can't be read/],
  ["(;HA[3];B[aa];W[bb])", /handicap, “3”, doesn't fit/],
  ["9x9: black-red white-red\n1. C3 G7\n\n2. C3 A1", /Line 4: C3 already has a stone/],
  ["9x9: black-red white-red\n1. C3 G7\n3. C4 A1", /Line 3: It is numbered 3, and 2 comes/],
  ["9x9: black-red white-red\n1. C3 G7\n2. C4", /Line 3: Each seat needs a move/],
  ["9x9: black white\n1. C3 D4\n2. E5\n3. F6 G7", /Line 4: It is the turn of white/],
  ["9x9 repeats=9999: black-red white-red\n1. C3 G7", /repeats must be a number from 2 to 100/],
  ["9x9 first_round=9999: black-red white-red", /first_round must be a number from 1 to 5000/],
  ["(;GM[3])", /other than Go/],
  ["(;SZ[9];B[aa];W[zz])", /Move 2: “zz” is not a point of the 9x9 board/],
];

test("a wrong record gets a message that names the cause", () => {
  for (const [content, message] of WRONG) {
    expect(() => new Desk(readRecord(Buffer.from(content, "latin1"))), content).toThrow(message);
  }
});

test("a game of turns allows suicide, and bans a repeat only with the same seat to move", () => {
  const heading =
    "5x5 rules=turns: black-red white-red black-blue white-blue\nsetup white-red A2 B1";
  const { tree, game } = new Desk(readRecord(Buffer.from(`${heading}\n1. pass pass A1`)));
  expect(tree.present.key).toBe(tree.root.key);
  expect(tree.toMove(tree.present).name).toBe("white-blue");
  // Either black stone at A1 leaves the board as it is.
  expect(() => tree.check(tree.present.parent, game.seats[2], 0)).not.toThrow();
  expect(() => tree.check(tree.present, game.seats[2], 0)).toThrow(/repeats .* move 0/);
});

test("a record of a position alone gives the turn by its move's number", () => {
  for (const content of [
    "(;SZ[9]AB[cg][ee]AW[df]MN[4])",
    "9x9 first_round=4: black white\nsetup black C3 E5\nsetup white D4",
  ]) {
    const { tree } = new Desk(readRecord(Buffer.from(content)));
    expect(tree.toMove(tree.present).name, content).toBe("white");
  }
});
