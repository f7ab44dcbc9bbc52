import { expect, test } from "@playwright/test";
import { tryCommand } from "../src/chat.js";
import { Desk } from "../src/desk.js";
import { readRecord } from "../src/record.js";
import { obey } from "../src/typed.js";
import { KO } from "./records.js";

function deskAfter(...lines) {
  const players = { "white-red": { name: "Cy" } };
  const record = {
    ...KO,
    players,
    rounds: [...KO.rounds, { "white-red": "E5" }, { "black-red": "A5" }],
  };
  const desk = new Desk(readRecord(Buffer.from(JSON.stringify(record))));
  for (const line of lines) obey(desk, line);
  return desk;
}

const tried = (desk) => tryCommand(desk.tree, desk.variation, []);

test("try means what it does to the bot", () => {
  expect(tried(deskAfter("!try A1 B1"))).toBe("!try black-red A1 then black-red B1");
  expect(tried(deskAfter("first", "try @cy A1 black-red A1"))).toBe(
    "!try white-red A1 black-red A1",
  );
  expect(tried(deskAfter("try A1", "<@1> try white-green B1 thank you"))).toBe(
    "!try white-green B1",
  );
});

test("a line that fails changes nothing", () => {
  const desk = deskAfter("black-green E1");
  expect(() => obey(desk, "black-red A1 then black-red B1 white-red C3")).toThrow(
    "C3 already has a stone",
  );
  expect(() => obey(desk, "try A1 C3")).toThrow("C3 already has a stone");
  expect(() => obey(desk, "game 1 round 4 move D5")).toThrow("Type game alone");
  expect([tried(desk), desk.tree.ends()]).toEqual(["!try black-green E1", []]);
});

test("a variation hides none of the game's rounds", () => {
  const desk = deskAfter("round 1", "black-red A1 then", "round 3");
  expect(desk.round).toBe(desk.tree.present);
  const other = deskAfter("round 1", "black-red A1 then");
  expect(obey(other, "back").at(-1)).toBe("Next leads into your variation.");
  other.open("rounds");
  expect(obey(other, "next")[0]).toBe("Round 2.");
});
