// The two scripts on the page, held to `verify`: they pass honest links, and nothing that it does not pass.

import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "../../dist/index.mjs";
import { liveGame, withTurn } from "../support/live.mjs";
import { execute, readJson, readText, scratch, succeed } from "../support/project.mjs";
import { altered, formulas, honest, seeded, sha256 } from "../support/reference.mjs";
import { keyFor, seedsFor, table, withSeat } from "../support/tables.mjs";

const fairdice = await load();
const linkTo = (receipt) => fairdice.link(receipt, "https://dice.example/fairdice.html");
const unchecked = (link) => link.replace(/check=\w+&/, "");
const [python, javascript] = ["py", "js"].map((ending) => readText(`web/page/check.${ending}`));
const withoutLastLine = (script) => script.trimEnd().replace(/.*$/, "");

const inJavascript = new Function(`${withoutLastLine(javascript)}; return check;`)();
const pythonForMany = `${withoutLastLine(python)}
def answer(link):
    try:
        return check(link)
    except (SystemExit, Exception):
        return None
print(json.dumps([answer(link) for link in json.loads(input())]))`;

/** For each link, what both scripts print if they pass it, and null if neither does. */
async function answers(links) {
  const input = JSON.stringify(links);
  const printed = JSON.parse(await succeed("python3", ["-I", "-X", "utf8", "-c", pythonForMany], { input }));
  for (const [at, link] of links.entries()) assert.equal(await inJavascript(link).catch(() => null), printed[at], link);
  return printed;
}

const random = seeded("scripts");
const shapes = ["2d6", "1d6", "5d9", "2d10", "1d20", "40d6", "3d256", "1d2"];
const total = (roll, sides) => [...(sides > 9 ? roll.split("-") : roll)].reduce((sum, face) => sum + Number(face), 0);

function oneSeedGame() {
  const [serverSeed, clientSeed] = [random.hex(64), random.text(1 + random.below(20), "abcXYZ019-_:&=%+#?/")];
  const [dice, sides] = random.pick(shapes).split("d").map(Number);
  const firstIndex = random.below(2);
  const rolls = Array.from({ length: 1 + random.below(12) }, (_, i) =>
    formulas.fairdice(serverSeed, clientSeed, firstIndex + i, { dice, sides }),
  );
  const shown = random.below(4) ? { rolls } : { totals: rolls.map((roll) => total(roll, sides)) };
  return { commitment: sha256(serverSeed), serverSeed, clientSeed, firstIndex, dice, sides, ...shown };
}

function tableGame() {
  const counts = Object.fromEntries([1, 2].map(() => [random.pick(shapes), 1 + random.below(6)]));
  return table(seedsFor(2 + random.below(5), random.hex(8)), counts, random.hex(64));
}

const games = Array.from({ length: 120 }, (_, i) => (i % 2 ? tableGame() : oneSeedGame()));

test("honest links pass, signed or not, and the output shows their rolls", async () => {
  const house = keyFor("house");
  const receipts = [
    ...games,
    ...games.slice(0, 4).map((game) => house.sign(fairdice.statement, game)),
    ...readJson("vectors/tables.json").map(({ tableSeed: _derived, ...receipt }) => receipt),
    { ...honest(), scheme: "fairdice", commitOver: "text", gameId: "7" },
    honest(300),
  ];
  const links = receipts.map(linkTo);
  for (const [at, printed] of (await answers(links)).entries()) {
    assert.equal(fairdice.verify(links[at]).verdict, "verified", links[at]);
    assert.match(printed, /^PASSED/, links[at]);
    const lists = (receipts[at].seats ?? [receipts[at]]).map(({ rolls, totals }) => rolls ?? totals);
    for (const list of lists.flatMap((each) => (Array.isArray(each) ? [each] : Object.values(each))))
      assert.ok(printed.includes(`: ${list.join(" ")}`), links[at]);
  }
});

const liveGames = Array.from({ length: 20 }, (_, i) => liveGame(1 + i, ["Réd", "Blue", "Bot"].slice(i % 2), `${i}`));

test("a live link passes when it has ended with nobody left out", async () => {
  const vectors = readJson("vectors/live.json").map(({ receipt: { operatorKey: _unsigned, ...receipt } }) => receipt);
  const last = liveGames.at(-1);
  const rigged = withTurn(last, 2, { roll: altered(last.turns[2].roll) });
  const receipts = [...liveGames, ...vectors, rigged, { ...last, end: false }];
  for (const [at, printed] of (await answers(receipts.map(linkTo))).entries()) {
    const { end, turns } = receipts[at];
    const isClean = Boolean(end) && receipts[at] !== rigged && !turns.some(({ without }) => without);
    assert.equal(printed !== null, isClean, linkTo(receipts[at]));
    if (isClean) assert.ok(printed.includes(`: ${turns.at(-1).roll}`), printed);
  }
});

