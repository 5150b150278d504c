// Live receipts, and the dealers that write them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "../../dist/index.mjs";
import { chainOf, linkBefore, liveGame, liveRoll, rootReply, withTurn } from "../support/live.mjs";
import { codesOf, commandJson, inProject, readJson, readText, scratch, succeed } from "../support/project.mjs";
import { altered, honest, sha256 } from "../support/reference.mjs";
import { keyFor, withSeat } from "../support/tables.mjs";

const fairdice = await load();
const linkTo = (receipt) => fairdice.link(receipt, "https://dice.example/fairdice.html");
const fixture = (name) => readText("tests/fixtures/formats", name).trim();
function outline(receipt, options) {
  const report = fairdice.verify(receipt, options);
  return `${report.verdict}:${[...new Set(codesOf(report))]}`;
}
const game = liveGame();
const rigged = withTurn(game, 3, { roll: altered(game.turns[3].roll) });

test("the independent script's games verify, as JSON and as links, and have its statements", () => {
  for (const { receipt, statement } of readJson("vectors/live.json")) {
    assert.equal(fairdice.statement(receipt), statement);
    const { operatorKey: _unsigned, ...plain } = receipt;
    const hasAbsence = plain.turns.some(({ without }) => without);
    for (const given of [plain, linkTo(plain)]) {
      const gaps = [plain.ask && "ask-left-open", hasAbsence && "seats-left-out"].filter(Boolean);
      assert.equal(outline(given), gaps.length > 0 ? `inconclusive:${gaps}` : "verified:");
      const { verdict, checked } = fairdice.verify(given, { confirmed: true });
      assert.deepEqual([verdict, checked], ["verified", plain.turns.length]);
    }
  }
});

test("one turn is an ordinary one-roll receipt", () => {
  const clientSeed = `${game.seats[0].seed}:${game.seats[1].seed}`;
  const { serverSeed } = game;
  const turn = { commitment: sha256(serverSeed), serverSeed, clientSeed, rolls: game.turns.at(-1).roll };
  assert.equal(outline(turn), "verified:");
});

test("a 150-turn game of four seats fits a link of 2,000 characters", () => {
  const link = linkTo(liveGame(150, ["Red", "Green", "Blue", "Gold", "Bot"]));
  assert.ok(link.length < 2000, `${link.length}`);
  assert.equal(fairdice.verify(link).checked, 150);
});

test("a changed roll is named by its turn, and an unsigned link accuses nobody", () => {
  const { verdict, accuses, mismatches, findings } = fairdice.verify(linkTo(rigged));
  assert.deepEqual([verdict, accuses, findings[0].turn, findings[0].seat], ["mismatch", false, 4, 1]);
  assert.deepEqual(mismatches, [
    { index: 4, seat: 1, shape: "2d6", shown: rigged.turns[3].roll, derived: game.turns[3].roll },
  ]);
  assert.equal(fairdice.verify(rigged).accuses, false);
  assert.equal(outline(linkTo(game).slice(0, -12)), "invalid:link-damaged");
});

test("whatever else is wrong with a live receipt has its own finding", () => {
  const other = sha256("other");
  const cases = [
    [{ ...game, serverSeed: other }, "mismatch:link-differs"],
    [withSeat(game, 1, { seed: other }), "mismatch:link-differs"],
    [{ ...game, turns: game.turns.slice(0, -1) }, "mismatch:link-differs"],
    [{ ...game, serverSeed: undefined }, "inconclusive:no-link"],
    [withSeat(game, 0, { seed: undefined }), "inconclusive:no-link"],
    [{ ...game, ask: { turn: 7, seat: 1, shape: "2d6" } }, "inconclusive:ask-left-open"],
    [liveGame(2, ["Bot"]), "inconclusive:house-alone"],
    [liveGame(0), "inconclusive:no-turns"],
    [{ ...game, results: "66 66 66" }, "inconclusive:unused-value"],
    [{ ...game, rolls: "66" }, "invalid:not-for-live"],
    [{ ...game, firstIndex: 1 }, "invalid:not-for-live"],
    [withTurn(game, 0, { shown: "66" }), "invalid:turn-field"],
    [withTurn(game, 0, { seat: 4 }), "invalid:turn-field"],
    [withTurn(game, 0, { without: [3] }), "invalid:turn-field"],
    [withTurn(game, 0, { roll: "4545" }), "invalid:turn-field"],
    [withTurn(game, 0, { note: "x".repeat(201) }), "invalid:too-long"],
  ];
  for (const [receipt, expected] of cases) assert.equal(outline(receipt), expected, JSON.stringify(receipt));
  assert.match(fairdice.verify({ ...game, end: undefined }).summary, /6 rolls so far/);
  assert.equal(outline(withSeat(game, 1, { name: "Red" })), "verified:");
});

