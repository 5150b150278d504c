import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { load } from "../../dist/index.mjs";
import { codesOf, inProject, needsOutsideData, outsideData, readJson, readText } from "../support/project.mjs";
import {
  altered,
  commitmentFor,
  deal,
  formulas,
  highFirst,
  honest,
  matFile,
  rollsFor,
  serverSeed,
} from "../support/reference.mjs";

const fairdice = await load();
const { rolls: sequence, ...seeds } = honest(200);
// The second game opens on 1-1, a tie.
const games = deal(sequence, [8, 20, 0, 15]);
const check = (played, options, receipt = seeds) => fairdice.verify(receipt, { match: matFile(played), ...options });
const foreign = (length, name = "other") => deal(rollsFor(name, "c", 60), [length])[0];

test("a whole match verifies, and its unrecorded ties are counted", () => {
  const report = check(games);
  assert.deepEqual([report.verdict, report.checked], ["verified", 43]);
  assert.match(report.findings.find(({ code }) => code === "ties-skipped").message, /^\d opening tie/);
});

test("a changed die names the game, the move and the player", () => {
  const report = check(games.with(1, games[1].with(5, altered(games[1][5]))));
  const { game, move, player } = report.mismatches[0];
  assert.deepEqual([report.verdict, report.mismatched, game, move, player], ["mismatch", 1, 2, 3, "Right"]);
  assert.match(report.summary, /Right's roll in game 2, move 3/);
});

test("a double in the middle of a game is never skipped as a tie", () => {
  assert.deepEqual(codesOf(check([sequence.slice(0, 20).toSpliced(8, 1).map(highFirst)])), ["roll-skipped"]);
});

test("one honest game never passes for the match", () => {
  for (const at of [0, 1]) {
    const played = [foreign(20), foreign(20, "third")].toSpliced(at, 0, deal(sequence, [20])[0]);
    const report = check(played);
    assert.deepEqual(
      [report.verdict, codesOf(report), report.findings[0].game],
      ["inconclusive", ["one-game"], at + 1],
    );
    assert.match(check(played, { game: at + 1 }).summary, new RegExp(`^Game ${at + 1}: All 20`));
    assert.equal(check(played, { game: 3 }).verdict, "inconclusive");
  }
  assert.equal(check([foreign(20), foreign(20, "third")]).verdict, "mismatch");
  assert.deepEqual(codesOf(check(games, { game: 9 })), ["match-no-such-game"]);
});

test("a sequence that runs on into a later game and then differs is a mismatch", () => {
  assert.equal(check([games[0], [...games[1].slice(0, 6), ...foreign(14)]]).verdict, "mismatch");
  assert.equal(check([games[0].with(2, "21"), games[1]]).verdict, "mismatch");
  assert.equal(check(games, { game: 2 }).verdict, "verified");
});

test("a receipt's rolls and a match file must agree", () => {
  const played = deal(sequence, [8, 20]);
  const codes = (rolls) => codesOf(check(played, {}, { ...seeds, rolls }));
  assert.deepEqual(codes(sequence.slice(0, 29)), []);
  assert.deepEqual(codes(played.flat()), []);
  assert.deepEqual(codes(sequence.slice(0, 29).with(3, "21")), ["rolls-disagree", "roll-differs"]);
  assert.deepEqual(codes(sequence.slice(0, 29).with(8, "66")), ["roll-differs"]);
  assert.deepEqual(codes(sequence.slice(0, 20)), ["lengths-differ"]);
  assert.ok(
    codesOf(check([played[0].with(3, "21")], {}, { ...seeds, rolls: sequence.slice(0, 8) })).includes("rolls-disagree"),
  );
});

test("without the seeds, a list that contradicts the match file is still a mismatch", () => {
  const verdictOf = (rolls) => check(games, {}, { commitment: seeds.commitment, rolls }).verdict;
  assert.deepEqual([games.flat(), games[1], games.flat().with(3, "21")].map(verdictOf), [
    "inconclusive",
    "inconclusive",
    "mismatch",
  ]);
});

test("a narde file carries its own receipt", () => {
  const openings = Array.from({ length: 9 }, (_, k) => formulas.narde(serverSeed, "", `open:${k}`));
  const opening = openings.find(([a, b]) => a !== b);
  const turns = Array.from({ length: 12 }, (_, n) => formulas.narde(serverSeed, "", n + 1));
  const headers = {
    "Dice Formula": "narde-hmac-sha256-v1",
    "Dice Seed Hash": commitmentFor("narde", serverSeed),
    "Dice Seed": serverSeed,
    "Opening Roll": [...opening].join("-"),
  };
  const codes = (rolls, more) =>
    codesOf(fairdice.verify({}, { match: matFile([rolls.map(highFirst)], { ...headers, ...more }) }));
  assert.deepEqual(codes(turns, { "Opening Dice": "fresh" }), []);
  assert.deepEqual(codes(turns.with(0, opening), { "Opening Dice": "carried" }), []);
  assert.deepEqual(codes(turns.with(7, altered(turns[7])), { "Opening Dice": "fresh" }), ["roll-differs"]);
  assert.deepEqual(codes(turns, { "Opening Dice": "fresh", "Opening Roll": altered(opening) }), ["roll-differs"]);
});

test("moves that cannot come from their dice need the player's word", () => {
  const receipt = readText("tests/fixtures/gnubg/receipt.json");
  const match = readText("tests/fixtures/gnubg/match.mat");
  assert.equal(fairdice.verify(receipt, { match }).verdict, "verified");
  const moved = match.replace(/(\d\d: )\d+\/\d+/, "$124/1");
  assert.deepEqual(codesOf(fairdice.verify(receipt, { match: moved })), ["moves-differ"]);
  assert.equal(fairdice.verify(receipt, { match: moved, confirmed: true }).verdict, "verified");
});

test("a binary or unknown file says what to export", () => {
  for (const match of [Uint8Array.of(0x52, 0x47, 0x4d, 0x48, 1, 0, 0, 0), "Dear support"])
    assert.match(fairdice.verify(seeds, { match }).summary, /\.mat or \.txt\), or as \.sgf/);
});

