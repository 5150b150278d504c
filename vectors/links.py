"""A link's `check`, written from docs/protocol.md."""

import json

import live
from tables import sha256

ORDER = (
    "commitment serverSeed clientSeed clientSeed2 scheme firstIndex commitOver dice sides salt formula rolls totals "
    "seats gameId operatorKey operatorSignature turns ask end"
)


def as_text(receipt: live.Receipt, key: str) -> str:
    value = receipt[key]
    if key == "turns":
        return "".join(map(live.spelt, value))
    if key == "ask":
        return live.spelt(value)
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def vector(receipt: live.Receipt) -> dict[str, object]:
    """The link's decoded values, the text that is hashed, and the check."""
    values = {key: as_text(receipt, key) for key in receipt}
    covered = [key for key in ORDER.split() if values.get(key) and (key != "gameId" or "operatorSignature" in values)]
    hashed = "".join(f"{key}:{len(values[key].encode())}:{values[key]}" for key in covered)
    return {"values": values, "hashed": hashed, "check": sha256(hashed)[:8]}
