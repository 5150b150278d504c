import assert from "node:assert/strict";
import { truncateSync } from "node:fs";
import { test } from "node:test";
import { zstdCompressSync, zstdDecompressSync } from "node:zlib";
import { load } from "../../dist/index.mjs";
import { catchMemory } from "../support/memory.mjs";
import { commandJson, execute, inProject, readText, scratch } from "../support/project.mjs";
import { bets, csvOf, honest } from "../support/reference.mjs";

// The module's memory, caught as it starts, and capped: growing past the cap fails as it would on a small device.
let cap = 256 * 2 ** 20;
const caught = catchMemory();
const fairdice = await load();
const memory = await caught;
const grow = memory.grow.bind(memory);
memory.grow = (pages) => {
  if (memory.buffer.byteLength + pages * 2 ** 16 > cap) throw new RangeError("past the cap");
  return grow(pages);
};
const game = honest(60);

test("100,000 calls leave the module's memory flat", () => {
  const receipts = [game, { ...game, rolls: "45 15 66" }, { ...game, rolls: "7" }, { ...game, rolls: "" }];
  const size = memory.buffer.byteLength;
  assert.ok(size > 0);
  for (let call = 0; call < 100_000; call++) fairdice.verify(receipts[call % 20] ?? game);
  assert.equal(memory.buffer.byteLength, size);
});

test("each limit is refused by name, and the module works afterwards", async () => {
  const huge = "1".repeat(2 ** 28 + 1);
  const refusals = [
    [() => fairdice.verify({ ...game, serverSeed: "é".repeat(2049) }), /4,096 bytes/],
    [() => fairdice.verify({ ...game, clientSeed: huge }), /4,096 bytes/],
    [() => fairdice.verify({ ...game, rolls: "11".repeat(10_000_001) }), /10,000,000/],
    [() => fairdice.verify({ ...game, rolls: huge }), /128 MB/],
    [() => fairdice.verify({ ...game, dice: 101 }), /1 to 100/],
    [() => fairdice.verify({ ...game, sides: 257 }), /2 to 256/],
    [() => fairdice.verify({ ...game, sides: 1 }), /2 to 256/],
    [() => fairdice.verify({ ...game, firstIndex: 2 ** 53 }), /9,007,199,254,740,991/],
    [() => fairdice.verify({ ...game, firstIndex: 2 ** 53 - 59 }), /9,007,199,254,740,932/],
    [() => fairdice.verify(game, { match: new Uint8Array(2 ** 25 + 1) }), /32 MB/],
    [() => fairdice.verify(game, { match: "Game 1\n".repeat(10_001) }), /10,000/],
    [() => fairdice.verify(`{"rolls":[${"1,".repeat(11_000_000)}1]}`), /10,001,000/],
    [() => fairdice.audit(`{"events":[${"{},".repeat(4_100_000)}{}]}`), /2,000,000/],
    [() => fairdice.verify(`{"notes":[${"{},".repeat(4_100_000)}{}]}`), /4,000,000/],
    [() => fairdice.history(`serverSeed,clientSeed,nonce,roll\n${"1,2\n".repeat(100_001)}`), /100,000 unreadable/],
    [() => fairdice.audit(huge), /256 MB/],
    [() => fairdice.audit({ format: "fairdice-evidence", version: 1, events: Array(2_000_001) }), /2,000,000/],
  ];
  for (const [attempt, limit] of refusals) {
    const { verdict, summary } = await attempt();
    assert.equal(verdict, "invalid");
    assert.match(summary, limit);
    assert.equal(fairdice.verify(game).verdict, "verified");
  }
  assert.throws(() => fairdice.roll({ ...game, count: 10_000_001 }), /10,000,000/);
});

test("what is just within a limit is checked", () => {
  assert.equal(fairdice.verify(honest(5, "c".repeat(4096), "s".repeat(4096))).verdict, "verified");
  assert.equal(fairdice.verify({ ...game, rolls: "11".repeat(10_000_000) }).checked, 10_000_000);
});

