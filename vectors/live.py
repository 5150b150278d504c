"""Live dice as docs/live.md states them, on hashlib. It shares no code with the C++ core."""

from typing import Any

import reference
from tables import sha256

Receipt = dict[str, Any]
# Whose roll it is, its dice and sides, and the seats that it leaves out.
Ask = tuple[int, int, int, list[int]]


def chain(label: str) -> list[str]:
    """Links 0 to 4,096."""
    links = [sha256(label)]
    while len(links) <= 4096:
        links.append(sha256(links[-1]))
    return links[::-1]


def game(seats: list[tuple[str, bool]], asks: list[Ask]) -> Receipt:
    """Each seat has a name, and says whether it has a device."""
    house = chain("house")
    chains = {number: chain(f"seat {number}") for number, (_, has_device) in enumerate(seats, 1) if has_device}
    written: list[Receipt] = [{"name": name} for name, _ in seats]
    for number, links in chains.items():
        written[number - 1]["root"] = links[0]
    turns = []
    for k, (seat, dice, sides, without) in enumerate(asks, 1):
        given = {number: links[k] for number, links in chains.items() if number not in without}
        for number, link in given.items():
            written[number - 1]["seed"] = link
        roll = reference.fairdice(house[k], ":".join(given.values()), 0, dice, sides)
        turns.append(
            {"seat": seat, "shape": f"{dice}d{sides}", "roll": roll, **({"without": without} if without else {})}
        )
    return {"scheme": "live", "commitment": house[0], "serverSeed": house[len(asks)], "seats": written, "turns": turns}


def spelt(turn: Receipt) -> str:
    """A turn, or an ask, as a link and a statement spell it."""
    sides = turn["shape"].split("d")[1]
    dice = turn["roll"] + ("" if sides == "6" else f"s{sides}") if "roll" in turn else turn["shape"]
    return chr(96 + turn["seat"]) + str(dice) + "".join(chr(64 + seat) for seat in turn.get("without", []))


def statement(receipt: Receipt) -> str:
    lines = [(key, receipt.get(key)) for key in ("operatorKey", "gameId", "commitment", "serverSeed", "scheme")]
    lines.append(("seats", str(len(receipt["seats"]))))
    for number, seat in enumerate(receipt["seats"], 1):
        lines += [(f"seat.{number}.{key}", seat.get(key)) for key in ("name", "root", "seed")]
    lines.append(("turns", "".join(map(spelt, receipt["turns"]))))
    lines += [("ask", spelt(receipt["ask"]) if "ask" in receipt else ""), ("end", "true" if "end" in receipt else "")]
    return "fairdice-statement 1\n" + "".join(f"{key}:{len(text.encode())}:{text}\n" for key, text in lines if text)
