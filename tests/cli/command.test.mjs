import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import Papa from "papaparse";
import { command, commandJson, execute, inProject, scratch } from "../support/project.mjs";
import { bets, csvOf, deal, honest, matFile, sha256, withRoll } from "../support/reference.mjs";

const game = honest();
const flags = ({ commitment, serverSeed, clientSeed, rolls }) => [
  "--commitment",
  commitment,
  "--server-seed",
  serverSeed,
  "--client-seed",
  clientSeed,
  "--rolls",
  rolls.join(" "),
];

test("each verdict has its exit code, and --json prints the report alone", async () => {
  const receipts = {
    verified: game,
    mismatch: withRoll(game, 4, "63"),
    invalid: withRoll(game, 4, "67"),
    inconclusive: { ...game, rolls: [] },
  };
  for (const [status, [verdict, receipt]] of Object.entries(receipts).entries()) {
    const [report, plain] = [
      await commandJson(["verify", ...flags(receipt)]),
      await command(["verify", ...flags(receipt)]),
    ];
    assert.deepEqual([report.status, report.verdict, report.stderr, plain.status], [status, verdict, "", status]);
    assert.ok(plain.stdout.startsWith(`${verdict.toUpperCase()}: ${report.summary}`));
  }
});

test("a receipt comes from a link, a file or standard input, and flags override it", async () => {
  const { link } = await commandJson(["link", ...flags(game), "--page", "https://dice.example/v.html"]);
  const runs = [
    [[link]],
    [[scratch("r.json", `\ufeff${JSON.stringify(game)}`)]],
    [[scratch("r.txt", `${link}\r\n`)]],
    [["-"], { input: link }],
    [[scratch("wrong.json", { ...game, clientSeed: "x" }), "--client-seed", "lucky-7"]],
  ];
  for (const [args, options] of runs)
    assert.equal((await command(["verify", ...args], options)).status, 0, args.join());
  assert.equal((await command(["verify", link.slice(0, -2)])).status, 2);
  assert.equal((await commandJson(["verify", link.slice(0, -2), "--ignore-check"])).checked, 9);
});

test("usage errors are invalid, in JSON too", async () => {
  for (const args of [
    [],
    ["frob"],
    ["verify"],
    ["verify", "--frob"],
    ["verify", "--rolls"],
    ["verify", "--rolls", "--confirm"],
    ["new", "--json=1"],
    ["new", "--dice", "3"],
    ["new", "extra"],
    ["formulas", "stake", "extra"],
    ["verify", scratch("absent")],
    ["verify", "a", "b"],
    ["roll", "--server-seed", "s"],
    ["roll", "--server-seed=s", "--client-seed=c", "--count=-1"],
    ["history"],
    ["audit"],
    ["stats"],
    ["link"],
  ]) {
    const { status, verdict, summary } = await commandJson(args);
    assert.deepEqual([status, verdict], [2, "invalid"], args.join());
    assert.doesNotMatch(summary, /stopped|undefined/);
  }
});

test("every command has help", async () => {
  const { stdout } = await command(["--help"]);
  const names = [...stdout.matchAll(/^ {2}([a-z]+) /gm)].map(([, name]) => name);
  assert.deepEqual(names, [
    "verify",
    "roll",
    "new",
    "link",
    "key",
    "sign",
    "site",
    "history",
    "formulas",
    "stats",
    "audit",
    "selftest",
  ]);
  for (const name of names)
    assert.match((await command([name, "--help"])).stdout, new RegExp(`^Usage: fairdice ${name} `));
});

test("roll, new and selftest", async () => {
  assert.deepEqual(
    (await commandJson(["roll", "--server-seed", game.serverSeed, "--client-seed", "lucky-7", "--count", "2"])).rolls,
    ["45", "15"],
  );
  assert.deepEqual(
    (await commandJson(["roll", "--server-seed", "-s", "--client-seed", "-c"])).rolls,
    honest(10, "-c", "-s").rolls,
  );
  const [one, other] = [await commandJson(["new"]), await commandJson(["new"])];
  assert.equal(one.commitment, sha256(one.serverSeed));
  assert.notEqual(one.serverSeed, other.serverSeed);
  assert.equal((await command(["selftest"])).status, 0);
});

test("the flags of a fix work when pasted into a shell", async () => {
  const { rolls, ...seeds } = honest(8, "it's $(é)+`x`");
  const path = scratch("slipped.json", { ...seeds, clientSeed: "it's $(e\u0301) `x`", rolls: rolls.slice(1) });
  const advice = /Try again with: (.*)/.exec((await command(["verify", path])).stdout)[1];
  assert.equal(
    (await execute("sh", ["-c", `"$0" "$1" verify "$2" ${advice}`, process.execPath, inProject("dist/cli.mjs"), path]))
      .status,
    0,
  );
});

