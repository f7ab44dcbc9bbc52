// The main jobs, in the browsers that aren't Chromium.

import { expect } from "@playwright/test";
import { exampleUpTo, test as base } from "./fixtures.js";
import { KO } from "./records.js";
import { Browser, KEYS } from "./webdriver.js";

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  engine: ({}, use, { project }) => Browser.lend(project.name, use),
});

/** By pasting, as a page may not read the clipboard. */
async function clipboard(engine) {
  await engine.tap("#typed");
  await engine.press(`${KEYS.control}a`, `${KEYS.control}v`);
  return engine.run(() => document.getElementById("typed").value);
}

test("replays, plans and shares, and keeps the work", async ({ host, engine }) => {
  const link = host.linkAfter(exampleUpTo("# Round 5"));
  await engine.open(link);
  await engine.hears("Round 4. 1 stone captured.");
  await engine.picture("round");
  await engine.tap("#back");
  await engine.touch("E5");
  await engine.hears("E5 is black-white-blue. Liberties: black 7, white 7, blue 1.");
  await engine.picture("chains");
  await engine.press(KEYS.left, KEYS.enter);
  await engine.hears("The whole board is shown.");
  await engine.tap("#last");
  await engine.hears("Round 4.");
  await engine.touch("B7", "B6");
  await engine.picture("planning");
  await engine.tap("#resolve");
  await engine.hears("Variation, round 5. Black-red B7 and black-green B6.");
  await engine.post("refresh");
  await engine.hears("Variation, round 5.");
  await engine.tap("#drawer-share");
  await engine.tap("#copy-try");
  expect(await clipboard(engine)).toBe("@arbiter try black-red B7 black-green B6");

  await engine.tap("#copy-link");
  const shared = await engine.run(() => document.getElementById("copied-text").value);
  await engine.open(link);
  expect(await engine.run(() => Object.values(localStorage).join())).toContain("variations");
  await engine.run(() => localStorage.clear());
  await engine.open(shared);
  await engine.hears("Black-red B7 and black-green B6.");
});

test("picks each of four neighbours on 19x19, and the bot takes the line", async ({
  host,
  engine,
}) => {
  await engine.open(host.linkAfter("mod: !new black @ann white @cy"));
  await engine.tap("#tab-move");
  for (const point of ["F3", "G3", "H3", "J3"]) {
    await engine.touch(point);
    await engine.hears(`You have picked ${point}.`);
  }
  await engine.picture("picked");
  await engine.tap("#copy-move");
  expect(host.say(`ann> ${await clipboard(engine)}`)[0].text).toContain("is J3");
});

test("counts as the bot does", async ({ host, engine }) => {
  await engine.open(host.linkAfter(`${exampleUpTo("# The players agree")}\nann: !dead B2`));
  await engine.touch("H5");
  await engine.hears("Black has 41 and White has 40.");
  await engine.picture("count");
  await engine.tap("#copy-dead");
  expect(host.say(`bob: ${await clipboard(engine)}`)[0].text).toMatch(/Black: 41,.*White: 40,/s);
});

test("opens a record, and Back leads to the link's game", async ({ host, engine }) => {
  await engine.open(host.linkAfter(exampleUpTo("# Round 5")));
  await engine.tap("#opening summary");
  const [chooser] = Object.values(
    await engine.post("element", { using: "css selector", value: "#file" }),
  );
  await engine.post(`element/${chooser}/value`, {
    text: host.write("ko.json", { ...KO, game: 55 }),
  });
  await expect.poll(() => engine.text("title")).toBe("Game 55");
  await engine.type("repeats");
  await engine.hears("White-red B3 would repeat the starting position");
  await engine.post("back");
  await expect.poll(() => engine.text("title")).toBe("Game 1");
});
