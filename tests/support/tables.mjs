// Tables and signatures on node:crypto, so that no expected value comes from the module under test.

import { createPrivateKey, createPublicKey, sign } from "node:crypto";
import { formulas, serverSeed, sha256 } from "./reference.mjs";

export const names = ["Red", "Green", "Blue", "Gold", "Grey", "Pink"];
export const seedsFor = (count, label = "seat") => names.slice(0, count).map((name) => sha256(`${label} ${name}`));

export function seatRolls(server, seeds, seat, shape, count) {
  const [dice, sides] = shape.split("d").map(Number);
  const client = `${sha256(seeds.join(":"))}:${seat}:${shape}`;
  return Array.from({ length: count }, (_, i) => formulas.fairdice(server, client, i, { dice, sides }));
}

export function table(seeds = seedsFor(3), shapes = { "2d6": 8, "1d20": 3 }, server = serverSeed) {
  const commitment = sha256(server);
  const seats = seeds.map((seed, at) => ({
    name: names[at],
    seal: sha256(`${commitment}:${at + 1}:${seed}`),
    seed,
    rolls: Object.fromEntries(
      Object.entries(shapes).map(([shape, count]) => [shape, seatRolls(server, seeds, at + 1, shape, count)]),
    ),
  }));
  return { commitment, serverSeed: server, seats };
}

export const withSeat = (receipt, at, changes) => ({
  ...receipt,
  seats: receipt.seats.with(at, { ...receipt.seats[at], ...changes }),
});
export const withSeatRolls = (receipt, at, shape, change) =>
  withSeat(receipt, at, { rolls: { ...receipt.seats[at].rolls, [shape]: change(receipt.seats[at].rolls[shape]) } });

/** What is shown before the seeds are sent. */
export const opening = ({ commitment, seats }) => ({
  commitment,
  seats: seats.map(({ name, seal }) => ({ name, seal })),
});
export const pinAt = (receipt, at) => withSeat(opening(receipt), at, { seed: receipt.seats[at].seed });

/** An Ed25519 key whose secret is the hash of its label. `sign` takes the module's `statement`. */
export function keyFor(label) {
  const key = createPrivateKey({
    key: Buffer.from(`302e020100300506032b657004220420${sha256(label)}`, "hex"),
    format: "der",
    type: "pkcs8",
  });
  const operatorKey = Buffer.from(createPublicKey(key).export({ format: "jwk" }).x, "base64url").toString("hex");
  return {
    operatorKey,
    sign(statement, receipt, gameId = "game-1") {
      const stated = { ...receipt, operatorKey, gameId };
      return { ...stated, operatorSignature: sign(null, Buffer.from(statement(stated)), key).toString("hex") };
    },
  };
}
