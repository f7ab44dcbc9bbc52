// The page reads the bot's own records as the bot does, and no other file as a different game.

import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { Desk } from "../src/desk.js";
import { readLink, writeLink } from "../src/link.js";
import { Problem } from "../src/problem.js";
import { readRecord } from "../src/record.js";
import { ROOT, arbiter } from "./programs.js";
import { KO, randomNumbers } from "./records.js";

const json = (changes) => JSON.stringify({ ...KO, ...changes });
const utf16 = Buffer.from(`\ufeff${json({ name: "Été" })}`, "utf16le");

function withFile(content, use) {
  const folder = mkdtempSync(join(tmpdir(), "arbiter-"));
  writeFileSync(join(folder, "record"), content);
  try {
    return use((...args) => arbiter(args, { cwd: folder, stdio: "pipe" }), folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** All that a link can hold of a file, as each of the two reads it. */
function byTheBot(content) {
  return withFile(content, (run, folder) => {
    run("replay", "record", "--html", "page.html");
    return readLink(/"game":"([^"]+)"/.exec(readFileSync(join(folder, "page.html"), "utf8"))[1])
      .game;
  });
}

function byThePage(content) {
  const { game, tree } = new Desk(readRecord(Buffer.from(content)));
  return readLink(writeLink({ ...game, dead: [...tree.deadIn(tree.present)] })).game;
}

const AS_SAVED = {
  "a byte-order mark and Windows line ends": `\ufeff${JSON.stringify(KO, null, 2).replaceAll("\n", "\r\n")}`,
  "UTF-16": utf16,
  "UTF-16, big end first": Buffer.from(utf16).swap16(),
  "a stray byte in a name": Buffer.from(json({ name: "Été" }), "latin1"),
  "a fence": `\`\`\`json\n${json({ name: 'a "quote": and \\' })}\n\`\`\`\n`,
};

test("a record reads the same however it was saved", () => {
  for (const [kind, content] of Object.entries(AS_SAVED))
    expect(byThePage(content), kind).toEqual(byTheBot(content));
});

/** The bot writes a record of each of these. */
const SOURCES = {
  "SGF with a handicap, a pass and a variation":
    "(;GM[1]SZ[9]KM[0.5]PB[Ann \\]]PW[Cy]AB[cc][gg];W[ee];B[](;W[tt];B[aa])(;W[bb]))",
  "SGF with spelt-out keys, on a board that isn't square":
    "junk ( ;SiZe[7:4]AddBlack[aa:bb]\n;White [cc]C[a ; comment )])",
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
  "SGF of a position alone": "(;SZ[9]AB[cg][ee]AW[df]MN[4])",
  "a list of a position alone": "9x9 first_round=4: black white\nsetup black C3 E5\nsetup white D4",
  "a handicap and no move": "(;SZ[19]HA[4])",
};

const imported = () =>
  Object.values(SOURCES).map((source) => withFile(source, (run) => run("import", "record")));

function exported() {
  const turns = "ann> C3\ncy> D4\nann> pass\ncy> pass";
  const games = [
    readFileSync(join(ROOT, "examples/game.txt"), "utf8"),
    "mod: !new 9x9 name=Lobby",
    "mod: !new rules=community",
    "mod: !new 50x30 black @ann white @cy\nann> AZ30\ncy> AA1\nwait 48h",
    "mod: !new community collision=cancel\nann: !join\nbob: !join\ncy: !join\nmod: !start\n" +
      "ann> C3\nbob> C3\ncy> D4\nwait 48h\nbob: !leave\ndee: !join\ndee> C3\nwait 48h",
    "mod: !new 7x5 komi=-2.5 repeats=3 black @ann white @cy\nann> C3\nwait 48h\nmod: !pause 2d",
    `mod: !new 9x9 rules=turns black @ann white @cy\n${turns}`,
    `mod: !new 9x9 rules=classic black @ann white @cy\n${turns}\nann: !dead D4\nann: !accept\ncy: !accept`,
    "mod: !new 13x13 rules=classic handicap=5 black @ann white @cy\ncy> C3\ncy: !resign",
  ];
  return games.map((input) =>
    withFile("", (run, cwd) => {
      arbiter(["local", "--db", "games.db", "--clock", "2027-01-01T00:00:00Z"], { cwd, input });
      return run("export", "1", "--db", "games.db");
    }),
  );
}

test("the page opens each record that the bot writes, and agrees with it", () => {
  for (const record of [...imported(), ...exported()])
    expect(byThePage(record), record).toEqual(byTheBot(record));
});

const ODD_VALUES = [
  null,
  true,
  0,
  1,
  2,
  3,
  -1,
  2.5,
  700,
  "",
  "2",
  " 3",
  "1e1",
  "6,5",
  "Black",
  "white",
  "turns",
  "count",
  "part",
  "a1",
  "A01",
  "C3",
  "pass",
  "Red | Black",
  "tomorrow",
  "5 January 2027",
  [],
  {},
  ["A1"],
];

/** A record as someone might have edited it: one key or value is changed, added or removed. */
function edited(text, random) {
  const record = JSON.parse(text);
  const within = (value) =>
    typeof value === "object" && value ? [value, ...Object.values(value).flatMap(within)] : [];
  record.settings ??= {};
  const places = [
    record,
    record,
    record.settings,
    record.settings,
    record.result ?? record,
    ...within(record).slice(0, 12),
  ];
  const place = places[random(places.length)];
  const extra = {
    [places.indexOf(record)]: ["to_move", "first_round", "deadline"],
    2: ["handicap", "komi", "repeats", "rules"],
  };
  const keys = [...Object.keys(place), ...(extra[places.indexOf(place)] ?? [])];
  const key = keys[random(keys.length)] ?? "0";
  const kind = random(6);
  if (kind === 0) place[key.toUpperCase()] = place[key];
  if (kind < 2) delete place[key];
  else place[key] = ODD_VALUES[random(ODD_VALUES.length)];
  return JSON.stringify(record);
}

test("an edited record is refused, or is the same game as for the bot", () => {
  const [records, random] = [[...imported(), ...exported()], randomNumbers(5)];
  let opened = 0;
  for (let trial = 0; trial < 1500; trial++) {
    const text = edited(records[random(records.length)], random);
    let game;
    try {
      game = byThePage(text);
    } catch (error) {
      if (error instanceof Problem) continue;
      throw error;
    }
    expect(game, text).toEqual(byTheBot(text));
    opened++;
  }
  expect(opened).toBeGreaterThan(300);
});

const CONVERTS = "arbiter replay FILE --html.*arbiter import";
const WRONG = [
  ["", "It is empty"],
  ["<html><script>for (;;) {}</script>", "It is a web page"],
  ["\x89PNG\0\0", "isn't text"],
  ["Dear Ann", "text of some other kind"],
  ["https://www.govariants.com/game/1", "arbiter import"],
  ["(;GM[1];B[aa])", `It is SGF.*${CONVERTS}`],
  ["junk ( ;SiZe[7])", `It is SGF.*${CONVERTS}`],
  ["9x9: black-red white-red\n1. C3 G7", `a list of moves.*${CONVERTS}`],
  [json({}).slice(0, -9), "JSON is wrong or cut off"],
  [json({}).replace('{"black-red"', '{"black-red":"A1","black-red"'), "the same key twice"],
  ['{"name": "a package"}', `It is JSON, but.*“version”.*${CONVERTS}`],
  [json({ version: 4 }), "version 4"],
  [json({ Setup: {} }), `“Setup”.*${CONVERTS}`],
  [json({ board: { width: 51, height: 5 } }), "A board is from 2x2"],
  [json({ seats: ["black-red", "red-black"] }), "“seats”"],
  [json({ setup: { A1: ["red"] } }), "“setup”"],
  [json({ rounds: [{ "black-blue": "A1" }] }), "Round 1: “black-blue” isn't one of its seats"],
  [json({ rounds: [{ "black-red": "I1" }] }), "Round 1: There is no column I"],
  [json({ rounds: [{}, { "black-red": "A3" }] }), "Round 2: A3 already has a stone"],
  [json({ rounds: Array(5001).fill({}) }), "over 5000 rounds"],
];

test("any other file is named, with what converts it", () => {
  for (const [content, message] of WRONG) {
    const open = () => new Desk(readRecord(Buffer.from(content, "latin1")));
    expect(open, content).toThrow(new RegExp(message));
  }
});
