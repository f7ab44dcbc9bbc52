// Each job of the page, from the link in a real round's post and back to the arbiter.

import { join } from "node:path";
import { expect } from "@playwright/test";
import { exampleUpTo, test } from "./fixtures.js";
import { ROOT } from "./programs.js";
import { KO, randomRecord } from "./records.js";

const FOUR = "black @ann @bob white @cy @dee";

test("steps through the rounds, with their moves and collisions", async ({
  page,
  host,
  player,
}) => {
  await page.goto(host.linkAfter(exampleUpTo("# Round 5")));
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Game 1");
  await expect(player.panel).toContainText("black-green bob D5");
  await player.sees("E5", "empty, black-white-blue captured");
  await player.sees("D5", "black-green, just played");
  await player.check("round");

  await player.press("First round");
  await player.sees("C3", "empty");
  await player.press("Next round");
  await player.hears("Collision at E5: black-blue and white-blue made one black-white-blue stone.");
  await player.sees("E5", "black-white-blue, just played");
  await player.check("collision");
  await page.getByRole("slider").fill("3");
  await player.hears("Round 3.");
  await player.press("Previous round");
  await player.hears("Round 2.");
  await player.press("Last round");
  await player.hears("Round 4. 1 stone captured.");
});

test("shows the two steps of a capture in turn", async ({ page, host, player }) => {
  const setup = { ...KO.setup, D1: ["black", "red"], E2: ["black", "red"] };
  const rounds = [{ "black-red": "C3", "white-green": "E1" }];
  await page.goto(host.linkFrom({ ...KO, setup, rounds }, FOUR));
  await player.press("Stones land");
  await player.sees("B3", "white-red, no liberty");
  await player.sees("E1", "white-green, just played");
  await player.check("stones-land");
  await player.press("Step 1");
  await player.hears(
    "Step 1: the old white chain at B3 had no liberty, and went. That saved the new black and red chains at C3.",
  );
  await player.sees("B3", "empty, white-red captured");
  await player.sees("E1", "white-green, just played");
  await player.check("step-1");
  await player.press("Step 2");
  await player.hears("Step 2: the new white and green chains at E1 had no liberty, and went.");
  await player.sees("E1", "empty, white-green captured");
  await player.check("step-2");
});

test("plans variations, and shares them as a link or a try command", async ({
  page,
  host,
  player,
}) => {
  await page.goto(host.linkAfter(exampleUpTo("# Round 5")));
  await player.touch("C6");
  await player.seat("white-green");
  await player.touch("C6");
  await player.hears("White-green C6, a collision.");
  await player.sees("C6", "black-white-red-green, planned");
  await player.check("planning");
  await player.press("Resolve round");
  await player.hears("Variation, round 5.");
  await player.touch("B6");
  await player.press("Resolve round");
  await player.press("Back to the game");
  await player.sees("C6", "empty");
  await player.touch("H8");
  await player.press("Resolve round");
  await player.press("Take back");
  await player.sees("H8", "black-red, planned");
  await player.press("Pass");
  await player.press("Resolve round");
  await player.press("1. Round 5: C6 C6, and 1 more round");
  await player.sees("B6", "black-red, just played");

  const command = await player.copy("Copy try command");
  expect(command).toBe("@arbiter try black-red C6 white-green C6 then black-red B6");
  await player.check("variations");
  const [answer] = host.say(`ann: ${command}`);
  expect(answer).toMatchObject({
    kind: "info",
    text: expect.stringContaining("black-white-red-green"),
  });

  const link = await player.copy("Copy link");
  await page.reload();
  expect(await player.variations()).toContain("2. Round 5: H8 pass");
  await player.press("Delete variation 1");
  await player.sees("B6", "empty");
  await page.goto(link);
  await player.sees("B6", "black-red, just played");
  await player.sees("C6", "empty, black-white-red-green captured");
  await player.tab("Rounds");
  await player.press("First round");
  await player.touch("A1");
  await player.press("Copy try command");
  await player.hears("starts from the latest position");
});

test("shows a stone's chains, one colour and atari", async ({ page, host, player }) => {
  await page.goto(host.linkAfter(exampleUpTo("# Round 4")));
  await player.touch("E5");
  await player.hears("E5 is black-white-blue. Liberties: black 7, white 7, blue 1.");
  await expect(player.panel).toContainText("The blue chain at E5 has 1 liberty: D5.");
  await player.sees("D5", "empty, black-white-blue liberty");
  await player.check("chains");
  await player.touch("E5");
  await player.hears("The black chain at D4, E2, E3, E4 and E5 has 7 liberties");
  await player.sees("D5", "empty, black liberty");
  await player.check("one-chain");
  await page.getByLabel("Colours to show").selectOption("Only green");
  await player.hears("Only green is shown: 2 chains.");
  await player.sees("D6", "black-green, in the green chain");
  await player.check("colour");
  await page.getByLabel("Colours to show").selectOption("All colours");
  await player.press("Atari");
  await player.hears("In atari: the blue chain at E5. Its liberty is D5.");
  await player.sees("E5", "black-white-blue, in atari");
  await player.check("atari");
});

