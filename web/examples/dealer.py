"""Dealers for a table and for a live game, on Python's standard library alone. Run it to print a table's links."""

import hashlib
import json
import re
import secrets
from itertools import count, islice
from typing import Any
from urllib.parse import quote, urlencode


def sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def derive(start: str, dice: int, sides: int) -> list[int]:
    stream = (byte for counter in count() for byte in bytes.fromhex(sha256(f"{start}:{counter}")))
    return list(islice((byte % sides + 1 for byte in stream if byte < 256 - 256 % sides), dice))


def write_link(page: str, fields: dict[str, str]) -> str:
    """The fields must be in the order that the protocol gives."""
    check = sha256("".join(f"{key}:{len(value.encode())}:{value}" for key, value in fields.items()))[:8]
    return f"{page}#{urlencode({'check': check, **fields}, quote_via=quote)}"


class LiveTable:
    """Accept every root. For each turn: ask, accept each chain value, and roll. Store it, then show progress()."""

    def __init__(self, names: list[str], house_seats: tuple[int, ...] = ()) -> None:
        self.devices = [seat for seat in range(1, len(names) + 1) if seat not in house_seats]
        if not self.devices or len(names) > 12:
            raise ValueError("A live game has up to 12 seats, and at least one player.")
        self.chain = [secrets.token_hex(32)]
        while len(self.chain) <= 4096:
            self.chain.append(sha256(self.chain[-1]))
        self.chain.reverse()
        self.seats = {seat: {"name": name} for seat, name in enumerate(names, 1)}
        self.turns: list[dict[str, Any]] = []
        self.open_ask: dict[str, Any] = {}
        # For each seat, its chain value for the open ask, and the last turn that it took part in.
        self.values: dict[int, str] = {}
        self.last_turn = dict.fromkeys(self.devices, 0)
        self.has_ended = False

    def _has_begun(self) -> bool:
        return bool(self.turns or self.open_ask or self.has_ended)

    def waiting_for(self) -> list[int]:
        if not self._has_begun():
            return [seat for seat in self.devices if "root" not in self.seats[seat]]
        return [
            seat for seat in self.devices if seat not in (*self.values, *self.open_ask.get("without", self.devices))
        ]

    def accept(self, seat: int, reply: str) -> None:
        """A root comes as `commitment:root`, so that a late reply to other dice is never taken for one."""
        tag = "" if self._has_begun() else f"{self.chain[0]}:"
        if not reply.startswith(tag):
            raise ValueError(f"Seat {seat}: that is no root for these dice.")
        reply = reply.removeprefix(tag)
        is_new = all(reply != other.get("root") for other in self.seats.values())
        if seat not in self.devices or not is_new or not re.fullmatch("[0-9a-f]{64}", reply):
            raise ValueError(f"Seat {seat}: that is no new root or chain value.")
        if not self._has_begun():
            self.seats[seat]["root"] = reply
            return
        earlier = reply
        for _ in range(len(self.turns) + 1 - self.last_turn[seat]):
            earlier = sha256(earlier)
        if seat not in self.waiting_for() or earlier != self.seats[seat].get("seed", self.seats[seat]["root"]):
            raise ValueError(f"Seat {seat}: that chain value is wrong, late or repeated.")
        self.values[seat] = reply

    def ask(self, seat: int, shape: str = "2d6", note: str = "", without: tuple[int, ...] = ()) -> None:
        if self.open_ask or self.has_ended or self.waiting_for() or len(self.turns) == 4096:
            raise ValueError("Asking needs every root, no open ask, and a game that goes on.")
        dice, sides = map(int, shape.split("d"))
        if seat not in self.seats or not (1 <= dice <= 100 and 2 <= sides <= 256) or len(note.encode()) > 200:
            raise ValueError("There is no such seat or shape, or the note is too long.")
        absent = [each for each in self.devices if each in without]
        self.open_ask = {"seat": seat, "shape": f"{dice}d{sides}", "without": absent, "note": note}

    def roll(self, without: tuple[int, ...] = ()) -> list[int]:
        if not self.open_ask or not set(self.waiting_for()) <= set(without):
            raise ValueError("Rolling needs an ask, and every chain value that it is not to do without.")
        turn = len(self.turns) + 1
        dice, sides = map(int, self.open_ask["shape"].split("d"))
        values = ":".join(value for _, value in sorted(self.values.items()))
        faces = derive(f"{self.chain[turn]}:{values}:0", dice, sides)
        absent = [seat for seat in self.devices if seat not in self.values]
        self.turns.append({"seat": self.open_ask["seat"], "shape": f"{dice}d{sides}", "roll": faces, "without": absent})
        for seat, value in self.values.items():
            self.seats[seat]["seed"], self.last_turn[seat] = value, turn
        self.open_ask, self.values = {}, {}
        return faces

    def progress(self) -> dict[str, Any]:
        """The message for every witness."""
        seats = [seat if self._has_begun() else {"name": seat["name"]} for seat in self.seats.values()]
        message: dict[str, Any] = {"scheme": "live", "commitment": self.chain[0], "seats": seats, "turns": self.turns}
        if self.turns:
            message["serverSeed"] = self.chain[len(self.turns)]
        if self.open_ask:
            message["ask"] = {"turn": len(self.turns) + 1, **self.open_ask}
        return {**message, "end": True} if self.has_ended else message

    def end(self, page: str) -> str:
        if self.open_ask or not self.turns:
            raise ValueError("An ask is always rolled, and a link needs a turn.")
        self.has_ended = True
        spelt = ""
        for turn in self.turns:
            sides = int(turn["shape"].split("d")[1])
            spelt += chr(96 + turn["seat"]) + ("-" if sides > 9 else "").join(map(str, turn["roll"]))
            spelt += ("" if sides == 6 else f"s{sides}") + "".join(chr(64 + seat) for seat in turn["without"])
        seats = json.dumps(list(self.seats.values()), separators=(",", ":"), ensure_ascii=False)
        fields = {"commitment": self.chain[0], "serverSeed": self.chain[len(self.turns)]}
        return write_link(page, {**fields, "scheme": "live", "seats": seats, "turns": spelt, "end": "true"})


