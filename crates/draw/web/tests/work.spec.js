// No slip, link, reload or second tab loses a variation.

import { expect } from "@playwright/test";
import { exampleUpTo, test } from "./fixtures.js";

test.beforeEach(async ({ page, host }) => {
  await page.goto(host.linkAfter(exampleUpTo("# Round 5")));
});

test("a double tap deletes one variation, which can be brought back", async ({ page, player }) => {
  for (const point of ["A1", "A9", "J1"]) await player.type(`try ${point} then H8`);
  const before = await player.variations();
  await player.doubleTap(player.button("Delete variation 1"));
  await player.check("deleted");
  await player.pause();
  expect(await player.variations()).toHaveLength(2);
  await page.reload();
  await player.press("Bring back");
  await player.sees("H8", "black-red, just played");
  await player.pause();
  const unnumbered = (labels) => labels.map((it) => it.slice(3)).sort();
  expect(unnumbered(await player.variations())).toEqual(unnumbered(before));
});

test("taking a round back keeps the other stones, and can be undone", async ({ player }) => {
  await player.touch("A1");
  await player.press("Resolve round");
  await player.press("Previous round");
  await player.touch("J1", "J9");
  await player.press("Next round");
  await player.press("Take back");
  await player.sees("A1", "black-red, planned");
  await player.press("Take back");
  await player.sees("A1", "empty");
  await player.press("Bring back");
  await player.sees("A1", "black-red, planned");
  await player.pause();
  await player.press("Bring back");
  await player.sees("A1", "black-red, just played");
  await player.pause();
  expect(await player.variations()).toEqual(["1. Round 5: J1 J9", "2. Round 5: A1"]);
});

test("every link to a position has all its variations", async ({ page, player, other }) => {
  const rounds = page.url();
  await other.page.goto(rounds);
  await other.type("try J9");
  await other.touch("J8");
  const theirs = await other.copy("Copy link");

  await player.type("try A1");
  await player.type(theirs.slice(0, -9));
  await player.hears("This link is cut off");
  await page.goto(theirs);
  await player.type("try A9");
  await page.goto(rounds);
  await player.hears("Round 4.");
  expect(await player.variations()).toEqual(
    ["A1", "J9", "A9"].map((it, at) => `${at + 1}. Round 5: ${it}`),
  );
  await page.goto(theirs);
  await player.sees("J9", "black-red, just played");
  await player.sees("J8", "black-red, planned");

  await player.type("try B9");
  await page.reload();
  await player.sees("B9", "black-green, just played");
  await page.goto(theirs);
  await player.sees("J9", "black-red, just played");
});

test("two tabs add to the same variations", async ({ page, player }) => {
  const second = await player.inNewTab(page.url());
  await second.type("try A1");
  await player.type("try A9");
  await second.type("try J1");
  await second.page.close();
  await page.reload();
  expect(await player.variations()).toHaveLength(3);
});

test("variations that fork late have labels that differ", async ({ page, player }) => {
  for (const last of ["black-red J1", "black-red J9", "white-red J9"])
    await player.type(`try A1 then A9 then ${last}`);
  const labels = await player.variations();
  expect(labels).toEqual([
    "1. Round 7: J1",
    "2. Round 7: black-red J9",
    "3. Round 7: white-red J9",
  ]);
  await player.press(labels[0]);
  await player.sees("J1", "black-red, just played");
  await expect(page.getByRole("grid")).toBeInViewport({ ratio: 1 });
});

test("it works in a browser that allows no storage", async ({ page, player }) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    }),
  );
  await page.reload();
  await player.type("try A1");
  await player.type(await player.copy("Copy link"));
  await player.type("try A9");
  await page.goBack();
  expect(await player.variations()).toHaveLength(2);
});

test("the next round's link has the variations, and the rest of one that was followed", async ({
  page,
  host,
  player,
}) => {
  await page.goto(host.linkAfter("mod@two: !new 9x9 rules=classic black @gus white @hal\ngus> D4"));
  await player.type("try F6 C6 G3");
  await player.type("try A1");
  await page.goto(host.linkAfter("hal> F6"));
  expect(await player.variations()).toEqual(["1. Move 3: C6, and 1 more move", "2. Move 2: A1"]);
});

test("a variation from before a substitute's lock says so", async ({ page, host, player }) => {
  await player.type("try H5");
  await page.goto(host.linkAfter("fay: !leave\ndee: !sub H5\nann: !page"));
  await player.press((await player.variations())[0]);
  await player.hears("It leaves out white-blue H5, which a substitute has locked since.");
  await player.press("Copy try command");
  await player.hears("The bot's try would add a locked move");
});

test("a variation that was deleted in another tab stays deleted", async ({ page, player }) => {
  await player.type("try H8");
  const second = await player.inNewTab(page.url());
  await second.variations();
  await second.press("Delete variation 1");
  await player.hears("Another tab has changed your work.");
  await player.tab("Rounds");
  await page.reload();
  expect(await player.variations()).toEqual([]);
});

test("a double tap places one stone, passes once and resolves once", async ({ player }) => {
  await player.doubleTap(player.point("H8"));
  await player.doubleTap(player.button("Pass"));
  await player.doubleTap(player.button("Resolve round"));
  await player.hears("Variation, round 5. Black-red H8 and black-green pass.");
});