test("a history is read up to its limit of bets, and refused past it without reading on", async () => {
  // Five million bets of 48 bytes each are held before the limit is met.
  cap = 384 * 2 ** 20;
  const rows = Buffer.from("s,c,1,11\n".repeat(50_000));
  async function* pieces(count) {
    yield Buffer.from("My bets\nserverSeed,clientSeed,nonce,roll\n");
    for (let piece = 0; piece < count; piece++) yield rows;
  }
  assert.equal((await fairdice.history(pieces(100))).unchecked, 5_000_000);
  assert.match((await fairdice.history(pieces(Infinity))).summary, /5,000,000 bets/);
  assert.equal((await fairdice.history(csvOf([...bets("stake", 5)]), { scheme: "stake" })).verdict, "verified");
});

test("the command refuses an oversized file with a small heap", async () => {
  const path = scratch("huge", "");
  truncateSync(path, 2 ** 32);
  const env = { ...process.env, NODE_OPTIONS: "--max-old-space-size=32" };
  for (const args of [
    ["audit", path],
    ["verify", path],
    ["verify", "--match", path],
    ["stats", path],
  ]) {
    const { status, summary } = await commandJson(args, { env });
    assert.equal(status, 2);
    assert.match(summary, /limit of \d+ MB/);
  }
});

test("running out of memory is refused by name, in the command too, and the module works afterwards", async () => {
  const capped = (...args) => execute(process.execPath, ["--wasm-max-mem-pages=512", ...args]);
  const large = scratch("large.json", { ...game, rolls: "11 ".repeat(9_000_000) });
  const script = `import { readFileSync } from "node:fs";
    const fairdice = await (await import(${JSON.stringify(inProject("dist/index.mjs"))})).load();
    const [game, large] = [${JSON.stringify(game)}, readFileSync(${JSON.stringify(large)})];
    const dealer = fairdice.createDealer();
    const history = fairdice.history(${JSON.stringify(csvOf([...bets("stake", 5)]))}, { scheme: "stake" });
    for (const each of [large, game, large, game]) console.log(fairdice.verify(each).findings[0]?.code ?? "none");
    dealer.publish();
    dealer.acceptClientSeed("mine");
    dealer.roll();
    dealer.reveal();
    console.log(fairdice.verify(dealer.receipt()).verdict, (await history).verdict);`;
  const { stdout, stderr } = await capped("--input-type=module", "-e", script);
  assert.deepEqual([stdout, stderr], ["check-stopped\nnone\ncheck-stopped\nnone\nverified verified\n", ""]);

  const alone = await capped(inProject("dist/cli.mjs"), "verify", large);
  assert.equal(alone.status, 2);
  assert.match(alone.stderr, /^INVALID: The check stopped early, most likely for lack of memory/);
  const both = await capped(inProject("dist/cli.mjs"), "verify", large, scratch("small.json", game));
  assert.match(both.stdout, /1 checks out and 1 cannot be read.*lack of memory/s);
});

test("a module with a damaged hash constant gives no verdict", async () => {
  const source = readText("dist/cli.mjs");
  const packed = /KLUv\/[\w+/=]{1000,}/.exec(source)[0];
  const files = {
    verify: inProject("web/examples/receipt.json"),
    audit: inProject("web/examples/sample-history.json"),
    history: scratch("bets.csv", csvOf([...bets("fairdice", 5)])),
  };
  // A round constant of SHA-256, of SHA-512 and of Keccak, as they lie in memory.
  for (const constant of ["982f8a4291443771", "22ae28d7982f8a42", "8b80000000000000"]) {
    const wasm = zstdDecompressSync(Buffer.from(packed, "base64"));
    const at = wasm.lastIndexOf(Buffer.from(constant, "hex"));
    assert.ok(at > 0, constant);
    wasm[at] ^= 1;
    const damaged = scratch("damaged.mjs", source.replace(packed, zstdCompressSync(wasm).toString("base64")));
    for (const args of [...Object.entries(files), ["roll", "--server-seed=s", "--client-seed=c"], ["selftest"]]) {
      const { status, stdout, stderr } = await execute(process.execPath, [damaged, ...args]);
      assert.equal(status, 2);
      assert.match(stdout + stderr, /self-test/);
    }
  }
});
