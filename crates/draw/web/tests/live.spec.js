// The live board, served by the real program.

import { expect } from "@playwright/test";
import { test } from "./livetable.js";

const TWO = "9x9 black @ann white @cy";

test("four play to the count on the page alone, through a kill", async ({ table, visitor }) => {
  const address = await table.begin("9x9 black @ann @bob white @cy @dee");
  const [ann, bob, cy] = [await visitor("ann"), await visitor("bob"), await visitor("cy")];
  const [dee, watcher] = [await visitor(), await visitor()];
  await watcher.page.goto(address);
  await watcher.reaches("Round 1 closes in 2 days (3 Jan, 0:00).");
  await watcher.check("live-watching");

  // Dee has only a keyboard.
  await dee.page.goto(await table.linkFor("dee"));
  await dee.hears("sign in to move by touch");
  await dee.check("live-link");
  await dee.keyTo(dee.button("Sign in"));
  await dee.hears("You are signed in as dee. Touch an empty point to move there.");
  for (const key of ["ArrowRight", "ArrowUp", "Enter"]) await dee.page.keyboard.press(key);
  await dee.hears("Your move is F6.");

  await ann.moves("D4");
  await ann.moves("C3");
  await ann.sees("C3", "empty, your move");
  await ann.sees("D4", "empty");
  await expect(ann.panel).toContainText("Round 1, black-red: your move is C3.");
  await ann.check("live-moved");
  await bob.moves("B2");
  await bob.press("Withdraw");
  await bob.hears("Your move is withdrawn.");
  await bob.moves("C7");
  for (const other of [bob, cy, watcher]) await other.sees("C3", "empty");

  await table.kill();
  await cy.touch("A1");
  await cy.hears("The arbiter can't be reached, so nothing was sent.");
  await expect(cy.panel).toContainText("game 1 round 1 move A1");
  await expect(cy.panel).toContainText("no move yet");
  await cy.reaches("Not connected");
  await cy.check("live-cut-off");
  await table.start();
  await cy.reaches("Round 1 closes");
  await cy.press("Send A1");
  await cy.hears("Your move is A1.");
  await ann.reaches("Round 1 closes");
  await ann.sees("C3", "empty, your move");

  const post = await table.say("wait 48h", "· round 1");
  expect(post.text).toMatch(/C3[^]*C7[^]*A1[^]*F6/);
  expect(post.text).toContain(address);
  for (const it of [ann, bob, cy, dee, watcher]) await it.reaches("Round 2 closes in 2 days");
  await watcher.sees("F6", "white-green, just played");
  await ann.hears("You played C3. Round 1. Touch an empty point to move there.");
  for (const player of [ann, bob, cy]) await player.press("Pass");
  await dee.keyTo(dee.button("Pass"));
  for (const player of [ann, bob, cy, dee]) await player.hears("Your move is pass.");

  await table.say("wait 48h", "· round 2");
  for (const it of [ann, bob, cy, dee]) await it.reaches("Counting closes");
  await ann.touch("A1");
  await ann.check("live-marking");
  await ann.press("Accept the count");
  await ann.hears("You have marks that aren't sent.");
  await ann.press("Send marks");
  await table.posted("A1", table.said.indexOf(post) + 1);
  await expect(watcher.point("A1")).toHaveAccessibleName(/dead/);
  for (const player of [ann, bob, cy]) {
    await expect(player.panel).toContainText("The bot's marks: A1.");
    await player.reaches("Counting");
    await player.press("Accept the count");
    await expect(player.button("Take back my vote to accept")).toBeVisible();
  }
  await expect(watcher.panel).toContainText("3 of 4 (ann, bob and cy)");
  await cy.check("live-voted");
  await dee.reaches("Counting");
  await dee.keyTo(dee.button("Accept the count"));
  await table.posted("Black wins");
  for (const it of [ann, dee, watcher]) await it.reaches("Black won on the count.");
  await ann.check("live-over");
});

