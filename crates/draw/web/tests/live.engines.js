// The live board, in the browsers that aren't Chromium.

import { expect } from "@playwright/test";
import { test as base } from "./livetable.js";
import { Browser } from "./webdriver.js";

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  engine: ({}, use, { project }) => Browser.lend(project.name, use),
});

test("signs in, moves, and follows the game through a restart", async ({ table, engine }) => {
  await table.begin("9x9 black @ann white @cy");
  await engine.open(await table.linkFor("ann"));
  await engine.hears("sign in to move by touch");
  await engine.tap("#sign-in");
  await engine.hears("You are signed in as ann.");
  await engine.touch("C3");
  await engine.hears("Your move is C3.");
  await engine.picture("live");
  await table.kill();
  await engine.touch("D4");
  await engine.hears("nothing was sent");
  await table.start();
  expect((await table.say("wait 48h", "· round 1")).text).toContain("C3");
  await expect.poll(() => engine.text("standing"), { timeout: 30_000 }).toContain("Round 2");
});
