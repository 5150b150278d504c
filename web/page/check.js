// Checks the dice of a fairdice link, for one seed, a table or a live game. It stops at what it does not understand.
function need(holds, otherwise) {
  if (!holds) throw new Error(otherwise);
}

const utf8 = (text) => new TextEncoder().encode(text);
const digest = async (text) => [...new Uint8Array(await crypto.subtle.digest("SHA-256", utf8(text)))];
const hashed = async (text) => (await digest(text)).map((byte) => byte.toString(16).padStart(2, "0")).join("");

async function roll(seeds, index, dice, sides) {
  const faces = [];
  for (let counter = 0; faces.length < dice; counter++) {
    const bytes = await digest(`${seeds}:${index}:${counter}`);
    faces.push(...bytes.filter((byte) => byte < 256 - (256 % sides)).map((byte) => (byte % sides) + 1));
  }
  return faces.slice(0, dice);
}

async function checkList(owner, seeds, first, shape, kind, text) {
  need(shape.match(/^[1-9]\d*d[1-9]\d*$/) && text.match(/^[\d,-]+$/), "unreadable rolls");
  const [dice, sides] = shape.split("d").map(Number);
  need(dice <= 100 && sides >= 2 && sides <= 256, "unknown dice");
  const shown = kind === "totals" || sides > 9 ? text.split(",") : text.match(new RegExp(`.{1,${dice}}`, "g"));
  for (const [at, stated] of shown.entries()) {
    const faces = await roll(seeds, first + at, dice, sides);
    const derived = kind === "totals" ? `${faces.reduce((sum, face) => sum + face)}` : faces.join(sides > 9 ? "-" : "");
    need(stated === derived, `${owner}: roll ${at + 1} of ${shape} is ${stated}, but the seeds give ${derived}`);
  }
  return `${owner}, ${shape} ${kind} from index ${first}: ${shown.join(" ")}`;
}

async function checkTable(commitment, serverSeed, text) {
  const seats = JSON.parse(text);
  // Writing the seats again shows a repeated key, which JSON readers pass over.
  need(JSON.stringify(seats) === text, "unreadable seats");
  need(seats.length >= 2 && seats.length <= 12, "a table has 2 to 12 seats");
  const tableSeed = await hashed(seats.map((seat) => seat.seed).join(":"));
  const lines = [];
  for (const [at, { name = "", seal, seed, rolls = {}, totals = {}, ...unknown }] of seats.entries()) {
    const number = at + 1;
    need(Object.keys(unknown).length === 0, `seat ${number} has an unknown key`);
    need(seed.match(/^[0-9a-f]{32,128}$/) && typeof name === "string", "an odd seat");
    need((await hashed(`${commitment}:${number}:${seed}`)) === seal, `seat ${number} does not fit its seal`);
    for (const [kind, lists] of Object.entries({ rolls, totals })) {
      need(lists.constructor === Object, "unreadable rolls");
      for (const [shape, list] of Object.entries(lists)) {
        const seeds = `${serverSeed}:${tableSeed}:${number}:${shape}`;
        lines.push(await checkList(`Seat ${number}, seed ${seed}`, seeds, 0, shape, kind, list));
      }
    }
  }
  return lines;
}

async function checkLive(commitment, serverSeed, text, spelt) {
  const seats = JSON.parse(text);
  need(JSON.stringify(seats) === text && seats.length <= 12, "unreadable seats");
  const players = [];
  for (const seat of seats) {
    const { name = "", root, seed, ...unknown } = seat;
    need(seat.constructor === Object && Object.keys(unknown).length === 0 && typeof name === "string", "an odd seat");
    if (root !== undefined || seed !== undefined) players.push(seat);
  }
  const roots = [commitment, ...players.map(({ root }) => root)];
  let links = [serverSeed, ...players.map(({ seed }) => seed)];
  need(players.length > 0 && new Set(roots).size === roots.length, "no root, or one twice");
  for (const each of links) need(each.match(/^[0-9a-f]{64}$/), "an odd link");
  // A capital letter marks a turn that left a player out, and the house could have steered that.
  need(spelt.match(/^([a-l][\d-]+(s\d+)?){1,4096}$/), "unreadable turns, or a player was left out");
  const lines = [];
  for (const [, letter, stated, sides] of [...spelt.matchAll(/([a-l])([\d-]+)s?(\d*)/g)].reverse()) {
    const seat = letter.charCodeAt(0) - 96;
    need(seat <= seats.length, "a turn of no seat");
    const shape = `${(sides.length > 1 ? stated.split("-") : stated).length}d${sides || 6}`;
    lines.unshift(await checkList(`Seat ${seat}`, links.join(":"), 0, shape, "rolls", stated));
    links = await Promise.all(links.map(hashed));
  }
  need(JSON.stringify(links) === JSON.stringify(roots), "a link does not lead to its root");
  return [`Roots of the players: ${roots.slice(1).join(" ")}`, ...lines];
}

async function check(link) {
  const pairs = [...new URLSearchParams(link.slice(link.indexOf("#") + 1))];
  const game = new Map(pairs);
  need(link.match(/^[^?#]*#/) && game.size === pairs.length, "the link has a query or a repeated key");
  const outside = game.has("operatorSignature") ? ["check", "typed"] : ["check", "typed", "gameId"];
  const covered = pairs.map(([key, text]) => (outside.includes(key) ? "" : `${key}:${utf8(text).length}:${text}`));
  const checksum = (await hashed(covered.join(""))).slice(0, 8);
  const take = (key, absent = "") => {
    const text = game.get(key) ?? absent;
    game.delete(key);
    return text;
  };
  need(take("check", checksum) === checksum, "the link is damaged");
  const [scheme, commitment, serverSeed] = [take("scheme", "fairdice"), take("commitment"), take("serverSeed")];
  if (scheme !== "live") {
    need(scheme === "fairdice" && take("commitOver", "text") === "text", "another formula");
    need(serverSeed && (await hashed(serverSeed)) === commitment, "the server seed does not fit the commitment");
  }
  let lines;
  if (scheme === "live") {
    need(take("end") === "true", "the game has not ended");
    lines = await checkLive(commitment, serverSeed, take("seats"), take("turns"));
  } else if (game.has("seats")) {
    lines = await checkTable(commitment, serverSeed, take("seats"));
  } else {
    const [clientSeed, first] = [take("clientSeed"), take("firstIndex", "0")];
    // With look-alike characters or a free start, the operator could have chosen among many games.
    need(clientSeed.match(/^[!-~]+( [!-~]+)*$/) && ["0", "1"].includes(first), "an unusual client seed or start");
    const [shape, kind] = [`${take("dice", 2)}d${take("sides", 6)}`, game.has("totals") ? "totals" : "rolls"];
    const seeds = `${serverSeed}:${clientSeed}`;
    lines = [await checkList(`Client seed ${clientSeed}`, seeds, Number(first), shape, kind, take(kind))];
  }
  for (const key of ["typed", "gameId", "operatorKey", "operatorSignature"]) take(key);
  need(lines.length > 0 && game.size === 0, "no rolls, or unknown keys");
  return ["PASSED, if you saw these values. No signature is checked.", `Commitment ${commitment}`, ...lines].join("\n");
}

check("").then(console.log, (error) => console.log(`NOT PASSED: ${error.message}`));
