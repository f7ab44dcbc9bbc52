import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { checksum } from "../src/bits.js";
import { linkTo } from "../src/chat.js";
import { Desk } from "../src/desk.js";
import { readLink, writeLink } from "../src/link.js";
import { Problem } from "../src/problem.js";
import { readRecord } from "../src/record.js";
import { sceneOf } from "../src/scene.js";
import { obey } from "../src/typed.js";
import { repeatLines, standing, stoneLines, titleOf } from "../src/words.js";
import { KO, randomNumbers, randomRecord } from "./records.js";

const deskOf = (record) => new Desk(readRecord(Buffer.from(JSON.stringify(record))));

function follow(link) {
  const { game, variation } = readLink(link.split("#").at(-1));
  const desk = new Desk(game);
  if (variation) desk.goTo(desk.tree.graft(variation));
  return desk;
}

/** All that a link means, in words that don't depend on the clock or the language. */
function meaning(link) {
  const { game, tree, round } = follow(link);
  const { players, name, platform, komi, stage, ending, winner, deadline, first, stopsAt } = game;
  return {
    about: {
      title: titleOf(game),
      players,
      name,
      platform,
      komi,
      stage,
      ending,
      winner,
      deadline,
      first,
      stopsAt,
    },
    round: round.number,
    stones: stoneLines(game.size, round.board, [...round.board.keys()]),
    draft: [...tree.planAfter(round)].map(([seat, move]) => [seat.name, move]),
    dead: [...tree.deadIn(round)],
    repeats: tree.threats(round).map((threat) => threat.repeat),
  };
}

test("every released link still opens, and means the same", () => {
  const released = ["links-1.jsonl", "links-2.jsonl"].flatMap((file) =>
    readFileSync(new URL(file, import.meta.url), "utf8")
      .trim()
      .split("\n"),
  );
  expect(released.length).toBeGreaterThan(5);
  for (const { link, means } of released.map((line) => JSON.parse(line)))
    expect(meaning(link)).toEqual(means);
});

test("a link that is cut off anywhere says so", () => {
  const link = writeLink(deskOf(KO).game);
  for (let end = 1; end < link.length; end++)
    expect(() => readLink(link.slice(0, end))).toThrow(/cut off/);
});

test("a link with any letter changed is damaged, but punctuation after it does no harm", () => {
  const link = writeLink(deskOf(KO).game);
  for (let at = 2; at < link.length; at++) {
    const changed = link.slice(0, at) + (link[at] === "0" ? "1" : "0") + link.slice(at + 1);
    expect(() => readLink(changed)).toThrow(link[at] === "." ? /cut off/ : /damaged/);
  }
  for (const after of [".", ")", ">),", "%22"])
    expect(writeLink(readLink(link + after).game)).toBe(link);
  expect(() => readLink(link.replace("1.", "3."))).toThrow(/newer arbiter/);
  expect(() => readLink("top")).toThrow(/no game/);
});

test("a forged link opens or gets a message, and never breaks the page", () => {
  const desk = deskOf({ ...KO, game: 3, state: "playing" });
  obey(desk, "white-red B3 then black-green E5");
  const random = randomNumbers(1);
  const letters = linkTo(desk.tree, desk.variation, "").split(".")[1];
  let opened = 0;
  for (let trial = 0; trial < 20_000; trial++) {
    const forged = [...letters];
    for (let changes = 1 + random(3); changes--;)
      forged[random(forged.length)] = "ABQgw0-_"[random(8)];
    try {
      const other = follow(`1.${forged.join("")}.${checksum(forged.join(""))}`);
      other.showsRepeats = other.showsAtari = true;
      sceneOf(other);
      standing(other.tree, 0);
      linkTo(other.tree, other.variation, "");
      opened++;
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
    }
  }
  expect(opened).toBeGreaterThan(1000);
});

test("a variation's link fits a Discord message, with as many rounds as that allows", () => {
  const desk = deskOf(randomRecord(19, 6, 300));
  obey(desk, "pass");
  obey(desk, "resolve");
  const link = linkTo(desk.tree, desk.variation, "https://example.com/board.html");
  expect(link.length).toBeGreaterThan(1780);
  expect(link.length).toBeLessThanOrEqual(1800);
  const other = follow(link);
  expect([other.round.number, other.round.board]).toEqual([301, desk.round.board]);
  expect(other.tree.present.number).toBe(300);
});

test("a link to an early round of a long game says that it is only a part", () => {
  const desk = deskOf({ ...randomRecord(19, 6, 300), game: 3, state: "playing" });
  obey(desk, "round 20");
  const other = follow(linkTo(desk.tree, desk.variation, ""));
  expect([other.round.number, other.round.board]).toEqual([20, desk.round.board]);
  expect(() => obey(other, "move pass")).toThrow(/leaves out the latest rounds/);
});

test("a link knows the repeats of positions from before its first round", () => {
  const desk = deskOf({ ...KO, rounds: [...KO.rounds, ...Array(900).fill({})] });
  const other = follow(linkTo(desk.tree, desk.variation, ""));
  expect(other.game.first).toBeGreaterThan(1);
  expect(repeatLines(other.tree, other.round)[0]).toBe(
    "White-red B3 would repeat the starting position, if the rest passed.",
  );
  obey(other, "try pass");
  expect(other.tree.repeatOf(other.round)).toMatchObject({ round: 1, time: 902 });
});
