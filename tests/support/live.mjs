// Live dice on node:crypto, so that no expected value comes from the module under test.

import { formulas, sha256 } from "./reference.mjs";

/** Links 0 to `length`. Nobody can tell a short chain from a whole one before its end. */
export function chainOf(label, length = 220) {
  const links = [sha256(label)];
  while (links.length <= length) links.unshift(sha256(links[0]));
  return links;
}

export const linkBefore = (link, steps) => (steps === 0 ? link : linkBefore(sha256(link), steps - 1));

export function liveRoll(houseLink, links, shape) {
  const [dice, sides] = shape.split("d").map(Number);
  return formulas.fairdice(houseLink, links.join(":"), 0, { dice, sides });
}

/** A house that follows the protocol and checks nothing. Each step gives the next message, and leaves the last alone. */
export function houseOf(label = "house") {
  const chain = chainOf(label);
  return {
    chain,
    invite: (names) => ({ scheme: "live", commitment: chain[0], seats: names.map((name) => ({ name })) }),
    withRoots: (game, roots) => ({
      ...game,
      seats: game.seats.map((seat, at) => (roots[at] ? { ...seat, root: roots[at] } : seat)),
    }),
    ask: (game, seat, more) => ({ ...game, ask: { turn: (game.turns?.length ?? 0) + 1, seat, shape: "2d6", ...more } }),
    /** `links` has a gap for each seat that takes no part. */
    roll({ ask: { turn, seat, shape }, ...game }, links) {
      const without = game.seats.flatMap(({ root }, at) => (root && !links[at] ? [at + 1] : []));
      const roll = liveRoll(chain[turn], links.filter(Boolean), shape);
      return {
        ...game,
        serverSeed: chain[turn],
        seats: game.seats.map((each, at) => (links[at] ? { ...each, seed: links[at] } : each)),
        turns: [...(game.turns ?? []), { seat, shape, roll, ...(without.length > 0 && { without }) }],
      };
    },
  };
}

/** A finished game in which the seats roll in turn. The last seat is the house's bot. */
export function liveGame(count = 6, names = ["Red", "Blue", "Bot"], label = "house") {
  const house = houseOf(label);
  const chains = names.slice(0, -1).map((_, at) => chainOf(`${label} seat ${at}`));
  const linksAt = (turn) => chains.map((chain) => chain[turn]);
  let game = house.withRoots(house.invite(names), linksAt(0));
  for (let turn = 1; turn <= count; turn++)
    game = house.roll(house.ask(game, ((turn - 1) % names.length) + 1), linksAt(turn));
  return { ...game, end: true };
}

export const withTurn = (game, at, changes) => ({
  ...game,
  turns: game.turns.with(at, { ...game.turns[at], ...changes }),
});

/** A device gives its root as `commitment:root`. */
export const rootIn = (reply) => reply.split(":")[1];
export const rootReply = (dealer, root) => `${dealer.progress().commitment}:${root}`;
