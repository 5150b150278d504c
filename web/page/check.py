# Checks the dice of a fairdice link, for one seed, a table or a live game. It stops at what it does not understand.
import json
import re
from hashlib import sha256
from urllib.parse import parse_qsl


def need(holds: object, otherwise: str) -> None:
    if not holds:
        raise SystemExit(f"NOT PASSED: {otherwise}")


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
    need(re.fullmatch("[1-9][0-9]*d[1-9][0-9]*", shape) and re.fullmatch("[0-9,-]+", text), "unreadable rolls")
    dice, sides = map(int, shape.split("d"))
    need(dice <= 100 and 2 <= sides <= 256, "unknown dice")
    shown = text.split(",") if kind == "totals" or sides > 9 else re.findall(f".{{1,{dice}}}", text)
    for at, stated in enumerate(shown):
        faces = roll(seeds, first + at, dice, sides)
        derived = str(sum(faces)) if kind == "totals" else ("-" if sides > 9 else "").join(map(str, faces))
        need(stated == derived, f"{owner}: roll {at + 1} of {shape} is {stated}, but the seeds give {derived}")
    return f"{owner}, {shape} {kind} from index {first}: {' '.join(shown)}"


def check_table(commitment: str, server_seed: str, text: str) -> list[str]:
    seats = json.loads(text)
    # Writing the seats again shows a repeated key, which JSON readers pass over.
    need(json.dumps(seats, separators=(",", ":"), ensure_ascii=False) == text, "unreadable seats")
    need(2 <= len(seats) <= 12, "a table has 2 to 12 seats")
    table_seed = hashed(":".join(seat["seed"] for seat in seats))
    lines = []
    for number, seat in enumerate(seats, 1):
        need(seat.keys() <= {"name", "seal", "seed", "rolls", "totals"}, f"seat {number} has an unknown key")
        need(re.fullmatch("[0-9a-f]{32,128}", seat["seed"]) and isinstance(seat.get("name", ""), str), "an odd seat")
        need(hashed(f"{commitment}:{number}:{seat['seed']}") == seat["seal"], f"seat {number} does not fit its seal")
        for kind in ("rolls", "totals"):
            for shape, rolls in seat.get(kind, {}).items():
                seeds = f"{server_seed}:{table_seed}:{number}:{shape}"
                lines.append(check_list(f"Seat {number}, seed {seat['seed']}", seeds, 0, shape, kind, rolls))
    return lines


def check_live(commitment: str, server_seed: str, text: str, spelt: str) -> list[str]:
    seats = json.loads(text)
    need(json.dumps(seats, separators=(",", ":"), ensure_ascii=False) == text and len(seats) <= 12, "unreadable seats")
    need(all(s.keys() <= {"name", "root", "seed"} and isinstance(s.get("name", ""), str) for s in seats), "an odd seat")
    players = [seat for seat in seats if seat.keys() - {"name"}]
    roots, links = [commitment, *(seat["root"] for seat in players)], [server_seed, *(seat["seed"] for seat in players)]
    need(len(set(roots)) == len(roots) > 1 and all(re.fullmatch("[0-9a-f]{64}", each) for each in links), "an odd link")
    # A capital letter marks a turn that left a player out, and the house could have steered that.
    need(re.fullmatch("([a-l][0-9-]+(s[0-9]+)?){1,4096}", spelt), "unreadable turns, or a player was left out")
    lines: list[str] = []
    for letter, stated, sides in reversed(re.findall("([a-l])([0-9-]+)s?([0-9]*)", spelt)):
        need(ord(letter) - 96 <= len(seats), "a turn of no seat")
        shape = f"{len(stated.split('-') if len(sides) > 1 else stated)}d{sides or 6}"
        lines.insert(0, check_list(f"Seat {ord(letter) - 96}", ":".join(links), 0, shape, "rolls", stated))
        links = [hashed(each) for each in links]
    need(links == roots, "a link does not lead to its root")
    return [f"Roots of the players: {' '.join(roots[1:])}", *lines]


def check(link: str) -> str:
    page, _, fragment = link.partition("#")
    pairs = parse_qsl(fragment, keep_blank_values=True)
    game = dict(pairs)
    need(fragment and "?" not in page and len(game) == len(pairs), "the link has a query or a repeated key")
    outside = ("check", "typed") if "operatorSignature" in game else ("check", "typed", "gameId")
    checksum = hashed("".join(f"{key}:{len(text.encode())}:{text}" for key, text in pairs if key not in outside))[:8]
    need(game.pop("check", checksum) == checksum, "the link is damaged")
    scheme = game.pop("scheme", "fairdice")
    commitment, server_seed = game.pop("commitment", ""), game.pop("serverSeed", "")
    if scheme != "live":
        need(scheme == "fairdice" and game.pop("commitOver", "text") == "text", "another formula")
        need(server_seed and hashed(server_seed) == commitment, "the server seed does not fit the commitment")
    if scheme == "live":
        need(game.pop("end", "") == "true", "the game has not ended")
        lines = check_live(commitment, server_seed, game.pop("seats", ""), game.pop("turns", ""))
    elif "seats" in game:
        lines = check_table(commitment, server_seed, game.pop("seats"))
    else:
        client_seed, first = game.pop("clientSeed", ""), game.pop("firstIndex", "0")
        # With look-alike characters or a free start, the operator could have chosen among many games.
        need(re.fullmatch("[!-~]+( [!-~]+)*", client_seed) and first in ("0", "1"), "an unusual client seed or start")
        shape, kind = f"{game.pop('dice', 2)}d{game.pop('sides', 6)}", "totals" if "totals" in game else "rolls"
        seeds = f"{server_seed}:{client_seed}"
        lines = [check_list(f"Client seed {client_seed}", seeds, int(first), shape, kind, game.pop(kind, ""))]
    need(lines and game.keys() <= {"typed", "gameId", "operatorKey", "operatorSignature"}, "no rolls, or unknown keys")
    return "\n".join(["PASSED, if you saw these values. No signature is checked.", f"Commitment {commitment}", *lines])


print(check(""))
