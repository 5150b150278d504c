// Seeded logs of two dice, as a board game would leave them.

/** `again` says which throws are thrown once more. */
export function logOf(random, count, { players = ["Red", "Blue", "White", "Orange"], again = () => false } = {}) {
  const thrown = () => [1 + random.below(6), 1 + random.below(6)];
  return Array.from({ length: count }, (_, at) => {
    const first = thrown();
    return { player: players[at % players.length], dice: again(first, random) ? thrown() : first };
  });
}

export const halfOfSevens = ([one, other], random) => one + other === 7 && random.below(2) === 0;

export const linesOf = (log) => log.map(({ player, dice }) => `${player}: ${dice.join("-")}`).join("\n");
