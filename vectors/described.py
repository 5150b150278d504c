"""The `fairdice-formula` format again, from its documentation, on Python's own integers, hashlib and hmac."""

import hashlib
import hmac
import json
import random
import re
from collections.abc import Iterator
from itertools import count, islice
from typing import Any

Description = dict[str, Any]
Values = dict[str, str]

PLAIN_COMMITMENT = [{"hash": "sha256", "message": "{serverSeed}"}]


def filled(template: str, values: Values) -> bytes:
    def piece(text: str) -> bytes:
        field = re.fullmatch(r"\{(\w+)(?::(bytes|u32))?\}", text)
        if not field:
            return text.encode()
        value = values[field[1]]
        if field[2] == "u32":
            return (int(value) % 2**32).to_bytes(4)
        return bytes.fromhex(value) if field[2] else value.encode()

    return b"".join(piece(text) for text in re.split(r"(\{[\w:]+\})", template))


def hashed(steps: list[dict[str, str]], values: Values) -> str:
    previous = ""
    for step in steps:
        known = {**values, "previous": previous}
        message = filled(step["message"], known)
        if "key" in step:
            previous = hmac.digest(filled(step["key"], known), message, step["hash"]).hex()
        else:
            previous = hashlib.new(step["hash"], message).hexdigest()
    return previous


def numbers(formula: Description, values: Values, bound: int) -> Iterator[int]:
    read = formula["read"]
    digits, drop = read["digits"], read.get("dropBits", 0)
    counts = "{counter" in json.dumps(formula["digest"])
    tail = ""
    for counter in count() if counts else [0]:
        digest = hashed(formula["digest"], {**values, "counter": str(counter)})
        start = read.get("start")
        tail = digest[int(digest[: start["digits"]], 16) % start["mod"] :] if start else digest
        while len(tail) >= digits:
            number, tail = int(tail[:digits], 16) >> drop, tail[digits:]
            if number < bound:
                yield number
    otherwise = read.get("otherwise")
    while otherwise is not None and (otherwise != "tail" or tail):
        yield int(tail, 16) >> drop if otherwise == "tail" else otherwise


def roll(formula: Description, values: Values, dice: int = 2, sides: int = 6) -> str:
    """As it is written, or "?" where the formula gives none."""
    read, result = formula["read"], formula["result"]
    way = next(key for key in ("mod", "scale", "round") if key in result)
    of_dice = result[way] == "sides"
    size = sides if of_dice else result[way]
    span = 2 ** (4 * read["digits"] - read.get("dropBits", 0))
    below = read.get("below", span)
    kept = list(
        islice(numbers(formula, values, span // size * size if below == "fair" else below), dice if of_dice else 1)
    )
    if len(kept) < (dice if of_dice else 1):
        return "?"
    mapped = [
        {"mod": v % size, "scale": v * size // span, "round": (2 * v * size + span - 1) // (2 * span - 2)}[way]
        + result.get("add", 0)
        for v in kept
    ]
    if of_dice:
        return ("-" if sides > 9 else "").join(map(str, mapped))
    places = result.get("decimals", 0)
    return f"{mapped[0] // 10**places}.{mapped[0] % 10**places:0{places}}" if places else str(mapped[0])


def commitment(formula: Description, values: Values) -> str:
    return hashed(formula.get("commitment", PLAIN_COMMITMENT), values)


def random_formula(dice: random.Random) -> Description:
    """Uses `random()` alone, which is the same in every version of Python."""

    def pick[T](*choices: T) -> T:
        return choices[int(dice.random() * len(choices))]

    def step(needed: list[str]) -> dict[str, str]:
        fields = sorted(needed, key=lambda _: dice.random())
        join = pick(":", "-", "", "é", "." * 70).join
        cut = pick(*range(len(fields) + 1))
        key = {"key": join(fields[:cut])} if cut > 0 else {}
        return {"hash": pick("sha256", "sha512"), **key, "message": join(fields[cut:])}

    seed = pick("{serverSeed}", "{serverSeed:bytes}")
    fields = [seed, pick("{clientSeed}", "{clientSeed:bytes}", "{clientSeed:u32}"), pick("{index}", "{index:u32}")]
    fields += pick([], [], ["{counter}"], ["{counter:u32}"], ["{salt}"], ["{clientSeed2}"])
    later = [step([pick("{previous}", "{previous:bytes}"), pick("{index}", "x")]) for _ in range(pick(0, 0, 1, 2))]
    digits = pick(2, 3, 5, 8, 13, 15, 16)
    read: Description = {"digits": digits, "dropBits": pick(0, 0, 1)}
    size = pick("sides", 100, *([10_000, 10_001, 100_000] if digits >= 5 else []))
    read |= pick({}, {"start": {"digits": pick(1, 15), "mod": pick(7, 47)}})
    read |= pick({}, {"below": "fair"}, {"below": 2 ** min(4 * digits - pick(2, 5), 53)} if digits < 15 else {})
    read |= pick({}, {"otherwise": "tail"}, {"otherwise": 5})
    result: Description = {pick("mod", "scale"): size, "add": 1}
    if size != "sides":
        result = {pick("mod", "scale", "round"): size, "add": pick(0, 1), "decimals": pick(0, 1, 2, 3, 4)}
    committed = pick([step([seed])], [step([seed, "{salt}"])], [step([seed]), step(["{previous}"])])
    return {"commitment": committed, "digest": [step(fields), *later], "read": read, "result": result}
