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

const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const die = (random, sides = 6) => 1 + random.below(sides);

/** Each face in turn, given the one before. */
function chain(count, next) {
  const faces = [1];
  while (faces.length < count) faces.push(next(faces.at(-1)));
  return faces.join("\n");
}

/** For each measure: dice that it is there to find, the same dice made fair, and what the report may call the measure. */
const measures = {
  "fit of faces": {
    // Every odd face of a d20 is a little likelier, and none stands out.
    make: (random, unfair) =>
      times(3000, () => (unfair && random.below(5) === 0 ? 2 * die(random, 10) - 1 : die(random, 20))).join(" "),
    options: { sides: 20 },
    kinds: /Uneven$/,
  },
  "too even": {
    make: (random, unfair) =>
      times(10, () =>
        times(36, (at) => [
          random.below(2 ** 30),
          unfair ? 2 + (at % 6) + Math.floor(at / 6) : die(random) + die(random),
        ])
          .sort(([one], [other]) => one - other)
          .map(([, total]) => total),
      )
        .flat()
        .join(" "),
    kinds: /Even$/,
  },
  repeats: {
    make: (random, unfair) => chain(400, (last) => (unfair && random.below(8) === 0 ? last : die(random, 20))),
    options: { sides: 20 },
    kinds: /^(repeats|steps)$/,
  },
  "the roll before": {
    make: (random, unfair) => chain(400, (last) => (unfair && random.below(5) === 0 ? (last % 6) + 1 : die(random))),
    options: { dice: 1 },
    kinds: /^steps$/,
  },
  spread: {
    // Every other roll is the average of two.
    make: (random, unfair) =>
      times(600, () =>
        unfair && random.below(2) === 0
          ? Math.floor((die(random, 20) + die(random, 20) + random.below(2)) / 2)
          : die(random, 20),
      ).join(" "),
    options: { sides: 20 },
    kinds: /^spread$/,
  },
  "mixed dice": {
    make: (random, unfair) =>
      times(150, (at) => {
        const pool = times(3 + (at % 10), () => (unfair && random.below(14) === 0 ? 10 : die(random, 10)));
        return `${"ABCD"[at % 4]}, ${pool.length}d10, ${pool.join("-")}`;
      }).join("\n"),
    kinds: /^face/,
  },
  "a tally": {
    make(random, unfair) {
      const faces = times(3000, () => (unfair && random.below(18) === 0 ? 6 : die(random)));
      return `face,count\n${times(6, (at) => `${at + 1},${faces.filter((face) => face === at + 1).length}`).join("\n")}`;
    },
    kinds: /^(total|face)/,
  },
};

const logsWith = (unfair) =>
  Object.fromEntries(
    Object.entries(measures).map(([name, { make, ...rest }]) => [
      name,
      { ...rest, log: (random) => make(random, unfair) },
    ]),
  );
export const [fairLogs, unfairLogs] = [logsWith(false), logsWith(true)];