test("a link is spent by a touch, and only once", async ({ table, visitor }) => {
  await table.begin(TWO);
  const [link, preview, ann] = [await table.linkFor("ann"), await visitor(), await visitor()];
  await preview.page.goto(link);
  await preview.hears("sign in to move by touch");
  await ann.page.goto(link);
  await ann.press("Sign in");
  await ann.hears("You are signed in as ann.");
  expect(preview.sent).toEqual([]);
  expect(await ann.page.evaluate(() => location.hash + document.cookie)).toBe("");
  await table.posted("A browser has signed in");

  await preview.press("Sign in");
  await preview.hears("That link has been used, or is too old.");
  await ann.page.reload();
  await ann.moves("D4");
  await table.say("ann> signout", "no browser is signed in");
  await ann.hears("This browser is signed out.");
  await expect(ann.page.locator("body")).not.toContainText("D4.");
  await ann.sees("D4", "empty");

  await ann.signIn(table, "ann");
  await ann.sees("D4", "empty, your move");
  await ann.press("Sign out");
  await ann.hears("This browser is signed out.");
  await ann.touch("E5");
  await ann.hears("You have picked E5. It isn't sent yet.");
  await ann.check("live-signed-out");
});

test("a move is shown only once it is committed, even if its answer is lost", async ({
  table,
  visitor,
}) => {
  await table.begin(TWO);
  const ann = await visitor("ann");
  const held = new Promise((hold) => ann.page.route("**/act", hold, { times: 1 }));
  await ann.touch("D4");
  const route = await held;
  await ann.hears("Sending D4…");
  await expect(ann.panel).toContainText("no move yet");
  await route.abort();
  await ann.hears("The arbiter didn't answer, so D4 may not be in.");

  const loseAnswer = (it) => it.fetch().then(() => it.abort());
  await ann.page.route("**/act", loseAnswer, { times: 1 });
  await ann.touch("E5");
  await expect(ann.panel).toContainText("your move is E5");
  await ann.hears("Your move is E5.");
  await expect(ann.button("Send E5")).toBeHidden();
});

test("a touch that was on its way can't land in the next round", async ({ table, visitor }) => {
  await table.begin(TWO);
  const ann = await visitor("ann");
  await ann.moves("C3");
  const held = new Promise((hold) => ann.page.route("**/act", hold, { times: 1 }));
  await ann.touch("D4");
  const route = await held;
  await table.say("wait 48h", "· round 1");
  await ann.reaches("Round 2");
  await route.continue();
  await ann.hears("That board showed round 1, and game 1 is at round 2.");
  await expect(ann.panel).toContainText("no move yet");
});

test("a final move takes a confirming touch", async ({ table, visitor }) => {
  await table.begin(`rules=classic ${TWO}`);
  const [ann, cy] = [await visitor("ann"), await visitor("cy")];
  await cy.touch("E5");
  await cy.hears("turn, and not yours.");
  await ann.doubleTap(ann.point("C3"));
  await ann.hears("A move is final. To play it, press Send C3, or choose it again.");
  await ann.check("live-confirming");
  await ann.page.reload();
  await ann.touch("C3", "D4");
  await ann.hears("Send D4");
  expect(ann.sent).toHaveLength(1);
  await ann.touch("D4");
  await table.posted("D4");
  await ann.hears("You played D4.");

  await cy.reaches("Move 2");
  await cy.point("E5").focus();
  await cy.page.keyboard.down("Enter");
  await cy.page.keyboard.down("Enter");
  await cy.page.keyboard.up("Enter");
  await cy.hears("A move is final.");
  expect(cy.sent).toHaveLength(1);
  await cy.type("send");
  await ann.sees("E5", "white, just played");
});

test("variations stay in the browser, and outlast an update", async ({ table, visitor }) => {
  await table.begin(TWO);
  const ann = await visitor("ann");
  await ann.moves("C3");
  await ann.tab("Plan");
  await expect(ann.page.locator("body")).not.toContainText("C3");
  await ann.touch("C3", "G7");
  await ann.press("Resolve round");
  await ann.press("Copy link");
  await ann.hears("This variation has the move that you picked.");
  await table.say("wait 48h", "· round 1");
  await ann.hears("The game has moved on.");
  await ann.sees("G7", "white-red, just played");
  expect(ann.sent.slice(1).map(({ line }) => line)).toEqual(["move C3"]);
  await ann.press("Back to the game");
  await ann.sees("G7", "empty");
});

