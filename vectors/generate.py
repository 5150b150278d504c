"""Writes the known answers in this folder. With --check, fails if a file is stale instead."""

import hashlib
import json
import random
import re
import sys
from itertools import count, cycle
from pathlib import Path

import described
import links
import live
import reference
import tables
import tails

Vector = dict[str, object]

SERVER = "796b5843959bd94de5e184d414a548bcb554d22d5a15a61c8e742271405bc359"
SITES = ["stake", "duel", "liqd", "primedice-classic", "duckdice", "bitsler", "durust-tavla", "narde"]
FURTHER_SITES = [
    "bch-games",
    "bcgame-dice",
    "bcgame-classic",
    "wolfbet",
    "bitvest",
    "crypto-games",
    "just-dice",
    "freebitcoin",
    "satoshidice-2012",
    "dicecity",
]
SEEDS = {"serverSeed": SERVER, "clientSeed": "98765432109876", "clientSeed2": "second", "salt": "pepper"}


def receipt(server: str, client: str, first: int, rolls: int, dice: int = 2, sides: int = 6) -> Vector:
    return {
        "commitment": reference.sha256_hex(server.encode()),
        "serverSeed": server,
        "clientSeed": client,
        "firstIndex": first,
        "dice": dice,
        "sides": sides,
        "rolls": [reference.fairdice(server, client, first + i, dice, sides) for i in range(rolls)],
    }


def protocol() -> list[Vector]:
    vectors = [receipt(SERVER, "lucky-7", 0, 120)]
    # Every place of the index against a block boundary, while it gains a digit.
    vectors += [receipt(SERVER, "c" * length, 97, 6) for length in range(1, 70)]
    vectors += [receipt("s" * length, "c", 0, 5) for length in (1, 47, 48, 49, 55, 56, 63, 64, 65, 119, 120, 128)]
    vectors += [
        receipt(SERVER, client, 0, 6) for client in ("a:b", "a+b %20&c=d", "caf\u00e9", "cafe\u0301", "🎲 it's")
    ]
    vectors += [receipt(SERVER, "lucky-7", first, 6) for first in (1, 32693, 10**9 - 3, 2**32 - 3, 2**53 - 6)]
    shapes = [(1, 2), (1, 6), (40, 6), (100, 6), (3, 20), (5, 9), (2, 10), (20, 129), (33, 256)]
    return vectors + [receipt(SERVER, "lucky-7", 0, 5, dice, sides) for dice, sides in shapes]


def site_receipt(scheme: str, nonce: int | str) -> Vector:
    client, client2 = ("" if scheme == "narde" else "lucky-7"), ("second" if scheme == "durust-tavla" else "")
    result, rejected = reference.site_result(scheme, SERVER, client, client2, nonce)
    return {
        "scheme": scheme,
        "commitment": reference.commitment(scheme, SERVER),
        "serverSeed": SERVER,
        "clientSeed": client,
        "clientSeed2": client2,
        "firstIndex": nonce,
        "rolls": [result],
        "rejects": rejected,
    }


def sites() -> list[Vector]:
    vectors = [site_receipt("narde", nonce) for nonce in ("open:0", "open:1", "turn:1", "turn:2", "turn:100")]
    for scheme in SITES[:-1]:
        vectors += [site_receipt(scheme, nonce) for nonce in (0, 1, 2, 1000, 2**53 - 1)]
        if scheme != "stake":
            rejecting = next(n for n in count() if reference.site_result(scheme, SERVER, "lucky-7", "second", n)[1])
            vectors.append(site_receipt(scheme, rejecting))
    return vectors


def built_in_formula(scheme: str) -> Vector:
    def roll(index: int) -> str:
        if scheme == "fairdice":
            return reference.fairdice(SERVER, SEEDS["clientSeed"], index)
        return reference.site_result(scheme, SERVER, SEEDS["clientSeed"], SEEDS["clientSeed2"], index)[0]

    clients = {"narde": [], "durust-tavla": ["clientSeed", "clientSeed2"]}.get(scheme, ["clientSeed"])
    return {
        "scheme": scheme,
        **{key: SEEDS[key] for key in ["serverSeed", *clients]},
        "commitment": reference.commitment(scheme, SERVER),
        "firstIndex": 95,
        "dice": 20 if scheme == "dicecity" else 2,
        "sides": 6,
        "rolls": [roll(95 + i) for i in range(9)],
    }


