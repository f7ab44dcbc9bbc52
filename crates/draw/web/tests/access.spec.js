// By keyboard and ear alone.

import { expect } from "@playwright/test";
import { exampleUpTo, test } from "./fixtures.js";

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
  await player.hears("Black-red A7. Next is black-green");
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

test("marks are read out, and no tab changes unsaid", async ({ page, host, player }) => {
  await page.goto(host.linkAfter(`${exampleUpTo("# The players agree")}\nann: !dead B2`));
  const isOn = (name) => expect(page.getByRole("tab", { name, selected: true })).toBeVisible();
  for (const [line, answer] of [
    ["stones", "Marked dead: B2."],
    ["row 2", "B2 white-blue dead"],
    ["column b", "B2 white-blue dead"],
    ["what B2", "B2 is white-blue, marked dead, a point for black."],
  ]) {
    await player.type(line);
    await player.hears(answer);
    await isOn("Count");
  }
  await player.type("atari");
  await player.hears("Rounds tab.");
  await player.tab("Move");
  await page.getByLabel("Type a point").press("Escape");
  await page.keyboard.press("PageUp");
  await player.hears("Move shows the latest position");
  await isOn("Move");
});
