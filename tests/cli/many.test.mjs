import assert from "node:assert/strict";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { strToU8, zipSync } from "fflate";
import { load } from "../../dist/index.mjs";
import { command, commandJson, inProject, scratch, succeed } from "../support/project.mjs";
import { altered, bets, honest, sha256, withRoll } from "../support/reference.mjs";
import { keyFor } from "../support/tables.mjs";

const fairdice = await load();
const games = Array.from({ length: 3 }, (_, i) => honest(20, "lucky-7", sha256(`game ${i}`)));
const linkOf = (game) => fairdice.link(game, "https://dice.example/fairdice.html");
const links = games.map(linkOf);
const rigged = withRoll(games[1], 19, altered(games[1].rolls[19]));
const verify = (name, content, ...more) => commandJson(["verify", scratch(name, content), ...more]);
const verdictsOf = ({ games }) => games.map(({ verdict }) => verdict).join(" ");
const zipOf = (files) => zipSync(Object.fromEntries(files.map(([name, text]) => [name, strToU8(text)])), { level: 0 });

test("a thousand games from the Python dealer pass", async () => {
  const play = `from dealer import *
for game in range(1000):
    table = Table(["Red", "Blue"])
    seeds = {seat: sha256(f"{game}:{seat}") for seat in table.names}
    for seat, seed in seeds.items(): table.accept_seal(seat, sha256(f"{table.commitment}:{seat}:{seed}"))
    table.show_seals("")
    for seat, seed in seeds.items(): table.accept_seed(seat, seed)
    for seat in [1, 2] * 10: table.roll(seat)
    print(table.reveal("fairdice.html"))`;
  const input = await succeed("python3", ["-B", "-c", play], { cwd: inProject("web/examples") });
  const report = await commandJson(["verify", "-"], { input });
  assert.deepEqual([report.status, report.summary], [0, "All 1,000 games check out."]);
  assert.deepEqual([report.games[999].name, report.games[999].checked], ["line 1000", 20]);
});

test("every way of listing games finds each roll of each", async () => {
  const plain = (game) => `https://dice.example/#${new URLSearchParams(game)}`.replaceAll("%2C", ",");
  const forms = {
    "links.txt": (all) => all.map(linkOf).join("\r\n"),
    "chat.txt": (all) => `My games:\n${all.map((game) => `[20:00] Red: see (${linkOf(game)}), ok?`).join("\n")}`,
    "sheet.csv": (all) => `id,link,date\n${all.map((game, i) => `${i},${linkOf(game)},2026-01-05`).join("\n")}`,
    "quoted.csv": (all) => all.map((game) => `"Red";"${plain(game)}";"12"`).join("\n"),
    "plain.txt": (all) => all.map(plain).join("\n"),
    "one-line.txt": (all) => all.map(linkOf).join(" "),
    "relative.html": (all) =>
      all.map((game) => `<a href="${linkOf(game).replace("https://dice.example", "")}">game</a>`).join(" "),
    "no-scheme.txt": (all) => all.map(linkOf).join(";").replaceAll(";https://", ";"),
    "utf16.txt": (all) => Buffer.from(`\ufeff${all.map(linkOf).join("\n")}`, "utf16le"),
    "array.json": (all) => JSON.stringify(all, null, 2),
    "links.json": (all) => JSON.stringify(all.map(linkOf)),
    "lines.jsonl": (all) => all.map((game) => JSON.stringify(game)).join("\n"),
    "games.zip": (all) => zipOf(all.map((game, i) => [`${i}.json`, JSON.stringify(game)])),
  };
  for (const [name, write] of Object.entries(forms)) {
    const report = await verify(name, write(games.with(1, rigged)));
    assert.deepEqual([report.status, verdictsOf(report)], [1, "verified mismatch verified"], name);
    assert.deepEqual(
      report.games.map(({ checked }) => checked),
      [20, 20, 20],
      name,
    );
  }
  assert.equal((await commandJson(["verify", ...links])).summary, "All 3 games check out.");
});