def described_formula(formula: described.Description, first: int, shape: tuple[int, int]) -> Vector:
    steps = json.dumps([formula["digest"], formula["commitment"]])
    values = {key: value for key, value in SEEDS.items() if re.search(rf"\{{{key}\b", steps)}
    dice, sides = shape if "sides" in formula["result"].values() else (2, 6)
    return {
        "formula": formula,
        **values,
        "commitment": described.commitment(formula, values),
        "firstIndex": first,
        "dice": dice,
        "sides": sides,
        "rolls": [described.roll(formula, {**values, "index": str(first + i)}, dice, sides) for i in range(9)],
    }


def formulas() -> list[Vector]:
    dice = random.Random(1404)
    firsts, shapes = cycle([2**32 - 3, 95]), cycle([(5, 20), (40, 7), (2, 6)])
    built_in = [built_in_formula(scheme) for scheme in ["fairdice", *SITES, *FURTHER_SITES]]
    return built_in + [
        described_formula(described.random_formula(dice), next(firsts), next(shapes)) for _ in range(150)
    ]


def table_receipts() -> list[Vector]:
    def seeds(*lengths: int) -> list[str]:
        return [hashlib.sha512(bytes([seat])).hexdigest()[:length] for seat, length in enumerate(lengths)]

    return [
        tables.table(SERVER, seeds(64, 64), {"1d6": 2, "2d6": 10}),
        tables.table(SERVER, seeds(32, 33, 128), {"2d6": 3, "1d20": 4, "40d6": 1, "3d256": 2}),
        tables.table(SERVER, seeds(*[32] * 12), {"2d6": 2}),
        tables.table(SERVER, seeds(64, 64, 64, 64), {"2d6": 6, "3d20": 2}, summed=True),
    ]


def statements() -> list[Vector]:
    # The first public key of RFC 8032.
    signer = {"operatorKey": "d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a", "gameId": "№ 7:a\nb"}
    game: Vector = {"commitment": tables.sha256(SERVER), "clientSeed": "caf\u00e9"}
    _, mixed, _, summed = table_receipts()
    receipts: list[Vector] = [
        game,
        {**game, "serverSeed": SERVER, "rolls": ["45", "15"]},
        {**game, "serverSeed": SERVER, "totals": ["9", "12"]},
        {**game, "firstIndex": 1, "commitOver": "bytes", "dice": 3, "sides": 20, "rolls": ["12-9-1", "4-20-7"]},
        {**game, "scheme": "stake", "firstIndex": 37, "rolls": ["79.60"]},
        {"commitment": mixed["commitment"], "seats": mixed["seats"]},
        mixed,
        summed,
    ]
    return [{"receipt": {**signer, **each}, "statement": tables.statement({**signer, **each})} for each in receipts]


def live_games() -> list[Vector]:
    signer = {"operatorKey": "d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a", "gameId": "7"}
    with_bot = [("Red", True), ("Blue", True), ("Bot", False)]
    ask = {"turn": 3, "seat": 1, "shape": "2d6", "without": [2], "note": "Bot played 13/8 24/23"}
    shapes: list[live.Ask] = [(1, 1, 20, []), (2, 40, 6, []), (1, 3, 256, []), (2, 2, 4, []), (1, 1, 6, [])]
    receipts = [
        {**live.game(with_bot, [(turn % 3 + 1, 2, 6, []) for turn in range(12)]), "end": True},
        {**live.game(with_bot, [(1, 2, 6, []), (3, 2, 6, [2])]), "ask": ask},
        {**live.game(with_bot, [(1, 2, 6, [1]), (2, 2, 6, [1, 2]), (3, 2, 6, [])]), "end": True},
        {**live.game([("Twin", True), ("Twin", True)], shapes), "end": True},
        {**live.game([(f"Seat {n}", n % 5 > 0) for n in range(1, 13)], [(12, 2, 6, []), (5, 2, 6, [])]), "end": True},
    ]
    return [{"receipt": {**signer, **each}, "statement": live.statement({**signer, **each})} for each in receipts]


