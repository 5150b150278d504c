import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { test } from "node:test";
import { strToU8, zipSync } from "fflate";
import { load } from "../../dist/index.mjs";
import { countsOf, playGame, playSeason } from "../support/backgammon.mjs";
import {
  command,
  commandJson,
  needsOutsideData,
  outsideData,
  readJson,
  readText,
  scratch,
  succeed,
} from "../support/project.mjs";
import { formulas, honest, seeded, serverSeed } from "../support/reference.mjs";

const fairdice = await load();
const season = playSeason(seeded("season"), 12);
const codes = ({ findings }) => findings.map(({ code }) => code);
const gnubg = (name) => readText("tests/fixtures/gnubg", name);
const measures = ({ players }) => players.map((player) => [player.name, player.rolls, countsOf(player)]);

test("a real season gives the independent script's counts", needsOutsideData, async () => {
  const expected = JSON.parse(readFileSync(outsideData("season.json"), "utf8"));
  const { matches, games, players, findings } = await commandJson([
    "stats",
    outsideData("season"),
    "--player",
    "player",
  ]);
  const [player, opponents] = players.map((each) => ({ ...countsOf(each), rolls: each.rolls }));
  assert.deepEqual([{ matches, games, player, opponents }, findings], [expected, []]);
});

test("every program's notation replays", needsOutsideData, () => {
  for (const name of readdirSync(outsideData("matches")).filter((each) => !/json|no-rolls/.test(each)))
    assert.deepEqual(codes(fairdice.stats(readFileSync(outsideData("matches", name)))), [], name);
});

test("entries, shots and the race are counted as brute force counts them", () => {
  const counts = [{}, {}];
  const { players, findings } = fairdice.stats(playSeason(seeded("brute force"), 10, { counts }), { player: "ME" });
  assert.deepEqual([players.map(countsOf), findings], [counts, []]);
});

test("one match gives the same counts as .mat, .sgf and Plain Text, and counts once", () => {
  const forms = [gnubg("match.mat"), gnubg("match.sgf"), ["match.txt", "match_002.txt", "match_003.txt"].map(gnubg)];
  const [mat, ...others] = forms.map((form) => fairdice.stats(form));
  assert.deepEqual([mat.matches, mat.games, mat.findings], [1, 3, []]);
  for (const other of others)
    assert.deepEqual([measures(other), other.matches, other.findings], [measures(mat), 1, []]);
  const all = fairdice.stats(forms.flat());
  assert.deepEqual([measures(all), all.matches, codes(all)], [measures(mat), 1, ["games-repeated"]]);

  const receipt = readJson("tests/fixtures/gnubg/receipt.json");
  const match = forms[2].join("");
  assert.equal(fairdice.verify(receipt, { match }).verdict, "verified");
  assert.notEqual(
    fairdice.verify(receipt, {
      match: forms[2][0].replace(/.*to play \d\d\n(?!.*to play)/s, (text) => text.replace(/Move number \d+:.*\n$/, "")),
    }).verdict,
    "verified",
  );
});

test("files, a folder, a zip and files joined end to end give one result", async () => {
  const expected = fairdice.stats(season);
  assert.deepEqual([expected.matches, expected.players.map(({ name }) => name)], [12, ["me", "opponents"]]);
  const zip = zipSync({
    ...Object.fromEntries(season.map((text, i) => [`in/${100 + i}.mat`, strToU8(text)])),
    "__MACOSX/._a": strToU8("x"),
  });
  mkdirSync(scratch("folder"));
  const paths = season.map((text, i) => scratch(`folder/${100 + i}.mat`, text));
  for (const input of [season.join("\n"), zip]) assert.deepEqual(fairdice.stats(input), expected);
  for (const args of [paths, [scratch("folder")], [scratch("season.zip", Buffer.from(zip))]])
    assert.deepEqual(measures(await commandJson(["stats", ...args])), measures(expected));
  assert.match(
    (await command(["stats", ...paths])).stdout,
    /^Nothing is unusual in 12 matches.*whose name appears most.*complete run/s,
  );
  assert.throws(() => fairdice.stats(season, { player: "nobody" }), /“nobody”.*“me”/);
});