test("in other games, the keys of a live game are still the site's own", () => {
  assert.equal(outline({ ...honest(), turns: 31, end: "resigned", ask: "draw?" }), "verified:");
});

test("a signature covers every turn, and two signed stories are proof to anyone", async () => {
  const sign = (receipt) => keyFor("house").sign(fairdice.statement, receipt);
  assert.equal(fairdice.verify(linkTo(sign(game))).signedBy, keyFor("house").operatorKey);
  for (const forged of [withTurn(sign(game), 0, { seat: 2 }), { ...sign(game), end: undefined }])
    assert.equal(fairdice.verify(forged).verdict, "invalid");

  const pin = sign({ ...liveGame(2), end: undefined, ask: { turn: 3, seat: 1, shape: "2d6" } });
  const dispute = { format: "fairdice-dispute", version: 1, receipt: sign(game), pin };
  const { status, accuses, findings } = await commandJson(["verify", scratch("dispute.json", dispute)]);
  assert.deepEqual([status, accuses, findings.some(({ code }) => code === "signed-proof")], [1, true, true]);
});

test("a pin binds the roots, the turns and the open ask", () => {
  const earlier = { ...liveGame(3), end: undefined };
  const ask = (seat) => ({ ...earlier, ask: { turn: 4, seat, shape: "2d6" } });
  assert.equal(outline(game, { pin: ask(1) }), "verified:");
  for (const pin of [ask(2), withTurn(earlier, 1, { seat: 3 }), withSeat(earlier, 1, { root: sha256("x") })])
    assert.equal(outline(game, { pin }), "mismatch:pinned-game-differs");
  assert.equal(outline(liveGame(3), { pin: ask(1) }), "inconclusive:ask-left-open");
  assert.equal(outline(earlier, { pin: game }), "inconclusive:receipt-behind");
});

function seated() {
  const table = fairdice.createLiveTable();
  assert.deepEqual([table.seat("Twin"), table.seat("Twin"), table.houseSeat("Bot")], [1, 2, 3]);
  return { table, red: chainOf("red"), blue: chainOf("blue") };
}
const refuses = (step, code, seat) => assert.throws(step, seat ? { code, seat } : { code });

test("the dealer rolls by the protocol, through restarts and an absence", () => {
  let { table, red, blue } = seated();
  assert.deepEqual(table.waitingFor(), [1, 2]);
  table.accept(1, rootReply(table, red[0]));
  table.accept(2, rootReply(table, blue[0]));
  for (let turn = 1; turn <= 5; turn++) {
    const isAway = turn === 2 || turn === 3;
    table.ask(1, "3d20", { note: "ü & 100%", without: turn === 3 ? [2] : [] });
    table.accept(1, red[turn]);
    table = fairdice.resumeLiveTable(table.save());
    assert.equal(table.progress().ask.note, "ü & 100%");
    assert.ok(!JSON.stringify(table.progress()).includes(red[turn]), "a link is shown only with its roll");
    assert.deepEqual(table.waitingFor(), turn === 3 ? [] : [2]);
    if (!isAway) table.accept(2, blue[turn]);
    const roll = table.roll({ without: table.waitingFor() }).join("-");
    const { serverSeed, commitment } = table.progress();
    assert.equal(linkBefore(serverSeed, turn), commitment);
    assert.equal(roll, liveRoll(serverSeed, isAway ? [red[turn]] : [red[turn], blue[turn]], "3d20"));
  }
  table.end();
  assert.equal(outline(table.link("")), "inconclusive:seats-left-out");
  assert.equal(outline(table.receipt(), { confirmed: true }), "verified:");
});

