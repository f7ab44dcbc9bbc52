// What a link can't do, what the page keeps to itself, and what it says when something is wrong.

import { execFile } from "node:child_process";
import { createServer } from "node:http";
import { promisify } from "node:util";
import { expect } from "@playwright/test";
import { readLink, writeLink } from "../src/link.js";
import { exampleUpTo, test } from "./fixtures.js";
import { ARBITER, ENV } from "./programs.js";
import { KO } from "./records.js";

const BOT = "123456789012345678";

async function publishForDiscord(host) {
  const discord = createServer((request, response) => {
    const answer = request.url.endsWith("/users/@me")
      ? { id: BOT, username: "arbiter" }
      : { id: BOT };
    response.setHeader("content-type", "application/json").end(JSON.stringify(answer));
  });
  await new Promise((listening) => discord.listen(0, "127.0.0.1", listening));
  host.write("discord.toml", `[discord]\napi_url = "http://127.0.0.1:${discord.address().port}"`);
  const options = { cwd: host.folder, env: { ...ENV, DISCORD_TOKEN: "not-a-token" } };
  await promisify(execFile)(ARBITER, ["page", "board.html", "--config", "discord.toml"], options);
  discord.close();
}

test("on Discord a move is a copied line and a link to the host's bot", async ({
  page,
  host,
  player,
}) => {
  await publishForDiscord(host);
  await page.goto(host.linkAfter(exampleUpTo("# Round 5")));
  await player.type("move C6");
  const link = page.getByRole("link");
  await expect(link).toHaveAttribute("href", `https://discord.com/users/${BOT}`);
  await player.check("discord");
  // The test follows no link off this machine.
  await link.evaluate((it) => it.addEventListener("click", (event) => event.preventDefault()));
  await player.use(link);
  expect(host.say(`ann> ${await player.clipboard()}`)[0].kind).toBe("accepted");
});

test("no link or record can say where a move goes", async ({ page, host, player }) => {
  const [, fragment] = host.linkAfter(exampleUpTo("# Round 2")).split("#");
  const theirs = {
    bots: [{ platform: "discourse", mention: "@eve", address: "https://eve.invalid/?" }],
  };
  const addresses = () =>
    page.locator("[href^=http]").evaluateAll((links) => links.map((it) => it.href));
  await page.goto(
    `${host.address}?${new URLSearchParams({ given: JSON.stringify(theirs) })}#${fragment}&bot=eve`,
  );
  await player.type("move A1");
  expect(await addresses()).toEqual(["https://forum.invalid/go/my/messages"]);

  await page
    .getByLabel("Or choose a JSON record")
    .setInputFiles(host.write("record.json", { ...KO, game: 55, ...theirs }));
  await expect(page.getByRole("heading", { level: 1 })).toContainText("Game 55");
  await player.type("move A1");
  expect(await addresses()).toEqual(["https://forum.invalid/go/my/messages"]);

  await page.goto(
    `${host.address}#${writeLink({ ...readLink(fragment).game, platform: "discord" })}`,
  );
  await player.type("move A1");
  expect(await addresses()).toEqual([]);
  await expect(player.panel).toContainText("doesn't know the bot's address");
});

test("a picked move is in no link, command or address", async ({ page, host, player }) => {
  const address = host.linkAfter(exampleUpTo("# Round 5"));
  await page.goto(address);
  await player.type("try black-red H8");
  const shared = async () => [
    await player.copy("Copy link"),
    await player.copy("Copy try command"),
  ];
  const before = await shared();
  await player.type("move C6");
  await player.tab("Plan");
  expect(await page.locator("main").innerHTML()).not.toMatch(/C6(?!, empty")/);
  expect(await shared()).toEqual(before);
  expect(page.url()).toBe(address);
});

test("a link holds no stone that its sharer can't see", async ({ page, host, player }) => {
  await page.goto(host.linkAfter(exampleUpTo("# Round 5")));
  const bare = await player.copy("Copy link");
  await player.type("dead D4");
  await player.type("black-green H8");
  await player.tab("Rounds");
  expect(await player.copy("Copy link")).toBe(bare);
});

test("its policy stops any request", async ({ page, host }) => {
  await page.goto(host.address);
  const blocked = await page.evaluate(async () => {
    const seen = new Set();
    addEventListener("securitypolicyviolation", (event) => seen.add(event.effectiveDirective));
    await fetch("/own").catch(() => {});
    await new Promise((onerror) => Object.assign(new Image(), { onerror, src: "/own.png" }));
    await new Promise((done) => setTimeout(done, 100));
    return [...seen].sort();
  });
  expect(blocked).toEqual(["connect-src", "img-src"]);
});

test("names stay text", async ({ page, host, player }) => {
  const name = "</script><img src=x onerror=alert(1)><!--\u202e";
  const record = host.write("record.json", {
    ...KO,
    game: 7,
    name,
    players: { "black-red": { name } },
  });
  host.run("replay", record, "--html", "game.html");
  await page.goto(`file://${host.path("game.html")}`);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(`Game 7 · ${name}`);
  await expect(player.panel).toContainText(name);
  await expect(page.locator("img")).toHaveCount(0);
  await player.check("names");
});

test("a damaged link or a wrong file gets its cause, and loses nothing", async ({
  page,
  host,
  player,
}) => {
  const link = host.linkAfter(exampleUpTo("# Round 3"));
  const alert = page.getByRole("alert");
  await page.goto(host.address);
  await player.check("no-game");
  await player.press("Open an empty board");
  await player.hears("The start.");
  await player.type("move A1");
  await player.hears("isn't one of the bot's games");

  await page.goto(link.slice(0, -20));
  await expect(alert).toContainText("This link is cut off");
  await expect(page.getByRole("grid")).toBeHidden();
  await player.check("cut-off");
  await page.goto(link.replace("#1.S", "#1.T"));
  await expect(alert).toContainText("This link is damaged");

  await page.goto(link);
  await player.type("try A1");
  await page.getByLabel("Or choose a JSON record").setInputFiles(host.path("board.html"));
  await expect(alert).toContainText("“board.html” can't be opened. It is a web page.");
  await page
    .getByLabel("Or choose a JSON record")
    .setInputFiles(host.write("big.json", " ".repeat(5 << 20)));
  await expect(alert).toContainText("over 4 MiB");
  await player.sees("A1", "black-red, just played");
  await page
    .getByLabel("Or choose a JSON record")
    .setInputFiles(host.write("game.json", host.run("export", "1", "--db", "games.db")));
  await expect(alert).toBeEmpty();
  await player.sees("A1", "empty");
  await expect(player.panel).toContainText("black-red ann D4");
});

test("with no board_url, the attached page holds the whole game", async ({
  page,
  host,
  player,
}) => {
  host.write("config.toml", "");
  host.say(exampleUpTo("# Round 5"));
  const [{ files }] = host.say("ann: !page", "--out", "files");
  await page.goto(`file://${host.path(files[0])}`);
  await player.type("round 1");
  await player.hears("Collision at E5");
  await player.type("try A1");
  const link = await player.copy("Copy link");
  expect(link).toMatch(/^#1\./);
  await player.type("game");
  await player.type(link);
  await player.sees("A1", "black-red, just played");
});
