"""A table dealer on Python's standard library alone. Run it to play a game and print its link."""

import hashlib
import json
import re
import secrets
from itertools import count, islice
from urllib.parse import quote, urlencode


def sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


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
        stream = (byte for counter in count() for byte in bytes.fromhex(sha256(f"{start}:{counter}")))
        rolled.append(list(islice((byte % sides + 1 for byte in stream if byte < 256 - 256 % sides), dice)))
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
        check = sha256("".join(f"{key}:{len(value.encode())}:{value}" for key, value in fields.items()))[:8]
        return f"{page}#{urlencode({'check': check, **fields}, quote_via=quote)}"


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