test("a zip is read as other programs write it", async () => {
  const write = `import sys, zipfile
with zipfile.ZipFile(sys.argv[1], "w") as zip:
    zip.writestr("old\\\\a.mat", sys.argv[2])
    zip.writestr("old\\\\Thumbs.db", "x")
    zip.writestr("b.mat", sys.argv[3], zipfile.ZIP_BZIP2)
    zip.writestr("M?ller.mat", "nothing")
    zip.writestr("Z??.mat", "nothing")`;
  await succeed("python3", ["-c", write, scratch("other.zip"), season[0], season[1]]);
  // One name is in CP437, and one in UTF-8 without its flag.
  const bytes = readFileSync(scratch("other.zip"), "latin1")
    .replaceAll("M?ll", "M\x81ll")
    .replaceAll("Z??", "Z\xc3\xa9");
  const { matches, findings } = fairdice.stats(Buffer.from(bytes, "latin1"));
  assert.equal(matches, 1);
  assert.deepEqual(
    findings.map(({ code, message }) => `${code} ${/“(.*?)”/.exec(message)[1]}`),
    ["zip-method b.mat", "file-left-out Müller.mat", "file-left-out Zé.mat"],
  );

  // The mark of a split archive counts in its offsets.
  const split = Buffer.concat([Buffer.from("PK\x07\x08"), zipSync({ "a.mat": strToU8(season[0]) })]);
  for (const at of [split.lastIndexOf("PK\x01\x02") + 42, split.length - 6])
    split.writeUInt32LE(split.readUInt32LE(at) + 4, at);
  assert.deepEqual(fairdice.stats(split), fairdice.stats(season[0]));
});

test("a zip is held to a limit, and a damaged one is named", () => {
  const zip = Buffer.from(zipSync({ "a.mat": new Uint8Array(2 ** 19) }, { level: 0 }));
  assert.throws(() => fairdice.stats(zip.subarray(0, 200)), { code: "zip-damaged" });
  zip.writeUInt32LE(2 ** 30, zip.indexOf("PK\x01\x02") + 24);
  assert.throws(() => fairdice.stats(zip), { code: "zip-too-large" });
});

test("a zip may unpack to only so many times its size, and an entry that fails its checksum is named", () => {
  const bomb = zipSync(
    Object.fromEntries(Array.from({ length: 40 }, (_, at) => [`${at}.mat`, strToU8(season[0].repeat(100))])),
  );
  assert.ok(bomb.length < 200_000);
  assert.throws(() => fairdice.stats(bomb), { code: "zip-too-large" });
  const zip = Buffer.from(zipSync({ "a.mat": strToU8(season[0]), "b.mat": strToU8(season[1]) }, { level: 0 }));
  zip[60] ^= 1;
  const { matches, findings } = fairdice.stats(zip);
  assert.deepEqual([matches, findings.length], [1, 1]);
  assert.match(findings[0].message, /“a.mat”.*checksum/);
});

test("the board refuses what the dice or the closed points do not allow, and 00 is a resignation", () => {
  const after = (first, second) =>
    codes(fairdice.stats(`Game 1\nA : 0   B : 0\n 1) ${first.padEnd(20)}${second}\n 2) 21: 6/4 6/5`));
  for (const play of ["65: 24/13", "65: 24/18 18/13", "33: 8/5(2) 13/10(2)"])
    assert.deepEqual(after("31: 8/5 6/5", play), [], play);
  for (const play of ["65: 24/23", "65: 24/18", "65: 13/6 13/9", "55: 24/14 13/3", "44: 24/8", "42: 13/11 13/11"])
    assert.deepEqual(after("31: 8/5 6/5", play), ["game-not-replayed"], play);
  const resigned = fairdice.stats(
    "Game 1\nA : 0   B : 0\n 1) 31: 8/5 6/5      65: 24/13\n 2) 21: 6/4 6/5      00: ????",
  );
  assert.deepEqual([resigned.rolls, resigned.findings], [3, []]);
});

