// By keyboard alone, and by a finger on a small screen.

import { expect } from "@playwright/test";
import { exampleUpTo, test } from "./fixtures.js";
import { randomNumbers, randomRecord } from "./records.js";

test("every job can be done by keyboard, and every change is spoken", async ({
  page,
  host,
  player,
}) => {
  await page.goto(host.linkAfter(exampleUpTo("# Round 5")));
  const keys = async (...names) => {
    for (const name of names) await page.keyboard.press(name);
  };
  const says = async (line, answer) => {
    await page.keyboard.type(`${line}\n`);
    await player.hears(answer);
  };
  await keys("Tab");
  await expect(player.point("E5")).toBeFocused();
  await keys("ArrowLeft", "ArrowDown", "Enter");
  await player.hears("D4 is black-red. Liberties: black 11, red 9.");
  await keys("Escape", "Home", "Shift+ArrowUp", "Space");
  await player.hears("Black-red A7. Next is black-green, or resolve.");
  await player.check("keyboard");
  await keys("PageUp");
  await player.hears("Round 3. Black-red E4, black-green D7");

  await says("next", "Step 1: the old blue chain at E5 had no liberty");
  await says("step", "stones land at once");
  await says("white-red b6 c6", "White-green C6.");
  await says("plan", "Planned: black-red A7, white-red B6 and white-green C6.");
  await says("column a", "Column A: empty. Planned: black-red A7.");
  await says("what a7", "A7 is empty. Planned: black-red A7.");
  await says("undo", "Took back white-green C6.");
  await says("resolve", "Variation, round 5. Black-red A7 and white-red B6.");
  await says("row 6", "Row 6: B6 white-red, D6 black-green, E6 white-green, F6 white-green.");
  await says("column a", "Column A: A7 black-red.");
  await says("stones blue", "Black-blue: B5, E2 and E3. White-blue: C5, E7 and F2.");
  await says("what c5", "The white chain at C5 has 1 liberty: C6.");
  await says("atari", "In atari: the white chain at C5.");
  await says("repeats", "No move would bring back an earlier position.");
  await says("show red", "Only red is shown");
  await says("copy try", "Copied.");
  expect(await player.clipboard()).toBe("@arbiter try black-red A7 white-red B6");
  await says("game", "Round 4.");
  await says("@arbiter try black-red H2 then white-red H3", "Variation, round 6. White-red H3.");
  await says("round 4", "Round 4.");
  await says("dead group f4", "Marked dead: E6, E7, E8 and");
  await says("alive e8", "Marked alive: E8.");
  await says("copy dead", "Paste it in the game's thread, once play has stopped.");
  await says("move i3", "There is no column I");
  await says("castle", "I don't know “castle”. Type help");
  await says("move h5", "You have picked H5.");
  await says("copy move", "Send it to the bot in private");
  await expect.poll(() => player.clipboard()).toBe("game 1 round 5 move H5");
  await says("help", "The list of keys and commands is open");
  await player.check("help");

  await keys("Escape");
  await expect(player.point("A7")).toBeFocused();
  await page.getByRole("tab", { name: "Move" }).focus();
  await keys("ArrowRight");
  await expect(page.getByRole("tab", { name: "Rounds", selected: true })).toBeFocused();
});

test("a finger that lands up to 24 pixels off still hits any point of 19x19", async ({
  page,
  host,
  player,
  hasTouch,
}) => {
  test.skip(!hasTouch, "A mouse needs no close-up.");
  await page.goto(host.linkAfter("mod: !new black @ann white @cy"));
  await player.tab("Move");
  const box = await page.getByRole("grid").boundingBox();
  const random = randomNumbers(3);
  const centre = (column, row) => [
    box.x + ((column + 0.5) * box.width) / 19,
    box.y + ((18.5 - row) * box.height) / 19,
  ];
  for (let point = 0; point < 361; point++) {
    const [column, row] = [Math.floor(point / 19), point % 19];
    const name = `${"ABCDEFGHJKLMNOPQRST"[column]}${row + 1}`;
    const [x, y] = centre(column, row).map((exact) => exact + random(49) - 24);
    // The coordinates around the board take a touch too, but the page beyond them doesn't.
    const within = (at, from, length) => Math.min(Math.max(at, from - 14), from + length + 14);
    await page.touchscreen.tap(within(x, box.x, box.width), within(y, box.y, box.height));
    await player.hears("Touch it again");
    const choice = await page
      .locator(".close-up")
      .getByText(name, { exact: true })
      .locator("..")
      .boundingBox();
    expect(Math.min(choice.width, choice.height)).toBeGreaterThanOrEqual(48);
    await page.touchscreen.tap(choice.x + choice.width / 2, choice.y + choice.height / 2);
    await player.hears(`You have picked ${name}.`);
  }

  await page.touchscreen.tap(...centre(3, 3));
  await player.hears("D4? Touch it again");
  // A picture of the whole page would resize the window, which closes the close-up.
  await player.check("close-up", { fullPage: false });
  await page.touchscreen.tap(...centre(3, 3));
  await player.hears("You have picked D4.");
});

test("crowded, narrow and tiny boards fit the screen", async ({ page, host, player }) => {
  const crowded = randomRecord(19, 20, 40);
  const narrow = {
    version: 1,
    board: { width: 25, height: 2 },
    seats: ["black-red", "white-red"],
    rounds: [{ "black-red": "Z2" }],
  };
  const tiny = { ...narrow, board: { width: 2, height: 2 }, rounds: [{ "black-red": "A1" }] };
  for (const [name, record] of Object.entries({ crowded, narrow, tiny })) {
    host.run("replay", host.write("record.json", record), "--html", `${name}.html`);
    await page.goto(`file://${host.path(`${name}.html`)}`);
    await player.tab("Plan");
    await expect(page.getByRole("gridcell")).toHaveCount(record.board.width * record.board.height);
    await expect(page.getByRole("grid")).toBeInViewport({ ratio: name === "crowded" ? 0.5 : 1 });
    await player.check(name);
  }
});

test("large text and a phone on its side leave everything in reach", async ({
  page,
  host,
  player,
  hasTouch,
}) => {
  test.skip(!hasTouch, "A desktop has room to spare.");
  await page.goto(host.linkAfter(exampleUpTo("# Round 5")));
  await page.setViewportSize({ width: 740, height: 360 });
  await page.evaluate(() => scrollTo(0, 50));
  for (const role of ["grid", "slider", "status"])
    await expect(page.getByRole(role)).toBeInViewport({ ratio: 0.9 });
  await player.check("landscape");

  await page.setViewportSize({ width: 360, height: 740 });
  await page.evaluate(() => (document.documentElement.style.fontSize = "200%"));
  await player.type("move H8");
  for (const tab of ["Rounds", "Plan", "Count", "Move"]) {
    await player.tab(tab);
    await page.evaluate(() => scrollTo(0, 0));
    await player.check(`large-${tab.toLowerCase()}`);
  }
});