test("text from a receipt or match file cannot steer the terminal", async () => {
  const nasty = "\x1b[2J\u202e\x9b";
  const match = scratch("nasty.mat", matFile([["21", "31"]]).replace("Left", `a${nasty}b`));
  const history = scratch("nasty.csv", `${nasty},seed,nonce\n1,2,3`);
  for (const args of [
    ["verify", ...flags(honest(5, `a${nasty}`))],
    ["verify", "--scheme", nasty, "--commitment=1"],
    ["stats", match],
    ["history", history],
    [nasty],
    ["verify", nasty],
  ]) {
    const { stdout, stderr } = await command(args);
    assert.match(stdout + stderr, /\\u\{1b\}/);
    assert.ok([..."\x1b\u202e\x9b"].every((character) => !(stdout + stderr).includes(character)));
  }
});

test("a match file is checked and counted", async () => {
  const { rolls, ...seeds } = honest(40);
  const [receipt, match] = [scratch("seeds.json", seeds), scratch("game.mat", matFile(deal(rolls, [28])))];
  assert.equal((await commandJson(["verify", receipt, "--match", match, "--game", "1"])).checked, 28);
  const doubles = rolls.slice(0, 28).filter(([a, b]) => a === b).length;
  for (const source of [match, scratch("listed.json", { rolls: rolls.slice(0, 28) })]) {
    const stats = await commandJson(["stats", source]);
    assert.deepEqual([stats.status, stats.rolls, stats.doubles], [0, 28, doubles]);
  }
  assert.match(
    (await command(["stats", match])).stdout,
    /too small.*doubles in 13 rolls happens in about \d+% of matches.*one will usually look odd/s,
  );
});

test("a history names the flag for an unclear column, and exports no formula", async () => {
  const rows = [...bets("stake", 6)];
  const path = scratch("bets.csv", csvOf(rows).replace("result", "Outcome"));
  const unrelated = csvOf(rows.map(({ result: _, ...row }) => ({ ...row, Outcome: "1.23" })));
  assert.match((await command(["history", "-"], { input: unrelated })).stdout, /--column rolls=HEADER/);
  assert.match(
    (await command(["history", path, "--column", "result=Outcome"])).stdout,
    /Try again with: --scheme stake/,
  );
  assert.equal((await command(["history", "-", "--scheme=stake"], { input: csvOf(rows) })).status, 0);

  const hostile = scratch("hostile.csv", csvOf(rows.map((row) => ({ ...row, nonce: '"x;=1+1,@SUM(A1)"' }))));
  await command(["history", hostile, "--csv", scratch("findings.csv")]);
  const exported = readFileSync(scratch("findings.csv"), "utf8");
  assert.equal(Papa.parse(exported, { skipEmptyLines: true }).data.length, 7);
  assert.doesNotMatch(exported, /(^|[,;\t])["\s]*[=+@-]/m);
});

const shell = (line, ...args) =>
  execute("bash", [
    "-c",
    `fairdice() { "${process.execPath}" "${inProject("dist/cli.mjs")}" "$@"; }; ${line}`,
    "bash",
    ...args,
  ]);

test("only a verdict gives exit code 1, and output that is lost is no success", async () => {
  const path = scratch("twice.csv", csvOf([...bets("stake", 1500, 1500)].flatMap((bet) => [bet, bet])));
  assert.equal(
    (await shell('set -o pipefail; fairdice history "$1" --scheme stake --json 2>&1 | head -1', path)).status,
    0,
  );
  assert.equal((await shell("set -o pipefail; fairdice frob 2>&1 | true")).status, 2);
  const full = await shell("fairdice new >/dev/full");
  assert.deepEqual([full.status, /Cannot write/.test(full.stderr)], [2, true]);
});

test("no output replaces an input, under any name, even with --force", async () => {
  const csv = csvOf([...bets("stake", 3)]);
  const [path, profile] = [scratch("mine.csv", csv), scratch("profile.json", "{}")];
  for (const line of [
    'fairdice history "$1" --csv "$1"',
    'ln -sf "$1" "$1.link"; fairdice history "$1.link" --csv "$1"',
    'fairdice history - --csv "$1" <"$1"',
    'fairdice audit --rpc unused --contract 0x0 --profile "$2" --save "$2"',
  ]) {
    const { status, stderr } = await shell(`${line} --force`, path, profile);
    assert.deepEqual([status, /this command reads/.test(stderr)], [2, true], line);
  }
  assert.equal(readFileSync(path, "utf8"), csv);
});

test("--pin takes a pin export", async () => {
  const pin = inProject("tests/fixtures/formats/pins-1.json");
  assert.equal((await command(["verify", ...flags(game), "--pin", pin])).status, 0);
  assert.match(
    (await command(["verify", ...flags(honest(10, "other")), "--pin", pin])).stdout,
    /^MISMATCH.*but you pinned/,
  );
});