test("the dealer refuses a wrong, late or repeated value, names the seat, and changes nothing", () => {
  const { table, red, blue } = seated();
  table.accept(1, rootReply(table, red[0]));
  refuses(() => table.ask(1), "dealer-waiting", 2);
  // A late reply to other dice must not become a root here.
  for (const reply of [blue[0], rootReply(seated().table, blue[0])])
    refuses(() => table.accept(2, reply), "dealer-reply-wrong", 2);
  refuses(() => table.accept(1, rootReply(table, red[0])), "dealer-reply-repeated", 1);
  refuses(() => table.accept(2, rootReply(table, red[0])), "dealer-reply-wrong", 2);
  refuses(() => table.accept(3, rootReply(table, blue[0])), "dealer-reply-wrong", 3);
  table.accept(2, rootReply(table, blue[0]));
  refuses(() => table.roll(), "dealer-no-ask");
  table.ask(1);
  table.accept(1, red[1]);
  const saved = table.save();
  for (const reply of [red[1], blue[2], blue[1].toUpperCase(), "", null, {}])
    refuses(() => table.accept(2, reply), "dealer-reply-wrong", 2);
  refuses(() => table.accept(1, red[1]), "dealer-reply-repeated", 1);
  refuses(() => table.roll(), "dealer-waiting", 2);
  refuses(() => table.ask(2), "dealer-ask-open");
  refuses(() => table.end(), "dealer-ask-open");
  refuses(() => table.seat("Late"), "dealer-game-begun");
  refuses(() => table.receipt(), "dealer-not-ended");
  assert.equal(table.save(), saved);
  table.roll({ without: [2] });
  refuses(() => table.accept(2, blue[1]), "dealer-reply-late", 2);
  table.end();
  refuses(() => table.ask(1), "dealer-game-ended");
  refuses(() => fairdice.resumeLiveTable(saved.replace("1", "2")), "dealer-state");
  refuses(() => fairdice.resumeLiveTable(fairdice.createTable().save()), "dealer-state");
});

test("the Python dealer deals a live game to our witnesses", async () => {
  const [red, blue] = [chainOf("red", 3), chainOf("blue", 3)];
  const script = `
import json, runpy
table = runpy.run_path(${JSON.stringify(inProject("web/examples/dealer.py"))})["LiveTable"](["Réd", "Blue", "Bot"], (3,))
chains = ${JSON.stringify([red, blue])}
for turn, shape in enumerate(["", "2d6", "2d20", "1d4"]):
    if turn:
        table.ask(turn, shape, "a note")
        print(json.dumps(table.progress()))
    for seat in table.waiting_for():
        table.accept(seat, chains[seat - 1][turn])
    if turn:
        table.roll()
print(json.dumps(table.end("")))`;
  const printed = (await succeed("python", ["-I", "-X", "utf8", "-c", script])).trim().split("\n").map(JSON.parse);
  const link = printed.pop();
  const witness = fairdice.createWitness({ seat: 1 });
  for (const message of printed) {
    witness.see(message);
    assert.equal(outline(link, { pin: message }), "verified:");
  }
  assert.deepEqual([witness.report().checked, fairdice.verify(link).checked], [2, 3]);
});

test("a version 1 live link and saved live table stay readable", () => {
  assert.equal(fairdice.verify(fixture("link-1-live.txt")).checked, 6);
  assert.equal(outline(fixture("link-1-live.txt")), "verified:");
  const table = fairdice.resumeLiveTable(fixture("live-1.txt"));
  table.accept(2, chainOf("blue")[2]);
  const roll = table.roll().join("");
  assert.equal(roll, liveRoll(table.progress().serverSeed, [chainOf("red")[2], chainOf("blue")[2]], "2d6"));
});

test("a version 2 saved live table stays readable", () => {
  const table = fairdice.resumeLiveTable(readText("tests/fixtures/formats/live-2.txt").trim());
  table.end();
  const { verdict, checked } = fairdice.verify(table.receipt());
  assert.deepEqual([verdict, checked], ["verified", 3]);
});
