import assert from "node:assert/strict";
import { after, test } from "node:test";
import { load } from "../../dist/index.mjs";
import {
  assertAccessible,
  click,
  downloaded,
  dropFile,
  launch,
  newPage,
  sees,
  verdictIs,
} from "../support/chromium.mjs";
import { commandJson, readText, scratch } from "../support/project.mjs";
import { altered, honest, sha256 } from "../support/reference.mjs";
import { hostPage, serve } from "../support/server.mjs";
import { keyFor, names, opening, seedsFor, table, withSeat, withSeatRolls } from "../support/tables.mjs";

const fairdice = await load();
const [browser, home] = [await launch(), await serve({ "/favicon.ico": " " })];
after(() => Promise.all([browser.close(), home.close()]));
const phone = { viewport: { width: 360, height: 740 } };
const ownCopy = `${home.origin}/fairdice.html`;
const linkTo = (receipt) => fairdice.link(receipt, ownCopy);
const hashIn = (page, step) => page.locator(".card", { hasText: step }).locator(".hash").textContent();

const key = keyFor("house");
const signedLink = (receipt) => linkTo(key.sign(fairdice.statement, receipt));

/** Red pins a signed table by hand, in their own copy of the page. The other seats' devices draw their own seeds. */
async function pinByHand(t) {
  const [copy, dealer] = [await newPage(t, browser, phone), fairdice.createTable()];
  const commitment = dealer.publish();
  const others = names
    .slice(0, 3)
    .map(dealer.seat)
    .slice(1)
    .map((seat) => fairdice.drawSeed(commitment, seat));
  await copy.goto(signedLink(dealer.progress()));
  await click(copy, "Seat 1 (Red)");
  const seals = [await hashIn(copy, "1. Copy your seal"), ...others.map(({ seal }) => seal)];
  for (const [at, seal] of seals.entries()) dealer.acceptSeal(at + 1, seal);
  await copy.goto(signedLink(dealer.showSeals()));
  await click(copy, "Pin the table");
  const seeds = [await hashIn(copy, "3. Copy your seed"), ...others.map(({ seed }) => seed)];
  for (const [at, seed] of seeds.entries()) dealer.acceptSeed(at + 1, seed);
  return { copy, dealer, seeds };
}

test("a table is pinned by hand, kept up to date, and played honestly", async (t) => {
  const { copy, dealer } = await pinByHand(t);
  for (const [seat, shape] of [
    [1, "2d6"],
    [1, "1d20"],
    [2, "2d6"],
    [3, "1d20"],
  ])
    dealer.roll(seat, shape);
  await copy.goto(signedLink(dealer.progress()));
  await click(copy, "Keep this with my pin");
  await sees(copy, "Kept with your pin");

  dealer.reveal();
  await copy.goto(signedLink(dealer.receipt()));
  await verdictIs(copy, "verified");
  for (const text of [
    "All 4 rolls follow",
    "You pinned this table",
    "Your rolls of 2d6",
    "Your rolls of 1d20",
    "with 4 rolls",
  ])
    await sees(copy, text);
  await sees(copy, sha256(Buffer.from(key.operatorKey, "hex")).slice(0, 32).match(/.{4}/g).join(" "));
  await assertAccessible(copy);
  await click(copy, "Blue");
  await sees(copy, "Blue's rolls of 1d20");
});

const played = (seeds, server) => table(seeds, { "2d6": 30 }, server);
const withRedsRolls = (change) => (seeds, server) => withSeatRolls(played(seeds, server), 0, "2d6", change);
const cheats = {
  change: [
    withRedsRolls((rolls) => rolls.with(1, altered(rolls[1]))),
    /^Seat 1 \(Red\), 2d6: The 2nd roll was shown as/,
    "mismatch",
  ],
  withhold: [withRedsRolls((rolls) => rolls.toSpliced(10, 1)), /^Seat 1 \(Red\), 2d6: /, "mismatch"],
  swap: [(seeds) => played(seeds, sha256("chosen")), /two statements.*over the commitment/, "verified"],
  conspire: [
    (seeds, server) => played(seeds.with(2, sha256("chosen")), server),
    /^Seat 3 \(Blue\): .*two statements.*over the seal/,
    "verified",
  ],
};

for (const [cheat, [ending, caught, withoutPin]] of Object.entries(cheats)) {
  test(`a house is caught from Red's own copy, and the evidence convinces others: ${cheat}`, async (t) => {
    const { copy, dealer, seeds } = await pinByHand(t);
    const link = signedLink(ending(seeds, dealer.reveal()));
    assert.equal(fairdice.verify(link).verdict, withoutPin);
    await copy.goto(link);
    await verdictIs(copy, "mismatch");
    await sees(copy, caught);
    const report = await commandJson(["verify", scratch("dispute.json", await downloaded(copy, "Save evidence"))]);
    assert.match(report.summary, caught);
    assert.deepEqual([report.status, report.findings.some(({ code }) => code === "signed-proof")], [1, true]);
  });
}

