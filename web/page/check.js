// Checks the dice of a fairdice link, for one seed, a table or a live game. It stops at what it does not understand.
function need(holds, otherwise) {
  if (!holds) throw new Error(otherwise);
}

const reads = (holds, what) => need(holds, `this script does not read ${what}. That accuses nobody.`);
const areHashes = (...texts) => texts.every((text) => /^[0-9a-f]{64}$/.test(text));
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
  reads(shape.match(/^[1-9]\d*d[1-9]\d*$/) && text.match(/^[\d,-]+$/), "rolls in this form");
  const [dice, sides] = shape.split("d").map(Number);
  reads(dice <= 100 && sides >= 2 && sides <= 256, "such dice");
  const shown = kind === "totals" || sides > 9 ? text.split(",") : text.match(new RegExp(`.{1,${dice}}`, "g"));
  for (const [at, stated] of shown.entries()) {
    const faces = await roll(seeds, first + at, dice, sides);
    const derived = kind === "totals" ? `${faces.reduce((sum, face) => sum + face)}` : faces.join(sides > 9 ? "-" : "");
    const form = (written) => written.replace(kind === "totals" || sides > 9 ? /[1-9]\d*/g : /\d/g, "1");
    reads(form(stated) === form(derived), "rolls in this form");
    reads(stated === derived || `${[...stated].sort()}` !== `${[...derived].sort()}`, "dice in another order");
    need(stated === derived, `${owner}: roll ${at + 1} of ${shape} is ${stated}, but the seeds give ${derived}`);
  }
  return `${owner}, ${shape} ${kind} from index ${first}: ${shown.join(" ")}`;
}

async function checkTable(commitment, serverSeed, text) {
  const seats = JSON.parse(text);
  // Writing the seats again shows a repeated key, which JSON readers pass over.
  reads(JSON.stringify(seats) === text && seats.length >= 2 && seats.length <= 12, "such seats");
  for (const { seal, seed } of seats) reads(areHashes(seal) && /^[0-9a-f]{32,128}$/.test(seed), "such seats");
  const tableSeed = await hashed(seats.map((seat) => seat.seed).join(":"));
  const lines = [];
  for (const [at, { name = "", seal, seed, rolls = {}, totals = {}, ...unknown }] of seats.entries()) {
    const number = at + 1;
    reads(Object.keys(unknown).length === 0 && typeof name === "string", "such a seat");
    need((await hashed(`${commitment}:${number}:${seed}`)) === seal, `seat ${number} does not fit its seal`);
    for (const [kind, lists] of Object.entries({ rolls, totals })) {
      reads(lists.constructor === Object, "rolls in this form");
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
  reads(JSON.stringify(seats) === text && seats.length <= 12, "such seats");
  const players = [];
  for (const seat of seats) {
    const { name = "", root, seed, ...unknown } = seat;
    reads(seat.constructor === Object && Object.keys(unknown).length === 0 && typeof name === "string", "such seats");
    if (root !== undefined || seed !== undefined) players.push(seat);
  }
  const roots = [commitment, ...players.map(({ root }) => root)];
  let links = [serverSeed, ...players.map(({ seed }) => seed)];
  reads(players.length > 0 && new Set(roots).size === roots.length && areHashes(...roots, ...links), "such chains");
  // A capital letter marks a turn that left a player out, and the site could have steered that.
  reads(spelt.match(/^([a-l][\d-]+(s\d+)?){1,4096}$/), "such turns, or any that left a player out");
  const lines = [];
  for (const [, letter, stated, sides] of [...spelt.matchAll(/([a-l])([\d-]+)s?(\d*)/g)].reverse()) {
    const seat = letter.charCodeAt(0) - 96;
    need(seat <= seats.length, "a turn of no seat");
    const shape = `${(sides.length > 1 ? stated.split("-") : stated).length}d${sides || 6}`;
    lines.unshift(await checkList(`Seat ${seat}`, links.join(":"), 0, shape, "rolls", stated));
    links = await Promise.all(links.map(hashed));
  }
  need(JSON.stringify(links) === JSON.stringify(roots), "a chain value does not lead to its root");
  return [`Roots of the players: ${roots.slice(1).join(" ")}`, ...lines];
}

async function check(link) {
  const pairs = [...new URLSearchParams(link.slice(link.indexOf("#") + 1))];
  const game = new Map(pairs);
  reads(link.match(/^[^?#]*#/) && game.size === pairs.length, "a link with a query or a repeated key");
  const outside = game.has("operatorSignature") ? ["check", "typed"] : ["check", "typed", "gameId"];
  const covered = pairs.map(([key, text]) => (outside.includes(key) ? "" : `${key}:${utf8(text).length}:${text}`));
  const checksum = (await hashed(covered.join(""))).slice(0, 8);
  const get = (key, absent = "") => game.get(key) ?? absent;
  reads(get("check", checksum) === checksum, "a link that was cut, added to or rewritten");
  const [scheme, commitment, serverSeed] = [get("scheme", "fairdice"), get("commitment"), get("serverSeed")];
  const kind = game.has("totals") ? "totals" : "rolls";
  const own = game.has("seats") ? "seats" : `clientSeed firstIndex dice sides ${kind}`;
  const shared = "check typed gameId operatorKey operatorSignature scheme commitment serverSeed";
  const known = `${shared} ${scheme === "live" ? "seats turns end" : `commitOver ${own}`}`.split(" ");
  for (const [key] of pairs) reads(known.includes(key), "some keys of this link");
  if (scheme !== "live") {
    reads(scheme === "fairdice" && get("commitOver", "text") === "text", "other formulas");
    const fits = serverSeed && (await hashed(serverSeed)) === commitment;
    reads(fits || areHashes(commitment, serverSeed), "a commitment or server seed in this form");
    need(fits, "the server seed does not fit the commitment");
  }
  let lines;
  if (scheme === "live") {
    reads(get("end") === "true", "a live game without end=true");
    lines = await checkLive(commitment, serverSeed, get("seats"), get("turns"));
  } else if (game.has("seats")) {
    lines = await checkTable(commitment, serverSeed, get("seats"));
  } else {
    const [clientSeed, first] = [get("clientSeed"), get("firstIndex", "0")];
    // With look-alike characters or a free start, the operator could have chosen among many games.
    reads(clientSeed.match(/^[!-~]+( [!-~]+)*$/) && ["0", "1"].includes(first), "such a client seed or start");

    const [seeds, shape] = [`${serverSeed}:${clientSeed}`, `${get("dice", 2)}d${get("sides", 6)}`];
    const checked = checkList(`Client seed ${clientSeed}`, seeds, Number(first), shape, kind, get(kind));
    await checked.catch(() => reads(!clientSeed.match(/^["'`].*["'`]$/), "a client seed in quotes"));
    lines = [await checked];
  }
  need(lines.length > 0, "there are no rolls");
  return ["PASSED, if you saw these values. No signature is checked.", `Commitment ${commitment}`, ...lines].join("\n");
}

check("").then(console.log, (error) => console.log(`NOT PASSED: ${error.message}`));
