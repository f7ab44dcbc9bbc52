// The board and the controls of the job in hand are on the screen together.

import { expect } from "@playwright/test";
import { test } from "./fixtures.js";
import { randomRecord } from "./records.js";

const NAMES = [..."abcdefghijklmnopqrst"].map((last) => `Bartholomew_Wm${last}`);

/** A game on 19x19 whose last round has captures. */
function linkWith(host, seats) {
  const [black, white] = [0, 1].map((team) =>
    NAMES.slice((team * seats) / 2, ((team + 1) * seats) / 2)
      .map((name) => `@${name}`)
      .join(" "),
  );
  return host.linkFrom(randomRecord(19, seats, 300 / seats), `black ${black} white ${white}`);
}

/** Goes through each job, and calls `see` with the controls that it needs. */
async function doEachJob({ page }, player, see) {
  const buttons = (...names) => names.map(player.button);
  const look = [page.getByLabel("Colours to show"), ...buttons("Atari", "Repeats")];
  const names = await page
    .getByRole("gridcell")
    .evaluateAll((all) => all.map((it) => it.ariaLabel));
  const [empty, other] = names.filter((it) => it.endsWith(", empty")).map((it) => it.split(",")[0]);
  const stone = names.find((it) => !it.includes("empty")).split(",")[0];

  await see("rounds", [page.getByRole("slider"), ...buttons("Step 2", "Copy link"), ...look]);
  await player.touch(empty);
  const seats = await page.getByRole("radio").all();
  await see("plan", [...buttons("Resolve round", "Pass", "Take back"), ...seats]);
  await player.press("Resolve round");
  await player.press("Previous round");
  await player.type(`${other} then`);
  await player.variations();
  await see("variations", buttons("Delete variation 1", "Delete variation 2", "Back to the game"));
  await player.press("Atari");
  await see("look", look);
  await player.press("Atari");
  await player.copy("Copy try command");
  await see("share", [...buttons("Copy link"), page.getByLabel("For the thread")]);
  await player.press("Back to the game");
  await player.pause();
  await player.tab("Count");
  await player.touch(stone);
  await see("count", buttons("Copy dead command", "Clear marks"));
  await player.tab("Move");
  await player.touch(empty);
  await see("move", [page.getByRole("link"), page.getByText(/^game 1 round/), ...buttons("Copy")]);
}

const SCREENS = { upright: { width: 360, height: 640 }, sideways: { width: 640, height: 360 } };

for (const [held, screen] of Object.entries(SCREENS)) {
  for (const seats of [6, 20]) {
    test(`${seats} seats, ${held}: each job fits the screen`, async ({
      page,
      host,
      player,
      hasTouch,
    }) => {
      test.skip(!hasTouch, "A desktop has room to spare.");
      await page.setViewportSize(screen);
      await page.goto(linkWith(host, seats));
      await doEachJob({ page }, player, async (job, controls) => {
        await page.evaluate(() => scrollTo(0, 0));
        await player.check(`${held}-${seats}-${job}`);
        for (const it of [page.getByRole("grid"), player.status, ...controls])
          await expect(it, job).toBeInViewport({ ratio: 0.99 });
        await page.evaluate(() => scrollTo(0, 300));
        await expect(page.getByRole("grid"), job).toBeInViewport({ ratio: 0.99 });
      });
    });
  }
}

test("an old link's board is as large as a new one's", async ({ page, host, player }) => {
  const widthAfter = async (channel) => {
    await page.goto("about:blank");
    await page.goto(host.linkAfter(`mod@${channel}: !new 9x9 black @ann white @cy`));
    await player.sees("A1", "empty");
    return (await page.getByRole("grid").boundingBox()).width;
  };
  host.start = "2020-01-01T00:00:00Z";
  const old = await widthAfter("old");
  await expect(page.getByRole("banner")).toContainText("Round 1's deadline has passed.");
  host.start = "2100-01-01T00:00:00Z";
  expect(await widthAfter("new")).toBe(old);
  await expect(page.getByRole("banner")).toContainText("Round 1 is open until 3 Jan 2100");
});

test("at 200% every control can be reached and read", async ({ page, host, player, hasTouch }) => {
  await page.setViewportSize(hasTouch ? { width: 180, height: 320 } : { width: 640, height: 400 });
  await page.goto(linkWith(host, 6));
  await player.type("stones");
  await doEachJob({ page }, player, async (job, controls) => {
    await player.check(`zoomed-${job}`, { fullPage: true });
    for (const control of controls) {
      await control.click({ trial: true });
      expect((await control.boundingBox()).width, job).toBeGreaterThanOrEqual(28);
      const isCut = (it) => it.tagName !== "INPUT" && it.scrollWidth > it.clientWidth + 1;
      expect(await control.evaluate(isCut), job).toBe(false);
    }
  });
  await player.tab("Count");
  await expect(page.getByRole("cell").first()).toHaveCSS("font-size", "14.4px");
});

test("with large text nothing is pinned over the controls", async ({
  page,
  host,
  player,
  hasTouch,
}) => {
  test.skip(!hasTouch, "A desktop has room to spare.");
  await page.goto(linkWith(host, 6));
  await page.evaluate(() => {
    document.documentElement.style.fontSize = "200%";
    dispatchEvent(new Event("resize"));
  });
  await doEachJob({ page }, player, async (job, controls) => {
    await player.check(`large-${job}`, { fullPage: true });
    for (const control of controls) await control.click({ trial: true });
  });
});

test("each player's name can be read whole", async ({ page, host }) => {
  await page.goto(linkWith(host, 6));
  for (const name of NAMES.slice(0, 6)) {
    const shown = page.locator("#roster").getByText(name);
    expect(await shown.evaluate((it) => it.scrollWidth <= it.clientWidth)).toBe(true);
    expect((await shown.boundingBox()).height).toBeLessThan(20);
  }
});

test("narrow and tiny boards fit the screen", async ({ page, host, player }) => {
  const seats = ["black-red", "white-red"];
  for (const [width, height] of [
    [25, 2],
    [2, 25],
    [2, 2],
  ]) {
    const record = { version: 1, board: { width, height }, seats, rounds: [{ "black-red": "B2" }] };
    host.run("replay", host.write("record.json", record), "--html", `${width}${height}.html`);
    await page.goto(`file://${host.path(`${width}${height}.html`)}`);
    await player.tab("Plan");
    await expect(page.getByRole("gridcell")).toHaveCount(width * height);
    await expect(page.getByRole("grid")).toBeInViewport({ ratio: 1 });
    await player.check(`${width}x${height}`);
  }
});
