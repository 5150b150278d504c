"""Tables and statements again, written from docs/tables.md."""

from typing import Any

import reference

Receipt = dict[str, Any]
Shapes = dict[str, int]

FIELDS = "operatorKey gameId commitment serverSeed clientSeed clientSeed2 scheme firstIndex commitOver dice sides salt"


def sha256(text: str) -> str:
    return reference.sha256_hex(text.encode())


def total(roll: str, sides: int) -> str:
    return str(sum(map(int, roll.split("-") if sides > 9 else roll)))


def table(server: str, seeds: list[str], shapes: Shapes, summed: bool = False) -> Receipt:
    commitment, table_seed = sha256(server), sha256(":".join(seeds))

    def rolls(seat: int, shape: str) -> list[str]:
        dice, sides = map(int, shape.split("d"))
        whole = [
            reference.fairdice(server, f"{table_seed}:{seat}:{shape}", i, dice, sides) for i in range(shapes[shape])
        ]
        return [total(roll, sides) for roll in whole] if summed else whole

    seats = [
        {
            "name": f"Plåyer {seat}",
            "seal": sha256(f"{commitment}:{seat}:{seed}"),
            "seed": seed,
            "totals" if summed else "rolls": {shape: rolls(seat, shape) for shape in shapes},
        }
        for seat, seed in enumerate(seeds, 1)
    ]
    return {"commitment": commitment, "serverSeed": server, "tableSeed": table_seed, "seats": seats}


def statement(receipt: Receipt) -> str:
    """For a receipt whose values are in their plain form, with no setting at its default."""
    lines = [(key, str(receipt.get(key, ""))) for key in FIELDS.split()]
    lines += [(key, " ".join(receipt.get(key, []))) for key in ("rolls", "totals")]
    seats = receipt.get("seats", [])
    lines.append(("seats", str(len(seats) or "")))
    for number, seat in enumerate(seats, 1):
        covered = ("name", "seal", "seed") if "serverSeed" in receipt else ("name", "seal")
        lines += [(f"seat.{number}.{key}", seat.get(key, "")) for key in covered]
        lists = [(shape, key, rolls) for key in ("rolls", "totals") for shape, rolls in seat.get(key, {}).items()]
        for shape, key, rolls in sorted(lists, key=lambda each: tuple(map(int, each[0].split("d")))):
            lines.append((f"seat.{number}.{key}.{shape}", " ".join(rolls)))
    return "fairdice-statement 1\n" + "".join(f"{key}:{len(text.encode())}:{text}\n" for key, text in lines if text)
