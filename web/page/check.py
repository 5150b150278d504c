# Checks the dice of a fairdice link, for one seed, a table or a live game. It stops at what it does not understand.
import json
import re
from hashlib import sha256
from urllib.parse import parse_qsl


def need(holds: object, otherwise: str) -> None:
    if not holds:
        raise SystemExit(f"NOT PASSED: {otherwise}")


def reads(holds: object, what: str) -> None:
    need(holds, f"this script does not read {what}. That accuses nobody.")


def are_hashes(*texts: str) -> bool:
    return all(re.fullmatch("[0-9a-f]{64}", text) for text in texts)


def hashed(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def roll(seeds: str, index: int, dice: int, sides: int) -> list[int]:
    faces: list[int] = []
    counter = 0
    while len(faces) < dice:
        digest = bytes.fromhex(hashed(f"{seeds}:{index}:{counter}"))
        faces += [byte % sides + 1 for byte in digest if byte < 256 - 256 % sides]
        counter += 1
    return faces[:dice]


def check_list(owner: str, seeds: str, first: int, shape: str, kind: str, text: str) -> str:
    reads(re.fullmatch("[1-9][0-9]*d[1-9][0-9]*", shape) and re.fullmatch("[0-9,-]+", text), "rolls in this form")
    dice, sides = map(int, shape.split("d"))
    reads(dice <= 100 and 2 <= sides <= 256, "such dice")
    shown = text.split(",") if kind == "totals" or sides > 9 else re.findall(f".{{1,{dice}}}", text)
    for at, stated in enumerate(shown):
        faces = roll(seeds, first + at, dice, sides)
        derived = str(sum(faces)) if kind == "totals" else ("-" if sides > 9 else "").join(map(str, faces))
        number = "[1-9][0-9]*" if kind == "totals" or sides > 9 else "[0-9]"
        reads(re.sub(number, "1", stated) == re.sub(number, "1", derived), "rolls in this form")
        reads(stated == derived or sorted(stated) != sorted(derived), "dice in another order")
        need(stated == derived, f"{owner}: roll {at + 1} of {shape} is {stated}, but the seeds give {derived}")
    return f"{owner}, {shape} {kind} from index {first}: {' '.join(shown)}"


def check_table(commitment: str, server_seed: str, text: str) -> list[str]:
    seats = json.loads(text)
    # Writing the seats again shows a repeated key, which JSON readers pass over.
    reads(json.dumps(seats, separators=(",", ":"), ensure_ascii=False) == text and 2 <= len(seats) <= 12, "such seats")
    reads(all(are_hashes(s["seal"]) and re.fullmatch("[0-9a-f]{32,128}", s["seed"]) for s in seats), "such seats")
    table_seed = hashed(":".join(seat["seed"] for seat in seats))
    lines = []
    for number, seat in enumerate(seats, 1):
        reads(seat.keys() <= {"name", "seal", "seed", "rolls", "totals"}, "such a seat")
        reads(isinstance(seat.get("name", ""), str), "such a seat")
        need(hashed(f"{commitment}:{number}:{seat['seed']}") == seat["seal"], f"seat {number} does not fit its seal")
        for kind in ("rolls", "totals"):
            for shape, rolls in seat.get(kind, {}).items():
                seeds = f"{server_seed}:{table_seed}:{number}:{shape}"
                lines.append(check_list(f"Seat {number}, seed {seat['seed']}", seeds, 0, shape, kind, rolls))
    return lines


def check_live(commitment: str, server_seed: str, text: str, spelt: str) -> list[str]:
    seats = json.loads(text)
    reads(json.dumps(seats, separators=(",", ":"), ensure_ascii=False) == text and len(seats) <= 12, "such seats")
    reads(all(s.keys() <= {"name", "root", "seed"} and isinstance(s.get("name", ""), str) for s in seats), "such seats")
    players = [seat for seat in seats if seat.keys() - {"name"}]
    roots, links = [commitment, *(seat["root"] for seat in players)], [server_seed, *(seat["seed"] for seat in players)]
    reads(len(set(roots)) == len(roots) > 1 and are_hashes(*roots, *links), "such chains")
    # A capital letter marks a turn that left a player out, and the site could have steered that.
    reads(re.fullmatch("([a-l][0-9-]+(s[0-9]+)?){1,4096}", spelt), "such turns, or any that left a player out")
    lines: list[str] = []
    for letter, stated, sides in reversed(re.findall("([a-l])([0-9-]+)s?([0-9]*)", spelt)):
        need(ord(letter) - 96 <= len(seats), "a turn of no seat")
        shape = f"{len(stated.split('-') if len(sides) > 1 else stated)}d{sides or 6}"
        lines.insert(0, check_list(f"Seat {ord(letter) - 96}", ":".join(links), 0, shape, "rolls", stated))
        links = [hashed(each) for each in links]
    need(links == roots, "a chain value does not lead to its root")
    return [f"Roots of the players: {' '.join(roots[1:])}", *lines]


def check(link: str) -> str:
    page, _, fragment = link.partition("#")
    pairs = parse_qsl(fragment, keep_blank_values=True)
    game = dict(pairs)
    reads(fragment and "?" not in page and len(game) == len(pairs), "a link with a query or a repeated key")
    outside = ("check", "typed") if "operatorSignature" in game else ("check", "typed", "gameId")
    checksum = hashed("".join(f"{key}:{len(text.encode())}:{text}" for key, text in pairs if key not in outside))[:8]
    reads(game.get("check", checksum) == checksum, "a link that was cut, added to or rewritten")
    scheme, kind = game.get("scheme", "fairdice"), "totals" if "totals" in game else "rolls"
    commitment, server_seed = game.get("commitment", ""), game.get("serverSeed", "")
    own = {"seats"} if "seats" in game else {"clientSeed", "firstIndex", "dice", "sides", kind}
    shared = {"check", "typed", "gameId", "operatorKey", "operatorSignature", "scheme", "commitment", "serverSeed"}
    known = shared | ({"seats", "turns", "end"} if scheme == "live" else {"commitOver", *own})
    reads(game.keys() <= known, "some keys of this link")
    if scheme != "live":
        reads(scheme == "fairdice" and game.get("commitOver", "text") == "text", "other formulas")
        fits = server_seed and hashed(server_seed) == commitment
        reads(fits or are_hashes(commitment, server_seed), "a commitment or server seed in this form")
        need(fits, "the server seed does not fit the commitment")
    if scheme == "live":
        reads(game.get("end") == "true", "a live game without end=true")
        lines = check_live(commitment, server_seed, game.get("seats", ""), game.get("turns", ""))
    elif "seats" in game:
        lines = check_table(commitment, server_seed, game["seats"])
    else:
        client_seed, first = game.get("clientSeed", ""), game.get("firstIndex", "0")
        # With look-alike characters or a free start, the operator could have chosen among many games.
        reads(re.fullmatch("[!-~]+( [!-~]+)*", client_seed) and first in ("0", "1"), "such a client seed or start")
        seeds, shape = f"{server_seed}:{client_seed}", f"{game.get('dice', 2)}d{game.get('sides', 6)}"
        try:
            lines = [check_list(f"Client seed {client_seed}", seeds, int(first), shape, kind, game.get(kind, ""))]
        except SystemExit:
            reads(not re.fullmatch("[\"'`].*[\"'`]", client_seed), "a client seed in quotes")
            raise
    need(lines, "there are no rolls")
    return "\n".join(["PASSED, if you saw these values. No signature is checked.", f"Commitment {commitment}", *lines])


print(check(""))