test("nothing unreadable is dropped", async () => {
  for (const damaged of [links[2].slice(0, -9), links[2].slice(0, 30), JSON.stringify(games[2]).slice(0, -9)]) {
    const report = await verify("cut.txt", [links[0], damaged, links[1]].join("\n"));
    assert.deepEqual([report.status, verdictsOf(report)], [3, "verified invalid verified"], damaged);
  }
  const zip = zipOf(links.map((link, i) => [`${i}.txt`, link]));
  zip[60] ^= 1;
  assert.equal(verdictsOf(await verify("damaged.zip", zip)), "verified verified invalid");

  mkdirSync(scratch("folder"));
  assert.equal((await verify("folder")).status, 2);
  scratch("folder/a.json", games[0]);
  scratch("folder/b.json", "");
  assert.match(
    (await command(["verify", scratch("folder")])).stdout,
    /^INCONCLUSIVE.*b\.json: invalid.*holds no link/s,
  );
});

test("a game counts once, and a seed serves one game", async () => {
  const signed = keyFor("club").sign(fairdice.statement, games[0]);
  const twice = await verify("twice.txt", [...links, links[1], JSON.stringify(signed)].join("\n"));
  assert.deepEqual([twice.verdict, twice.counts.verified, twice.repeated], ["verified", 3, 2]);

  const replayed = await verify(
    "replayed.json",
    ["one", "two"].map((gameId) => ({ ...games[0], gameId })),
  );
  assert.equal(verdictsOf(replayed), "inconclusive inconclusive");

  const { serverSeed } = games[0];
  const ofBytes = { ...games[0], commitOver: "bytes", commitment: sha256(Buffer.from(serverSeed, "hex")) };
  for (const second of [honest(20, "other", serverSeed), honest(19, "lucky-7", serverSeed), ofBytes]) {
    assert.equal(fairdice.verify(second).verdict, "verified");
    const report = await verify("reused.json", [...games, second]);
    assert.deepEqual([report.status, report.accuses], [3, false]);
    assert.equal(verdictsOf(report), "inconclusive verified verified inconclusive");
    assert.match(report.games[0].summary, /item 4”, has the same commitment/);
  }
});

test("many games accuse only if one does, and each that fails can be opened", async () => {
  const path = scratch("rigged.txt", [links[0], linkOf(rigged)].join("\n"));
  assert.equal((await commandJson(["verify", path])).accuses, false);
  const signed = keyFor("club").sign(fairdice.statement, rigged);
  assert.equal((await verify("signed.json", [games[0], rigged, signed])).accuses, true);
  const { stdout } = await command(["verify", path]);
  assert.match(stdout, /^MISMATCH: Of 2 games, 1 checks out and 1 does not match.\n.*rigged.txt, line 2: mismatch/);
  assert.ok(stdout.includes(`fairdice verify '${linkOf(rigged)}'`));
  assert.match((await command(["verify", path, "--dice", "3"])).stderr, /Only --confirm/);
});

test("a pass says so if the games' settings differ", async () => {
  const other = [...bets("stake", 1)][0];
  const { status, summary } = await verify("settings.json", [games[0], { ...other, scheme: "stake" }]);
  assert.equal(status, 0);
  assert.match(summary, /^All 2 games check out\. Their settings differ/);
});

test("a folder that is reached twice counts once, and only a loop of links is named", async () => {
  const folder = `${scratch("reached-twice", "")}.folder`;
  mkdirSync(`${folder}/games`, { recursive: true });
  for (const [i, link] of links.entries()) writeFileSync(`${folder}/games/${i}.txt`, link);
  symlinkSync("games", `${folder}/latest`);
  assert.equal((await commandJson(["verify", folder, folder])).summary, "All 3 games check out.");
  symlinkSync("..", `${folder}/games/up`);
  assert.match(JSON.stringify(await commandJson(["verify", folder])), /round in a loop/);
});

test("stats drops no file in favour of --rolls", async () => {
  const files = links.map((link, i) => scratch(`beside-rolls-${i}.txt`, link));
  assert.equal((await command(["stats", ...files, "--rolls", "11 22"])).status, 2);
});
