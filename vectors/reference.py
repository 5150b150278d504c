"""Nine formulas again, written out, on Python's hashlib and hmac. It shares no code with the C++ core."""

import hashlib
import hmac
from collections.abc import Callable, Iterator
from itertools import count, islice

FIVE_DIGIT_BOUND = 1_000_000


def sha256_hex(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def mac(key: bytes, message: str, algorithm: str = "sha256") -> bytes:
    return hmac.digest(key, message.encode(), algorithm)


def dice_from(digest_for: Callable[[int], bytes], dice: int, sides: int) -> str:
    def faces() -> Iterator[str]:
        for counter in count():
            yield from (str(b % sides + 1) for b in digest_for(counter) if b < 256 - 256 % sides)

    return ("-" if sides > 9 else "").join(islice(faces(), dice))


def fairdice(server: str, client: str, index: int, dice: int = 2, sides: int = 6) -> str:
    return dice_from(lambda k: hashlib.sha256(f"{server}:{client}:{index}:{k}".encode()).digest(), dice, sides)


def hundredths(value: int) -> str:
    return f"{value // 100}.{value % 100:02}"


def words(digest: bytes, size: int) -> tuple[str, bool]:
    values = [int.from_bytes(digest[at : at + 4]) for at in range(0, len(digest), 4)]
    kept = next(value for value in values if value < 2**32 // size * size)
    return hundredths(kept % size), kept != values[0]


def five(digest: bytes) -> tuple[str, bool]:
    values = [int(digest.hex()[at : at + 5], 16) for at in range(0, 125, 5)]
    kept = next(value for value in values if value < FIVE_DIGIT_BOUND)
    return hundredths(kept % 10000), kept != values[0]


def site_result(scheme: str, server: str, client: str, client2: str, nonce: int | str) -> tuple[str, bool]:
    """The result, and whether a value was rejected on the way to it."""
    text, raw = server.encode(), bytes.fromhex(server)
    match scheme:
        case "stake":
            return hundredths(int.from_bytes(mac(text, f"{client}:{nonce}:0")[:4]) * 10001 >> 32), False
        case "duel":
            return words(mac(raw, f"{client}:{nonce}"), 10001)
        case "liqd":
            return words(mac(raw, f"{client}:{nonce}:0"), 10000)
        case "primedice-classic":
            return five(mac(text, f"{client}-{nonce}", "sha512"))
        case "duckdice":
            return five(hashlib.sha512(f"{server}{client}{nonce}".encode()).digest())
        case "bitsler":
            return five(mac(text, f"{client},{nonce}", "sha512"))
        case "durust-tavla":
            message = f"{client}:{client2}:{nonce}"
            return dice_from(lambda k: mac(text, f"{message}:{k}"), 2, 6), max(mac(text, f"{message}:0")[:2]) >= 252
        case "narde":
            digest = mac(raw, str(nonce))
            return "".join(str(int.from_bytes(digest[at : at + 8]) % 6 + 1) for at in (0, 8)), False
    raise ValueError(scheme)


def commitment(scheme: str, server: str) -> str:
    return sha256_hex(bytes.fromhex(server) if scheme in ("duel", "narde") else server.encode())