test("the seed stays hidden until every seal is pinned, through a wrong seat and a reload", async (t) => {
  const page = await newPage(t, browser, phone);
  const { commitment } = table();
  await page.goto(linkTo({ commitment }));
  await page.getByText("Does the game ask for a seal?").click();
  await click(page, "Seat 3");
  await click(page, "Seat 2");
  await sees(page, "The seal of seat 2");
  const seal = await hashIn(page, "1. Copy your seal");
  await page.reload();
  assert.equal(await hashIn(page, "1. Copy your seal"), seal);
  const { offeredSeed: seed } = JSON.parse(await page.evaluate(() => Object.values(localStorage)[0]));
  assert.equal(seal, sha256(`${commitment}:2:${seed}`));

  await page.goto(linkTo(opening(table())));
  await sees(page, "does not show your seal at your seat");
  assert.deepEqual(
    [await page.getByRole("button", { name: "Pin the table" }).count(), await page.getByText(seed).count()],
    [0, 0],
  );
  const game = table(seedsFor(3).with(1, seed));
  await page.goto(linkTo(opening(game)));
  await assertAccessible(page);
  await click(page, "Pin the table");
  await sees(page, seed);
  await page.goBack();
  await sees(page, "This is not the table that you pinned");
  await page.goto(linkTo({ commitment }));
  await sees(page, "The table is pinned");

  await page.goto(linkTo(withSeatRolls(game, 2, "2d6", (rolls) => rolls.with(5, altered(rolls[5])))));
  await sees(page, "Your rolls of 2d6");
  await click(page, "Show that roll");
  await sees(page, "Blue's rolls of 2d6");
  assert.match(await page.locator(".sought").textContent(), /^Roll 6,/);
  await page.goto(linkTo(honest()));
  await sees(page, "you pinned a table of sealed seeds");
});

test("a dispute file opens for anyone, survives a reload, and is never stored", async (t) => {
  const page = await newPage(t, browser, phone);
  await page.goto(ownCopy);
  await dropFile(page, "dispute.json", readText("tests/fixtures/formats/dispute-1.json"));
  await sees(page, "proof to anyone");
  await page.reload();
  await sees(page, "The site signed two stories");
  await sees(page, "Red (the sender)");
  await sees(page, "Red's rolls of 2d6");
  await assertAccessible(page);
  assert.equal(await page.evaluate(() => localStorage.length), 0);
  await click(page, "Remove Dispute file");
  await verdictIs(page, "verified");

  await page.getByLabel("Server seed").fill(sha256("edited"));
  await sees(page, "not what the site signed");
  await click(page, "Check it without the signature");
  await verdictIs(page, "mismatch");
});

test("a signed one-seed game is pinned with its signature", async (t) => {
  const page = await newPage(t, browser, phone);
  const signed = (receipt) => keyFor("house").sign(fairdice.statement, receipt);
  const game = honest();
  await page.goto(linkTo(signed({ commitment: game.commitment })));
  await click(page, "Pin this commitment");
  await page.getByLabel("A strong seed").fill(game.clientSeed);
  await sees(page, "Kept with your pin");
  await page.goto(linkTo(game));
  await sees(page, "The pin is signed and this receipt is not");
  await page.goto(linkTo(signed(honest(10, "chosen", "other"))));
  await sees(page, "The site signed two stories");
  await page.goto(linkTo(signed(game)));
  await verdictIs(page, "verified");
});

test("the widget takes a table or totals from its attributes", async (t) => {
  const game = withSeat(table(), 0, { name: "<img src=x>", rolls: {}, totals: { "2d6": [] } });
  const { commitment, serverSeed, clientSeed } = honest();
  const tag = (more) =>
    `<fairdice-verifier compact commitment="${commitment}" server-seed="${serverSeed}" ${more}></fairdice-verifier>`;
  home.pages["/host.html"] = hostPage(
    `<script src="/fairdice.js"></script>${tag(`seats='${JSON.stringify(game.seats)}'`)}${tag(`client-seed="${clientSeed}" totals="9 6 10"`)}`,
  );
  const page = await newPage(t, browser);
  await page.goto(`${home.origin}/host.html`);
  await sees(page, "Only sums were checked");
  await page.getByText("Details").first().click();
  await sees(page, "All 22 rolls follow from the seeds that 3 seats sealed");
  await sees(page, "Seat 1 (<img src=x>)");
});