test("shows which moves would repeat a position", async ({ page, host, player }) => {
  await page.goto(host.linkFrom(KO, FOUR));
  await player.press("Repeats");
  await player.hears(
    "White-red B3 would repeat the starting position, if the rest passed. Play would stop.",
  );
  await player.check("repeats");
  await player.sees("B3", "empty, white-red captured, a repeat for white-red");
  await player.tab("Plan");
  await player.seat("white-red");
  await player.touch("B3");
  await player.hears(
    "The white-red stone at B3 went in step 1: the white chain at B3 had no liberty.",
  );
  await player.touch("B3");
  await player.press("Resolve round");
  await player.hears("This is the starting position again. Play stops here.");
});

test("counts with stones marked dead, and copies the marks", async ({ page, host, player }) => {
  await page.goto(host.linkAfter(exampleUpTo("# The players agree")));
  await expect(page.getByRole("tab", { name: "Count" })).toHaveAttribute("aria-selected", "true");
  await player.touch("B2");
  await player.sees("B2", "white-blue, dead, a point for black");
  await player.touch("H5");
  const command = await player.copy("Copy dead command");
  expect(command).toBe("@arbiter dead B2 H5 thank you");
  await player.check("count");
  const [, black, white] = /Black has (\d+) and White has (\d+)/.exec(
    await player.panel.textContent(),
  );
  const said = host.say(`ann: ${command}\nann: !page`);
  expect(said[0].text).toMatch(new RegExp(`Black: ${black},.*White: ${white},`, "s"));

  await page.goto(/http\S+/.exec(said.at(-1).text)[0]);
  await player.touch("H5");
  expect(host.say(`ann: ${await player.copy("Copy alive command")}`)[0].text).toContain(
    "marked H5 alive",
  );
  await player.tab("Move");
  await expect(player.panel).toContainText("Play has stopped for the count");
});

test("picks a move and sends it in private on a forum", async ({ page, host, player }) => {
  await page.goto(host.linkAfter(exampleUpTo("# Round 5")));
  await player.tab("Move");
  await expect(player.panel).toContainText("Only the bot's confirmation counts.");
  await player.check("move");
  await player.touch("D4");
  await player.hears("D4 is black-red");
  await player.touch("C6");
  await player.hears("You have picked C6. It isn't sent yet.");
  await player.check("picked");
  const link = page.getByRole("link", { name: "forum messages" });
  await expect(link).toHaveAttribute("href", "https://forum.invalid/go/my/messages");
  // The test follows no link off this machine.
  await link.evaluate((it) => it.addEventListener("click", (event) => event.preventDefault()));
  await player.use(link);
  const body = await player.clipboard();
  expect(host.say(`ann> ${body}`)[0]).toMatchObject({
    kind: "accepted",
    text: expect.stringContaining("is C6"),
  });
  // From an old link, the same line moves nothing.
  expect(host.say(`wait 48h\nann> ${body.replace("C6", "A1")}`).at(-1).kind).toBe("refused");
});

test("does all of it for ordinary Go", async ({ page, host, player }) => {
  const moves = "B2 C2 A3 D3 B4 C4 E1 B3 C3"
    .split(" ")
    .map((move, at) => `${at % 2 ? "cy" : "ann"}> ${move}`);
  await page.goto(
    host.linkAfter(["mod: !new 9x9 classic black @ann white @cy", ...moves].join("\n")),
  );
  await player.hears("Move 9. 1 stone captured.");
  await player.press("Repeats");
  await player.hears("White B3 is banned by ko: it repeats the position after move 8.");
  await player.check("ordinary");
  await player.touch("B3", "B3");
  await player.hears("B3 is banned by ko");
  await player.touch("G7");
  await player.hears("Variation, move 10. White G7.");
  await player.touch("G3");
  await player.touch("B3");
  await player.hears("It captures C3.");
  await player.check("ordinary-plan");
  const command = await player.copy("Copy try command");
  expect(host.say(`cy: ${command}`)[0]).toMatchObject({
    kind: "info",
    text: expect.stringContaining("C3"),
  });
  await player.press("Take back");
  await player.sees("C3", "black");

  await player.tab("Count");
  await player.touch("G7");
  await expect(page.getByRole("row", { name: /^Total/ })).toHaveText(/10\.5$/);
  await player.tab("Move");
  await expect(page.getByRole("heading", { name: /^Move 10, white .*cy.* to play/ })).toBeVisible();
  await expect(page.getByText("A move is final")).toBeVisible();
  await player.touch("B3");
  await player.hears("banned by ko");
  await player.touch("F5");
  await player.hears("Once it is, it is final.");
  const line = await player.copy("Copy");
  expect(host.say(`cy> ${line}`)[0].kind).toBe("accepted");
  expect(host.say(`ann> H8\ncy> ${line.replace("F5", "F6")}`).at(-1).kind).toBe("refused");
});