test("no altered link passes, unless verify passes it too", async () => {
  const edits = [
    (link, at) => link.slice(0, at) + random.pick("123456") + link.slice(at + 1),
    (link, at) => link.slice(0, at) + random.pick("0a,-&=%+") + link.slice(at),
    (link, at) => link.slice(0, at) + link.slice(at + 1 + random.below(3)),
    (link, at) => link.slice(0, at),
  ];
  const links = [...games, ...liveGames].map(linkTo).flatMap((link) =>
    Array.from({ length: 16 }, (_, i) => {
      const whole = i < 4 ? link : unchecked(link);
      // Half of the edits are near the end, where the rolls are.
      const reach = i % 2 ? 20 : whole.length - whole.indexOf("#") - 1;
      return random.pick(edits)(whole, whole.length - 1 - random.below(reach));
    }),
  );
  const printed = await answers(links);
  assert.ok(printed.filter((text) => text === null).length > 0.8 * links.length);
  for (const link of links.filter((_, at) => printed[at]))
    assert.equal(fairdice.verify(link).verdict, "verified", link);
});

test("what the scripts do not understand never passes", async () => {
  const [single, seated] = [honest(), table()].map((receipt) => unchecked(linkTo(receipt)));
  const inSeats = (from, to) => {
    const values = new URLSearchParams(seated.split("#")[1]);
    values.set("seats", values.get("seats").replace(from, to));
    return `#${values}`;
  };
  const added = ["results=66", "rolls=66", "totals=12", "scheme=stake", "commitOver=bytes", "salt=x", "sides=300"];
  const links = [
    "",
    ...added.flatMap((pair) => [`${single}&${pair}`, `${seated}&${pair}`]),
    `${seated}&clientSeed=mine`,
    `${seated}&firstIndex=1`,
    single.replace("#", "?rolls=66#"),
    single.replace(/&rolls=.*/, ""),
    ...["", " lucky", "luсky", "lucky\u200b", "lucky\n"].map((seed) => linkTo(honest(5, seed))),
    linkTo({ ...honest(), firstIndex: 2, rolls: honest().rolls.slice(2) }),
    linkTo(table(seedsFor(3), {})),
    linkTo(withSeat(table(), 1, { seal: sha256("another") })),
    inSeats('"rolls":{', '"rolls":{"2d6":"66",'),
    inSeats('"name":"Red"', '"name":{"rolls":"66"}'),
    inSeats('"name":"Red"', '"totals":12'),
    inSeats('"name":"Red"', '"dice":"66"'),
  ];
  assert.deepEqual((await answers([single, seated, inSeats("", "")])).map(Boolean), [true, true, true]);
  for (const [at, printed] of (await answers(links)).entries()) assert.equal(printed, null, links[at]);
});

test("where verify passes a link that the scripts cannot read, their reason blames nobody", async () => {
  const [game, seated, live] = [honest(), table(), liveGames[3]];
  const written = (changes) => `#${new URLSearchParams({ ...game, rolls: game.rolls.join(""), ...changes })}`;
  const inCapitals = (receipt, value) => unchecked(linkTo(receipt)).replace(value, value.toUpperCase());
  const links = [
    ...[game.serverSeed.toUpperCase(), `0x${game.serverSeed}`, `${game.serverSeed} `].map((serverSeed) =>
      written({ serverSeed }),
    ),
    written({ commitment: game.commitment.toUpperCase() }),
    written({ clientSeed: `"${game.clientSeed}"` }),
    written({ rolls: game.rolls.join(",") }),
    written({ rolls: game.rolls.map((roll) => [...roll].join("-")).join(",") }),
    written({ rolls: game.rolls.map((roll) => [...roll].sort().reverse().join("")).join("") }),
    written({ nonce: 1, rolls: game.rolls.slice(1).join("") }),
    written().replace("serverSeed", "server_seed"),
    `${linkTo(game)}&utm_source=chat`,
    inCapitals(seated, seated.seats[0].seal),
    inCapitals(seated, seated.seats[1].seed),
    inCapitals(live, live.commitment),
  ];
  for (const link of links) {
    assert.equal(fairdice.verify(link).verdict, "verified", link);
    const { stderr } = await execute("python3", [scratch("check.py", python.replace('check("")', `check("${link}")`))]);
    assert.match(stderr, /^NOT PASSED: this script does not read .* That accuses nobody/, link);
    await assert.rejects(inJavascript(link), { message: stderr.slice("NOT PASSED: ".length, -1) }, link);
  }
  await assert.rejects(inJavascript(written({ serverSeed: sha256("another") })), /does not fit the commitment/);
});

test("each script runs as a file, and names the first roll that differs", async () => {
  const rigged = linkTo({ ...honest(), rolls: "45 15 66" });
  for (const [program, name, script] of [
    ["python3", "check.py", python],
    [process.execPath, "check.js", javascript],
  ]) {
    const { stdout, stderr } = await execute(program, [
      scratch(name, script.replace('check("")', `check("${rigged}")`)),
    ]);
    assert.equal(stdout + stderr, "NOT PASSED: Client seed lucky-7: roll 3 of 2d6 is 66, but the seeds give 64\n");
  }
});
