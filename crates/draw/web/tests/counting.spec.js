// Several people count, each from the link that they happen to have.

import { expect } from "@playwright/test";
import { exampleUpTo, test } from "./fixtures.js";

const AT_THE_COUNT = exampleUpTo("# The players agree");

async function agreesWithTheBot(player, host) {
  const [, black, white] = /Black has (\S+) and White has (\S+)\./.exec(
    await player.panel.textContent(),
  );
  expect(host.say("ann: !score")[0].text).toMatch(
    new RegExp(`Black: ${black},.*White: ${white},`, "s"),
  );
}

test("the second person to mark sees the bot's count", async ({ page, host, player, other }) => {
  await page.goto(host.linkAfter(AT_THE_COUNT));
  await expect(player.panel).toContainText(/The bot's marks as of .*: none/);
  await player.touch("B2");
  const newest = host.linkAfter(`wait 2h\nann: ${await player.copy("Copy dead command")}`);

  await other.page.goto(newest);
  await expect(other.panel).toContainText(/The bot's marks as of \d+ Jan 2100, 02:00: B2/);
  await other.touch("H5");
  await other.check("second-marker");
  host.say(`bob: ${await other.copy("Copy dead command")}`);
  await agreesWithTheBot(other, host);
});

test("marks that were sent can be taken off again, with both commands", async ({
  page,
  host,
  player,
}) => {
  await page.goto(host.linkAfter(AT_THE_COUNT));
  await player.touch("B2");
  host.say(`ann: ${await player.copy("Copy dead command")}`);
  await page.reload();
  await player.touch("B2", "H5");
  await player.check("both-commands");
  const dead = await player.copy("Copy dead command");
  await player.hears("Send the alive command too.");
  const alive = await player.copy("Copy alive command");
  expect([dead, alive]).toEqual(["@arbiter dead H5 thank you", "@arbiter alive B2 thank you"]);
  host.say(`ann: ${dead}\nann: ${alive}`);
  await agreesWithTheBot(player, host);
});

test("a newer link shows the bot's marks, and Back one's own", async ({ page, host, player }) => {
  await page.goto(host.linkAfter(AT_THE_COUNT));
  await player.touch("H5");
  await page.goto(host.linkAfter("bob: !dead B2"));
  await expect(player.point("B2")).toHaveAccessibleName(/dead/);
  await agreesWithTheBot(player, host);
  await page.goBack();
  await expect(player.point("H5")).toHaveAccessibleName(/dead/);
  await expect(player.panel).toContainText("This board differs in 1 mark.");

  await player.press("Clear marks");
  await player.press("Bring back");
  await expect(player.point("H5")).toHaveAccessibleName(/dead/);
});

test("a finished count has its komi, its handicap and its result", async ({
  page,
  host,
  player,
}) => {
  const game = "mod: !new 9x9 rules=classic handicap=3 komi=0.5 black @ann white @cy";
  await page.goto(
    host.linkAfter(`${game}\ncy> E5\nann> pass\ncy> pass\nann: !accept\ncy: !accept`),
  );
  await expect(player.panel.getByRole("row")).toHaveText([
    /Black\s*White/,
    "Stones31",
    "Territory00",
    "Komi00.5",
    "Handicap03",
    "Total34.5",
  ]);
  await player.hears("White won by 1.5.");
  await player.check("finished");

  const resigned = "mod@two: !new 9x9 black @ann white @cy\nann> C3\nwait 48h\nann@two: !resign";
  await page.goto(host.linkAfter(resigned));
  await player.tab("Count");
  await expect(player.panel).toContainText("White won by resignation.");
});

test("a teammate's link shows their count, and one's own marks can be brought back", async ({
  page,
  host,
  player,
  other,
}) => {
  await page.goto(host.linkAfter(AT_THE_COUNT));
  await other.page.goto(page.url());
  await player.doubleTap(player.point("B2"));
  await player.hears("Marked dead: B2.");
  const second = await player.inNewTab(await other.copy("Copy link"));
  await second.hears("These are the link's marks, not yours. Black has 18 and White has 41.");
  await second.check("their-marks");
  await player.hears("Another tab has changed your work. Black has 18 and White has 41.");
  await player.press("Bring back");
  await expect(second.point("B2")).toHaveAccessibleName(/dead/);
});

test("marks that are brought back join those that were made since", async ({
  page,
  host,
  player,
}) => {
  await page.goto(host.linkAfter(AT_THE_COUNT));
  await player.touch("B2");
  await player.press("Clear marks");
  await player.touch("H5");
  await player.press("Bring back");
  await player.hears("Your marks are back. Black has 41 and White has 40.");
});

test("marks that weren't sent can be added to a newer link's", async ({ page, host, player }) => {
  await page.goto(host.linkAfter(AT_THE_COUNT));
  await player.touch("B2");
  await page.goto(host.linkAfter("wait 5m\ndee: !dead H5"));
  await player.hears("These are the link's marks, not yours.");
  await player.press("Bring back");
  await player.pause();
  expect(await player.copy("Copy dead command")).toBe("@arbiter dead B2 thank you");
});

test("once play goes on, the page doesn't say that it stops", async ({ page, host, player }) => {
  const votes = ["ann", "bob", "cy", "dee", "eve", "fay"].map((name) => `${name}: !continue`);
  await page.goto(host.linkAfter([AT_THE_COUNT, ...votes].join("\n")));
  await player.hears("again. Touch a stone");
});
