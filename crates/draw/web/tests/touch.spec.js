// A finger on a phone, by the browser's own touch events, which it adjusts as it would a real one's.

import { expect } from "@playwright/test";
import { COLUMNS } from "../src/points.js";
import { test } from "./fixtures.js";
import { randomNumbers } from "./records.js";

test.skip(({ hasTouch }) => !hasTouch, "A mouse is exact.");

async function fingerOn(page) {
  const session = await page.context().newCDPSession(page);
  return async (x, y, radius) => {
    const touchPoints = [{ x, y, radiusX: radius, radiusY: radius }];
    await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  };
}

/** Each point in turn, so that it is next to the one before: along the rows, and then up the columns. */
function snake(side, count) {
  const along = Array.from({ length: count }, (_, at) => {
    const [line, step] = [Math.floor(at / side), at % side];
    return [line % 2 ? side - 1 - step : step, line];
  });
  return [...along, ...along.map(([column, row]) => [side - 1 - row, side - 1 - column])];
}

for (const side of [9, 13, 19, 25]) {
  test(`on ${side}x${side} each touch lands on its own point, beside the last one`, async ({
    page,
    host,
    player,
  }) => {
    await page.goto(host.linkAfter(`mod: !new ${side}x${side} black @ann white @cy`));
    await player.tab("Move");
    const [tap, random] = [await fingerOn(page), randomNumbers(side)];
    const box = await page.getByRole("grid").boundingBox();
    const pitch = box.width / side;
    for (const [column, row] of snake(side, 2 * side)) {
      const radius = [1, 6, 12, 20, 28][random(5)];
      const off = () => (pitch * (random(81) - 40)) / 100;
      const x = box.x + (column + 0.5) * pitch + off();
      const y = box.y + (side - row - 0.5) * pitch + off();
      const name = `${COLUMNS[column]}${row + 1}`;
      await tap(x, y, radius);
      if (side > 9) {
        await player.hears(`${name}? Touch it again`);
        await tap(x, y, radius);
      }
      await player.hears(`You have picked ${name}.`);
    }
  });
}

test("four neighbours, touched twice each, are four stones", async ({ page, host, player }) => {
  await page.goto(host.linkAfter("mod: !new black @ann @bob white @cy @dee"));
  await player.tab("Plan");
  const [tap, names] = [await fingerOn(page), ["F3", "G3", "H3", "J3"]];
  for (const name of names) {
    const centre = await player.centreOf(player.point(name));
    await tap(...centre, 15);
    await tap(...centre, 15);
  }
  for (const name of names) await expect(player.point(name)).toHaveAccessibleName(/planned/);
});

test("the close-up is whole, hides no point, and mends a miss", async ({ page, host, player }) => {
  await page.goto(host.linkAfter("mod: !new black @ann white @cy"));
  await player.tab("Move");
  const tap = await fingerOn(page);
  for (const [scroll, missed, meant] of [
    [0, "A19", "B18"],
    [0, "T1", "T2"],
    [900, "F9", "E10"],
    [900, "K19", "L19"],
  ]) {
    await page.evaluate((to) => scrollTo(0, to), scroll);
    await tap(...(await player.centreOf(player.point(missed))), 20);
    await expect(player.closeUp).toBeInViewport({ ratio: 1 });
    const [closeUp, grid] = await Promise.all(
      [player.closeUp, page.getByRole("grid")].map((it) => it.boundingBox()),
    );
    expect(closeUp.y).toBeGreaterThan(grid.y + grid.height);
    if (missed === "F9") await player.check("close-up");
    await player.doubleTap(player.button(meant));
    await player.hears(`You have picked ${meant}.`);
    await expect(player.closeUp).toBeHidden();
    await player.pause();
  }
});

test("a close-up that is dismissed takes its question with it", async ({ page, host, player }) => {
  await page.goto(host.linkAfter("mod: !new black @ann white @cy"));
  await player.point("K10").tap();
  await player.hears("K10?");
  await page.touchscreen.tap(300, 8);
  await player.hears("Touch a stone for its chains");
});

test("a finger that scrolls from the board plays nothing", async ({ page, host, player }) => {
  await page.goto(host.linkAfter("mod: !new 9x9 black @ann white @cy"));
  const [x, y] = await player.centreOf(player.point("E3"));
  const session = await page.context().newCDPSession(page);
  for (const [type, up] of [
    ["touchStart", 0],
    ["touchMove", 30],
    ["touchMove", 80],
    ["touchEnd"],
  ]) {
    const touchPoints = type === "touchEnd" ? [] : [{ x, y: y - up }];
    await session.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);
  await expect(page.getByRole("gridcell", { name: /planned/ })).toHaveCount(0);
});
