// Community Go on the page: two teams that each play many stones, on a board of any size.

import { expect } from "@playwright/test";
import { COLUMNS } from "../src/points.js";
import { test } from "./fixtures.js";
import { randomNumbers } from "./records.js";

/** Players take turns to join, so p0, p2 and so on play Black. */
function crowdOf(players, settings) {
  const joins = Array.from({ length: players }, (_, at) => `p${at}: !join`);
  return [`mod: !new rules=community ${settings}`, ...joins, "mod: !start"].join("\n");
}

test("a collision is told by its rule, and a variation goes back to the bot", async ({
  page,
  host,
  player,
}) => {
  const round = "p0> C3\np2> C3\np1> C3\np4> G7\np3> G7\nwait 48h";
  await page.goto(host.linkAfter(`${crowdOf(6, "9x9 collision=majority")}\n${round}`));
  await expect(player.panel).toContainText("Collision at C3: Black took it by 2 to 1.");
  await expect(player.panel).toContainText("Collision at G7: it made one black-white stone.");
  await player.sees("C3", "black, just played");

  await player.tab("Plan");
  await player.seat("white");
  await player.touch("E5", "E6", "E5");
  await player.seat("black");
  await player.touch("E5");
  await page.reload();
  await player.check("crowd-plan");
  await player.press("Resolve round");
  await player.sees("E5", "white, just played");
  await player.sees("E6", "white, just played");

  const command = await player.copy("Copy try command");
  expect(command).toContain("try white E5 white E6 white E5 black E5");
  const [answer] = host.say(`p5: ${command.replace("@arbiter ", "!")}`);
  expect(answer.text).toContain("E5 (White's by 2 to 1)");
});

test("a point that both teams chose stays empty under cancel", async ({ page, host, player }) => {
  await page.goto(host.linkAfter(`${crowdOf(4, "collision=cancel")}\np0> C3\np1> C3\nwait 48h`));
  await player.sees("C3", "empty, both teams chose it");
  await player.type("try black-2 C3 D4 white D4");
  await player.sees("C3", "black, just played");
  await player.hears("Collision at D4: it stayed empty.");
});

test("a move is picked in a game of 100 on 50x50", async ({ page, host, player, other }) => {
  const random = randomNumbers(27);
  const free = COLUMNS.slice(0, 49).flatMap((column) =>
    Array.from({ length: 50 }, (_, row) => `${column}${row + 1}`),
  );
  const moves = () =>
    Array.from({ length: 100 }, (_, at) => `p${at}> ${free.splice(random(free.length), 1)}`);
  const rounds = Array.from({ length: 16 }, () => [...moves(), "wait 48h"].join("\n"));
  await page.goto(host.linkAfter([crowdOf(100, ""), ...rounds].join("\n")));
  await player.hears("Round 16.");
  await player.check("crowd");

  await player.tab("Move");
  await player.touch("AZ50");
  const line = await player.copy("Copy");
  expect(line).toBe("game 1 round 17 move AZ50");
  expect(host.say(`p7> ${line}`)[0].text).toContain("AZ50");

  await player.type("try black AZ1 black AZ2 white AZ3");
  const link = await player.copy("Copy link");
  expect(link.length).toBeLessThanOrEqual(1800);
  await other.page.goto(link);
  await other.sees("AZ2", "black, just played");
});