test("a long game's link has its latest rounds, and knows the repeats of earlier ones", async ({
  page,
  host,
  player,
}) => {
  const { board, seats } = randomRecord(25, 20, 0);
  const rounds = Array.from({ length: 151 }, (_, at) =>
    at % 2 ? { "white-red": "B3" } : { "black-red": "C3" },
  );
  const team = (name) =>
    `${name} ${Array.from({ length: 10 }, (_, at) => `@${name}${at}`).join(" ")}`;
  const link = host.linkFrom(
    { ...KO, board, seats, rounds },
    `repeats=77 ${team("black")} ${team("white")}`,
  );
  expect(link.length).toBeGreaterThan(3950);
  expect(link.length).toBeLessThanOrEqual(4000);
  await page.goto(link);
  await player.hears("This is the position after round 1 again.");
  await player.type("repeats");
  await player.hears(
    "White-red B3 would repeat the starting position, if the rest passed. Play would stop.",
  );
  await player.press("First round");
  await player.hears("This link holds no earlier rounds.");
});

test("a long game of turns knows a ban from before its link's first move", async ({
  page,
  host,
  player,
}) => {
  await page.goto(
    host.linkAfter(`mod: !new ${FOUR} attach:${join(ROOT, "tests/data/long-turns.txt")}`),
  );
  await player.type("try A1");
  await player.hears("A1 is banned by ko: it repeats the position after move 119.");
  expect(host.say("ann: !try A1")[0].text).toContain("after move 119");
});

test("a substitute's locked move is shown, and is part of every plan", async ({
  page,
  host,
  player,
}) => {
  const [answer] = host.say(`${exampleUpTo("ann> C6")}\nann: !page`).slice(-1);
  await page.goto(/http\S+/.exec(answer.text)[0]);
  await player.sees("H5", "white-blue, planned, locked for white-blue");
  await player.type("undo");
  await player.hears("There is nothing of yours to take back.");
  await player.type("white-blue A1");
  await player.hears("A substitute has locked H5 for white-blue.");
  await player.type("move H5");
  await player.hears("It would collide with white-blue's locked move.");
  await player.type("black-red H6");
  await player.check("locked");
  expect(await player.copy("Copy try command")).toBe("@arbiter try black-red H6 white-blue H5");

  await player.type("try black-red H5");
  await player.hears("made one black-white-red-blue stone");
  expect(host.say("ann: !try black-red H5")[0].text).toContain("black-white-red-blue");
});

test("what is said and marked is what is shown", async ({ page, host, player }) => {
  await page.goto(host.linkAfter(exampleUpTo("# Round 4")));
  const colours = page.getByLabel("Colours to show");
  await colours.selectOption("Only blue");
  await player.touch("D4", "A1");
  await player.hears("Only blue is shown");
  await colours.selectOption("Only red");
  await player.press("Atari");
  await player.hears("No chain that is shown is in atari.");
  await player.sees("E5", "black-white-blue");

  const setup = { ...KO.setup, A1: ["white", "green"], A2: ["black", "red"] };
  const rounds = [{ "black-red": "C3", "black-green": "B1" }];
  await page.goto(host.linkFrom({ ...KO, setup, rounds }, FOUR, "other"));
  await player.press("Step 1");
  await colours.selectOption("Only green");
  await expect(player.point("B3")).toHaveAccessibleName(/white-red captured/);
  await player.press("Step 1");
  await player.press("Step 1");
  await expect(player.status.locator("span").first()).toContainText(/at A1.*at B3/);
  await player.check("several-chains");
});

test("in a game of turns, Repeats finds a suicide that is banned", async ({
  page,
  host,
  player,
}) => {
  const moves = "E5 A2 E6 B1 E7 pass".split(" ").map((it, at) => `${at % 2 ? "cy" : "ann"}> ${it}`);
  await page.goto(
    host.linkAfter(["mod: !new 9x9 rules=turns black @ann white @cy", ...moves].join("\n")),
  );
  await player.press("Repeats");
  await player.hears("Black-red A1 is banned by ko");
  expect(host.say("ann> A1")[0].kind).toBe("refused");
});