test("a loop of links, or a link to nothing, in a folder is named and skipped", async () => {
  mkdirSync(scratch("linked"));
  scratch("linked/a.mat", season[0]);
  for (const [name, target] of [
    ["round", "."],
    ["self", "self"],
    ["gone.mat", "nowhere"],
  ])
    symlinkSync(target, scratch(`linked/${name}`));
  const { matches, findings } = await commandJson(["stats", scratch("linked")]);
  assert.deepEqual(
    [matches, findings.map(({ message }) => /linked\/([\w.]+)/.exec(message)[1])],
    [1, ["gone.mat", "round", "self"]],
  );
});

test("a damaged game, a variant or a stray file is listed, and spoils nothing else", () => {
  const [first, ...rest] = season;
  const others = fairdice.stats(rest);
  const spoilt = [
    [first.replace(/ {2}3\).*\n/, ""), "game-damaged"],
    [first.replace(/\d+\/\d+/, "2/1"), "game-not-replayed"],
    [`; [Variation "Nackgammon"]\n${first}`, "game-variant"],
  ];
  for (const [text, code] of spoilt) {
    for (const input of [[text, ...rest], [text, ...rest].join("\n")]) {
      const stats = fairdice.stats(input);
      assert.deepEqual(
        [codes(stats), stats.games, stats.players.map(countsOf)],
        [[code], 12, others.players.map(countsOf)],
      );
      assert.ok(stats.rolls > others.rolls);
    }
  }
  const strays = fairdice.stats(["RGMH\x01", '{"format":"BGF"}\n\x1f', "", "notes", ...rest]);
  assert.deepEqual(measures(strays), measures(others));
  assert.match(
    strays.findings.map(({ message }) => message).join("\n"),
    /eXtreme Gammon.*\n.*BGBlitz.*\n.*empty.*\n.*not a backgammon/,
  );
  assert.throws(() => fairdice.stats(""), /empty/);
});

test("the tail of unequal chances is exact", () => {
  // Two points are closed for the first try, and three for the second. Both fail.
  const text =
    "Game 1\nA : 0   B : 0\n 1) 31: 8/5 6/5      62: 24/18 13/11\n 2) 61: 13/7* 8/7    65:\n 3) 42: 8/4 6/4      54:";
  const { barEntries } = fairdice.stats(text).players[1];
  assert.deepEqual([barEntries.tries, barEntries.observed], [2, 0]);
  assert.ok(Math.abs(barEntries.chance - (4 / 36) * (9 / 36)) < 1e-15);
});

test("fair seasons are seldom called unusual, and rigged ones nearly always", () => {
  const random = seeded("answers");
  const unusual = (count, options) =>
    Array.from({ length: count }, () => fairdice.stats(playSeason(random, 60, options))).filter(
      (stats) => stats.unusual,
    );
  assert.ok(unusual(30).length <= 1);
  const caught = unusual(10, { rigged: true });
  assert.ok(caught.length >= 9);
  assert.match(caught[0].summary, /me entered from the bar \d+ times.*at most about 1 in|fewer than/);
  assert.equal(fairdice.stats(playGame(random, ["a", "b"])).players[1].name, "b");
});

test("a receipt with other dice gets its face counts", () => {
  const rolls = Array.from({ length: 50 }, (_, n) => formulas.fairdice(serverSeed, "c", n, { dice: 3, sides: 20 }));
  const { faces, unusual } = fairdice.stats({ ...honest(), dice: 3, sides: 20, rolls });
  const seen = rolls.flatMap((roll) => roll.split("-"));
  assert.deepEqual(
    [faces.map(({ observed }) => observed), unusual],
    [Array.from({ length: 20 }, (_, i) => seen.filter((face) => face === String(i + 1)).length), false],
  );
  assert.equal(fairdice.stats({ dice: 1, sides: 20, rolls: Array(30).fill(20) }).unusual, true);
});
