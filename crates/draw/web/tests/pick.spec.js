// The secret move stays guarded through reloads, Back and other tabs.

import { expect } from "@playwright/test";
import { exampleUpTo, test } from "./fixtures.js";

const WARNING = "This variation has the";

test.beforeEach(async ({ page, host }) => {
  await page.goto(host.linkAfter(exampleUpTo("# Round 5")));
});

test("Back doesn't bring back an earlier pick", async ({ page, player, other }) => {
  await other.page.goto(page.url());
  await other.type("try A1");
  const theirs = await other.copy("Copy link");
  await player.type("move H8");
  await player.type(theirs);
  await player.type("move C6");
  await page.goBack();
  await expect(player.panel).toContainText("your pick is C6");
  await player.type("try C6");
  await player.press("Copy link");
  await player.hears(WARNING);
});

test("a refusal clears a copied move, also after a reload", async ({ page, player }) => {
  await player.type("move H8");
  for (const button of ["Copy try command", "Copy link"]) {
    await player.tab("Move");
    await player.copy("Copy");
    await page.reload();
    await player.type("try H8");
    await player.press(button);
    await player.hears(WARNING);
    await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe("");
  }
});

test("another tab warns of the pick, and shares only if asked again", async ({ page, player }) => {
  const early = await player.inNewTab(page.url());
  await page.bringToFront();
  await player.type("move H8");
  for (const tab of [early, await player.inNewTab(page.url())]) {
    await tab.page.bringToFront();
    await tab.type("try H8");
    await tab.doubleTap(await tab.reach(tab.button("Copy try command")));
    await tab.hears(WARNING);
    await tab.check("warning");
    expect(await tab.copy("Share anyway")).toBe("@arbiter try black-red H8");
  }
});

test("a pass, or another seat's stone on the point, can be shared", async ({ page, player }) => {
  await player.type("move pass");
  await player.type("try black-red pass white-red A1");
  expect(await player.copy("Copy try command")).toContain("black-red pass");

  await player.type("move H8");
  await page.getByLabel("My seat").selectOption({ index: 2 });
  await page.reload();
  await player.type("try white-red H8");
  expect(await player.copy("Copy try command")).toContain("white-red H8");
  await player.type("try H8");
  await player.hears("Black-green H8");
  await player.type("copy link");
  await player.hears("This variation has the move that you picked.");
  await player.type("anyway");
  await player.hears("Copied a link");
});

test("a move that was copied stays guarded after a stray touch", async ({ player }) => {
  await player.type("move H8");
  await player.copy("Copy");
  await player.touch("H7");
  await player.type("try H8");
  await player.press("Copy try command");
  await player.hears(WARNING);
});

test("an older link guards the pick too", async ({ page, host, player }) => {
  const older = page.url();
  await page.goto(host.linkAfter("ann> A1\nwait 48h"));
  await player.type("move H8");
  await page.goto(older);
  await player.type("try A1 then H8");
  await player.press("Copy link");
  await player.hears(WARNING);
});