test("a match that GNU Backgammon played verifies as .mat and .sgf, and fails at the changed move", () => {
  const receipt = readJson("tests/fixtures/gnubg/receipt.json");
  const [mat, sgf] = ["mat", "sgf"].map((type) => readText(`tests/fixtures/gnubg/match.${type}`));
  const [fromMat, fromSgf] = [mat, sgf].map((match) => fairdice.verify(receipt, { match }));
  assert.deepEqual(
    [fromMat.verdict, fromSgf.verdict, fromSgf.checked],
    ["verified", "verified", mat.match(/\d\d: /g).length],
  );
  assert.deepEqual(
    fairdice.stats(mat).players.map(({ name, rolls }) => [name, rolls]),
    fairdice.stats(sgf).players.map(({ name, rolls }) => [name, rolls]),
  );

  const lastGame = mat.match(/Game \d+/g).length;
  const row = /\n {2}3\) (\d\d):/.exec(mat.slice(mat.lastIndexOf("Game")));
  const before = mat.slice(0, mat.lastIndexOf("Game") + row.index).match(/\d\d: /g).length;
  const changeRoll = (text, pattern) => {
    let seen = 0;
    return text.replace(pattern, (roll) => (seen++ === before ? altered(roll) : roll));
  };
  for (const match of [changeRoll(mat, /\d\d(?=: )/g), changeRoll(sgf, /(?<=;[BW]\[)\d\d/g)]) {
    const { mismatches } = fairdice.verify(receipt, { match });
    assert.deepEqual(
      mismatches.map(({ game, move, player }) => [game, move, player]),
      [[lastGame, 3, "Left"]],
    );
  }
});

test("real exports give their rolls, however they were saved", needsOutsideData, () => {
  for (const [name, expected] of Object.entries(JSON.parse(readFileSync(outsideData("matches/rolls.json"), "utf8")))) {
    const text = readFileSync(outsideData("matches", name), "utf8").replaceAll("\r", "");
    const variants = [
      text,
      `\ufeff${text}`,
      text.replaceAll("\n", "\r\n"),
      text.replace(/ {2,}/g, "\t"),
      Buffer.from(`\ufeff${text}`, "utf16le"),
    ];
    const all = expected.flatMap((game) => game.split(" ").filter(Boolean));
    // Its names may be lost in another encoding, but not its rolls.
    assert.equal(fairdice.stats(Buffer.from(text, "latin1")).rolls, all.length, name);
    assert.ok(!codesOf(fairdice.verify(seeds, { match: text })).some((code) => /unread|turns/.test(code)), name);
    for (const match of variants) {
      const stats = fairdice.stats(match);
      assert.deepEqual([stats.rolls, stats.doubles], [all.length, all.filter(([a, b]) => a === b).length], name);
      assert.deepEqual(
        stats.players.map(({ name, grid }) => [name, grid]),
        fairdice.stats(text).players.map(({ name, grid }) => [name, grid]),
        name,
      );
      // A receipt's list is compared with the file roll by roll, so agreement shows that every roll was read in its place.
      const codes = (rolls) =>
        codesOf(fairdice.verify({ ...seeds, rolls }, { match })).filter((code) =>
          ["rolls-disagree", "lengths-differ"].includes(code),
        );
      if (all.length > 0)
        assert.deepEqual([codes(all), codes(all.with(-1, altered(all.at(-1))))], [[], ["rolls-disagree"]], name);
    }
  }
});

test("statistics leave opening rolls out, and use exact tails", () => {
  const left = ["31", ...Array(8).fill("66"), ...Array(19).fill("21")];
  const { rolls, doubles, players } = fairdice.stats(matFile([left.flatMap((roll) => [roll, "43"])]));
  const exact = readJson("vectors/tails.json")[0];
  assert.deepEqual(
    [rolls, doubles, players[0].measured, players[0].tooFew, players[0].longestRun.observed, players[0].pips.observed],
    [56, 8, exact.rolls, true, 8, 8 * 24 + 19 * 3],
  );
  assert.ok(Math.abs(players[0].doubles.chance / exact.chance - 1) < 1e-12);
  assert.deepEqual([players[0].grid[5][5], players[0].faces[5].observed, players[1].doubles.side], [8, 16, "at-most"]);
});

test("no line of a season of real matches is taken for an unread roll", needsOutsideData, () => {
  for (const name of readdirSync(outsideData("season")))
    assert.deepEqual(
      codesOf(fairdice.verify({}, { match: readFileSync(outsideData("season", name)) })),
      ["no-commitment", "no-server-seed"],
      name,
    );
});

test("names in UTF-16 keep their rolls", () => {
  const [wide, plain] = ["utf16", "utf8"].map((name) =>
    fairdice.stats(readFileSync(inProject(`tests/fixtures/cases/verdicts/cyrillic-${name}.mat`))),
  );
  assert.deepEqual(wide, plain);
  assert.deepEqual(
    wide.players.map(({ name, doubles }) => [name, doubles.observed]),
    [
      ["Иван", 0],
      ["Олег", 4],
    ],
  );
});
