// Backgammon by brute force, sharing nothing with the core. It plays seeded seasons, and counts what it saw on the way.

const start = () => Object.assign(Array(26).fill(0), { 6: 5, 8: 3, 13: 5, 24: 2 });
const faces = [1, 2, 3, 4, 5, 6];

function steps([own, other], die) {
  const held = own.flatMap((count, point) => (count && point ? [point] : []));
  const highest = held.at(-1);
  return (highest === 25 ? [25] : held).filter((from) =>
    from > die ? other[25 - from + die] < 2 : highest <= 6 && (from === die || from === highest),
  );
}

function stepped([own, other], from, die) {
  const to = Math.max(from - die, 0);
  const hit = to > 0 && other[25 - to] === 1;
  return {
    board: [
      own.with(from, own[from] - 1).with(to, own[to] + 1),
      hit ? other.with(25 - to, 0).with(25, other[25] + 1) : other,
    ],
    hit,
    text: `${from}/${to}`,
  };
}

function plays(board, dice, choose) {
  const froms = dice.length > 0 ? steps(board, dice[0]) : [];
  if (froms.length === 0) return [{ board, hit: false, moves: [], used: [] }];
  return choose(froms).flatMap((from) => {
    const step = stepped(board, from, dice[0]);
    return plays(step.board, dice.slice(1), choose).map((rest) => ({
      ...rest,
      hit: step.hit || rest.hit,
      moves: [step.text, ...rest.moves],
      used: [dice[0], ...rest.used],
    }));
  });
}

function legalPlays(board, a, b, choose = (froms) => froms) {
  const all =
    a === b ? plays(board, [a, a, a, a], choose) : [...plays(board, [a, b], choose), ...plays(board, [b, a], choose)];
  const worth = ({ used }) => 10 * used.length + (used.length === 1 ? used[0] : 0);
  const best = all.reduce((most, play) => Math.max(most, worth(play)), 0);
  return all.filter((play) => worth(play) === best);
}

const pips = (side) => side.reduce((sum, count, point) => sum + count * point, 0);

function note(counts, board, [a, b]) {
  const canHit = (x, y) => legalPlays(board, x, y).some(({ hit }) => hit);
  const throws = faces
    .flatMap((x) => faces.map((y) => (x < y ? 0 : canHit(x, y) * (x === y ? 1 : 2))))
    .reduce((sum, each) => sum + each);
  const closed = faces.filter((die) => board[1][die] > 1).length;
  const add = (key, amount) => Object.assign(counts, { [key]: (counts[key] ?? 0) + Number(amount) });
  if (throws > 0 && throws < 36) add("shotTries", 1) && add("shotHits", canHit(a, b)) && add("shotExpected36", throws);
  if (board[0][25] && closed % 6)
    add("barTries", 1) &&
      add("barEntered", board[1][a] < 2 || board[1][b] < 2) &&
      add("barExpected36", 36 - closed ** 2);
  const lead = Math.sign(pips(board[1]) - pips(board[0]));
  if (lead)
    add(lead > 0 ? "aheadRolls" : "behindRolls", 1) && add(lead > 0 ? "aheadDoubles" : "behindDoubles", a === b);
}

/** One game as a .mat file. `rigged` throws half of the left player's entering rolls again. `counts` has one object a side. */
export function playGame(random, names, { rigged = false, counts } = {}) {
  const roll = () => [1 + random.below(6), 1 + random.below(6)];
  let [board, side] = [[start(), start()], random.below(2)];
  const cells = side ? [""] : [];
  for (let turn = 0; board[1][0] < 15; turn++, side = 1 - side) {
    let dice = roll();
    while (turn === 0 && dice[0] === dice[1]) dice = roll();
    if (rigged && side === 0 && board[0][25] && dice.some((die) => board[1][die] < 2) && random.below(2)) dice = roll();
    if (counts && turn > 0) note(counts[side], board, dice);
    // It likes to hit and to make points, which gives about as many tries from the bar as people's games have.
    const worth = (play) =>
      2 * play.hit +
      play.board[0].reduce(
        (sum, count, point) => sum + (count > 1 && point > 0 ? (point < 7 ? 2 : 1) : 0) - (count === 1),
        0,
      );
    const options = legalPlays(board, ...dice, dice[0] === dice[1] ? (froms) => [random.pick(froms)] : undefined);
    const play = Array.from({ length: 6 }, () => random.pick(options)).reduce((best, each) =>
      worth(each) > worth(best) ? each : best,
    );
    cells.push(`${dice.join("")}: ${play.moves.join(" ")}`);
    board = play.board.toReversed();
  }
  const rows = Array.from(
    { length: Math.ceil(cells.length / 2) },
    (_, i) => `${String(i + 1).padStart(3)}) ${cells[2 * i].padEnd(32)}${cells[2 * i + 1] ?? ""}`,
  );
  return [
    " 1 point match",
    "",
    " Game 1",
    ` ${names[0]} : 0            ${names[1]} : 0`,
    ...rows,
    "      Wins 1 point",
    "",
  ].join("\n");
}

export const playSeason = (random, games, options) =>
  Array.from({ length: games }, (_, i) => playGame(random, ["me", `rival ${i % 7}`], options));

/** A report's player, under the keys that `playGame` counts by. */
export const countsOf = ({ barEntries, shots, ahead, behind }) => ({
  aheadDoubles: ahead.doubles.observed,
  aheadRolls: ahead.rolls,
  barEntered: barEntries.observed,
  barExpected36: Math.round(36 * barEntries.expected),
  barTries: barEntries.tries,
  behindDoubles: behind.doubles.observed,
  behindRolls: behind.rolls,
  shotExpected36: Math.round(36 * shots.expected),
  shotHits: shots.observed,
  shotTries: shots.tries,
});