test("unsent marks outlast another player's, and can be dropped", async ({ table, visitor }) => {
  await table.begin(TWO);
  await table.say("ann> C3\ncy> G7\nwait 48h\nann> pass\ncy> pass\nwait 48h", "· round 2");
  const ann = await visitor("ann");
  await ann.touch("G7");
  await table.say("cy: !dead C3", "C3");
  await ann.hears("The marks have changed.");
  await expect(ann.panel).toContainText("The bot's marks: C3. This board differs in 1 mark.");
  await ann.page.reload();
  await expect(ann.point("G7")).toHaveAccessibleName(/dead/);
  await ann.press("Drop my changes");
  await expect(ann.point("G7")).not.toHaveAccessibleName(/dead/);
  await ann.touch("C3", "G7");
  await ann.press("Send marks");
  await expect(ann.panel).toContainText("The bot's marks: G7.");
  await expect(ann.button("Send marks")).toBeHidden();
});

test("it leads to other games, and asks before a grave vote", async ({ table, visitor }) => {
  await table.begin("9x9 black @ann @bob white @cy @dee");
  await table.begin("black @ann white @cy", "other");
  const ann = await visitor("ann");
  await ann.moves("C3");
  await ann.check("live-others");
  await ann.use(ann.page.getByRole("link", { name: /^Game \d waits for your move$/ }));
  await expect(ann.panel).toContainText("no move yet");
  await ann.moves("D4");
  await expect(ann.page.getByRole("link")).toHaveCount(0);

  await ann.page.goto(/http\S+/.exec(table.said[0].text)[0]);
  await table.say("bob@table: !resign", "resign");
  await expect(ann.button("Resign for Black")).toBeVisible();
  await ann.reaches("Round 1");
  await ann.doubleTap(ann.button("Resign for Black"));
  await ann.hears("This vote can end the game.");
  await ann.pause();
  await ann.press("Resign for Black");
  await ann.reaches("White won by resignation.");
});

test("what is said of a move follows it, wherever it is changed", async ({ table, visitor }) => {
  await table.begin(TWO);
  const ann = await visitor("ann");
  await ann.moves("D4");
  for (const [line, answer, words] of [
    ["ann> C3", "C3", "Your move is C3."],
    ["ann> withdraw", "withdrawn", "Your move is withdrawn."],
    ["ann> E5", "E5", "Your move is E5."],
    ["mod: !seat black-red @eve", "eve", "You have no seat in this game."],
  ]) {
    await table.say(line, answer);
    await ann.hears(words);
  }
});

test("a move that was lost as its round closed is not passed over", async ({ table, visitor }) => {
  await table.begin(TWO);
  const ann = await visitor("ann");
  await ann.moves("C3");
  const held = new Promise((hold) => ann.page.route("**/act", hold, { times: 1 }));
  await ann.touch("G3");
  const route = await held;
  await table.say("wait 48h", "· round 1");
  await ann.reaches("Round 2");
  await route.abort();
  await ann.hears("Your G3 wasn't played.");
});

test("a stray touch doesn't pass", async ({ table, visitor, hasTouch }) => {
  await table.begin("black @ann white @cy");
  const ann = await visitor("ann");
  await ann.moves("D4");
  await ann.press("Pass");
  await ann.hears("To replace D4 with a pass, choose Pass again.");
  const place = await ann.centreOf(ann.button("Withdraw"));
  await ann.press("Withdraw");
  await ann.hears("Your move is withdrawn.");
  expect(await ann.centreOf(ann.button("Withdraw"))).toEqual(place);
  if (!hasTouch) return;

  const { x, y } = await ann.button("Pass").boundingBox();
  await ann.use(ann.point("Q10"));
  await table.say("cy> Q4\nwait 48h", "· round 1");
  await ann.reaches("Round 2");
  await expect(ann.closeUp).toBeVisible();
  await ann.page.touchscreen.tap(x + 8, y + 20);
  await expect(ann.closeUp).toBeHidden();
  await ann.pause();
  expect(ann.sent.slice(1).map(({ line }) => line)).toEqual(["move D4", "withdraw"]);
});

test("a practice game is played, and is said to be gone once it is", async ({ table, visitor }) => {
  await table.say("pat> practice 5x5 level=1", "ractice");
  const pat = await visitor("pat");
  await pat.touch("C3");
  await pat.hears("You played C3.");
  await table.say("pat> practice new\npat> practice new\npat> signout", "no browser");
  await pat.reaches("This game is no longer here.");
});