def link_checks() -> list[Vector]:
    game: Vector = {"commitment": tables.sha256(SERVER), "serverSeed": SERVER, "clientSeed": "lucky-7"}
    table = table_receipts()[0]
    with_bot = [("Red", True), ("Bot", False)]
    receipts: list[Vector] = [
        {"commitment": game["commitment"]},
        {**game, "rolls": "451564"},
        {**game, "rolls": "451564", "gameId": "not covered"},
        # The check does not ask whether a signature holds.
        {**game, "rolls": "451564", "gameId": "covered", "operatorKey": "ab" * 32, "operatorSignature": "cd" * 64},
        {**game, "clientSeed": "caf\u00e9 🎲 a+b&c=%20", "salt": ""},
        {"rolls": "12-9-1,4-20-7", "sides": 20, "dice": 3, "commitOver": "bytes", "firstIndex": 1, **game},
        {**game, "totals": "9,6,10"},
        {key: table[key] for key in ("commitment", "serverSeed", "seats")},
        {**live.game(with_bot, [(1, 2, 6, []), (2, 1, 20, [1])]), "end": True},
        {**live.game(with_bot, [(1, 2, 6, [])]), "ask": {"seat": 2, "shape": "2d6"}},
    ]
    return [links.vector(each) for each in receipts]


def hashes() -> list[Vector]:
    lengths = (0, 1, 54, 55, 56, 57, 63, 64, 65, 110, 111, 112, 113, 119, 120, 127, 128, 129, 200)
    messages = ["".join(chr(97 + i % 26) for i in range(length)) for length in lengths]
    return [
        {
            "message": message,
            "sha256": hashlib.sha256(message.encode()).hexdigest(),
            "sha512": hashlib.sha512(message.encode()).hexdigest(),
            "hmacSha256": reference.mac(message.encode(), message).hex(),
            "hmacSha512": reference.mac(message.encode(), message, "sha512").hex(),
        }
        for message in messages
    ]


def tail_chances() -> list[Vector]:
    cases = [
        *(
            ("doubles", n, k, "at-least", tails.doubles(n, range(k, n + 1)))
            for n, k in ((27, 8), (1, 1), (60, 60), (3000, 560))
        ),
        *(("doubles", n, k, "at-most", tails.doubles(n, range(k + 1))) for n, k in ((27, 0), (27, 3), (3000, 400))),
        *(
            ("run", n, k, "at-least", tails.run_at_least(n, k))
            for n, k in ((3, 3), (4, 3), (27, 1), (27, 3), (500, 5), (50, 20))
        ),
        *(
            ("pips", n, k, "at-least", tails.pips(n, range(k, 24 * n + 1)))
            for n, k in ((1, 24), (27, 260), (100, 1100))
        ),
        *(("pips", n, k, "at-most", tails.pips(n, range(k + 1))) for n, k in ((1, 3), (27, 190), (100, 500))),
    ]
    return [{"measure": m, "rolls": n, "value": k, "side": side, "chance": float(p)} for m, n, k, side, p in cases]


def main() -> None:
    files = {
        "protocol": protocol(),
        "sites": sites(),
        "formulas": formulas(),
        "tables": table_receipts(),
        "statements": statements(),
        "live": live_games(),
        "links": link_checks(),
        "hashes": hashes(),
        "tails": tail_chances(),
    }
    for name, vectors in files.items():
        path = Path(__file__).with_name(f"{name}.json")
        text = "[\n" + ",\n".join(json.dumps(vector, ensure_ascii=False) for vector in vectors) + "\n]\n"
        if "--check" not in sys.argv:
            path.write_text(text, encoding="utf-8")
        elif path.read_text(encoding="utf-8") != text:
            sys.exit(f"{path.name} is stale: run python vectors/generate.py")


if __name__ == "__main__":
    main()