class Table:
    """Seats count from 1. Show the commitment, take every seal, show the seals, take every seed, roll, and link."""

    def __init__(self, names: list[str]) -> None:
        if not 2 <= len(set(names)) == len(names) <= 12:
            raise ValueError("A table has 2 to 12 seats, each with a name of its own.")
        self.server_seed = secrets.token_hex(32)
        self.commitment = sha256(self.server_seed)
        self.names = dict(enumerate(names, 1))
        self.seals: dict[int, str] = {}
        self.seeds: dict[int, str] = {}
        self.rolls: dict[int, dict[str, list[list[int]]]] = {seat: {} for seat in self.names}
        self.stage = "sealing"

    def accept_seal(self, seat: int, seal: str) -> None:
        is_new = seat in self.names and seal not in self.seals.values()
        if self.stage != "sealing" or not is_new or not re.fullmatch("[0-9a-f]{64}", seal):
            raise ValueError(f"Seat {seat}: that is no new seal, or it comes too late.")
        self.seals[seat] = seal

    def show_seals(self, page: str) -> str:
        if self.stage == "revealed" or len(self.seals) < len(self.names):
            raise ValueError("Every seat needs a seal first.")
        self.stage = "playing"
        return self._link(page, {}, [{"name": name, "seal": self.seals[seat]} for seat, name in self.names.items()])

    def accept_seed(self, seat: int, seed: str) -> None:
        fits = sha256(f"{self.commitment}:{seat}:{seed}") == self.seals.get(seat)
        if self.stage != "playing" or not fits or not re.fullmatch("[0-9a-f]{32,128}", seed):
            raise ValueError(f"Seat {seat}: that seed does not fit its seal, or the seals are not shown yet.")
        self.seeds[seat] = seed

    def roll(self, seat: int, dice: int = 2, sides: int = 6) -> list[int]:
        if self.stage != "playing" or len(self.seeds) < len(self.names):
            raise ValueError("Rolling needs every seed, and ends with the reveal.")
        rolled = self.rolls[seat].setdefault(f"{dice}d{sides}", [])
        table_seed = sha256(":".join(self.seeds[each] for each in self.names))
        start = f"{self.server_seed}:{table_seed}:{seat}:{dice}d{sides}:{len(rolled)}"
        rolled.append(derive(start, dice, sides))
        return list(rolled[-1])

    def reveal(self, page: str) -> str:
        self.stage = "revealed"
        seats: list[object] = [
            {"name": name, "seal": self.seals.get(seat), "seed": self.seeds.get(seat), "rolls": self.rolls[seat]}
            for seat, name in self.names.items()
        ]
        return self._link(page, {"serverSeed": self.server_seed}, seats)

    def _link(self, page: str, revealed: dict[str, str], seats: list[object]) -> str:
        fields = {"commitment": self.commitment, **revealed, "seats": json.dumps(seats, separators=(",", ":"))}
        return write_link(page, fields)


if __name__ == "__main__":
    table = Table(["Red", "Green", "Blue"])
    # In a real game, each player's own device draws the seed and makes the seal.
    seeds = {seat: secrets.token_hex(32) for seat in table.names}
    for seat, seed in seeds.items():
        table.accept_seal(seat, sha256(f"{table.commitment}:{seat}:{seed}"))
    print(table.show_seals("fairdice.html"))
    for seat, seed in seeds.items():
        table.accept_seed(seat, seed)
    for seat in [1, 2, 3] * 4:
        table.roll(seat)
        table.roll(seat, 1, 20)
    print(table.reveal("fairdice.html"))
