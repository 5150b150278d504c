"""Every built-in formula again, written out, on Python's hashlib and hmac. It shares no code with the C++ core."""

import hashlib
import hmac
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import count, islice

FIVE_DIGIT_BOUND = 1_000_000

# A result as it is written, and whether a value was rejected on the way to it.
Result = tuple[str, bool]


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


def decimal(value: int, places: int = 2) -> str:
    return f"{value // 10**places}.{value % 10**places:0{places}}"


def words(digest: bytes) -> list[int]:
    return [int.from_bytes(digest[at : at + 4]) for at in range(0, len(digest), 4)]


def fair_word(digest: bytes, size: int) -> Result:
    values = words(digest)
    kept = next(value for value in values if value < 2**32 // size * size)
    return decimal(kept % size), kept != values[0]


def five(digest: bytes, places: int = 2) -> Result:
    """A number below 100, from the first five hex digits that are below a million."""
    text = digest.hex()
    values = [int(text[at : at + 5], 16) for at in range(0, len(text) - 4, 5)]
    kept = next(value for value in values if value < FIVE_DIGIT_BOUND)
    return decimal(kept % (100 * 10**places), places), kept != values[0]


def bcgame(digest: bytes, size: int) -> Result:
    text = digest.hex()
    start = int(text[:15], 16) % 47
    return decimal((int(text[start : start + 14], 16) >> 3) * size >> 53), False


def site_result(scheme: str, server: str, client: str, client2: str, nonce: int | str) -> Result:
    text, raw = server.encode(), bytes.fromhex(server)
    match scheme:
        case "stake":
            return decimal(words(mac(text, f"{client}:{nonce}:0"))[0] * 10001 >> 32), False
        case "duel":
            return fair_word(mac(raw, f"{client}:{nonce}"), 10001)
        case "liqd":
            return fair_word(mac(raw, f"{client}:{nonce}:0"), 10000)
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
            digest = mac(raw, nonce if isinstance(nonce, str) else f"turn:{nonce}")
            return "".join(str(int.from_bytes(digest[at : at + 8]) % 6 + 1) for at in (0, 8)), False
        case "bch-games":
            return decimal(words(mac(text, f"{client}:{nonce}:0"))[0] * 10000 >> 32), False
        case "bcgame-dice":
            return bcgame(mac(text, f"{client}:{nonce}"), 10000)
        case "bcgame-classic":
            return bcgame(mac(text, f"{client}:{nonce}"), 10001)
        case "wolfbet":
            return five(mac(f"{client}_{nonce}".encode(), server))
        case "bitvest":
            return five(mac(f"{client}|{nonce}".encode(), server, "sha512"), 4)
        case "crypto-games":
            return five(hashlib.sha512(f"{server}{client}".encode()).digest(), 3)
        case "just-dice":
            return five(mac(text, f"{client}:{nonce}", "sha512"), 4)
        case "freebitcoin":
            digest = mac(f"{nonce}:{client}:{nonce}".encode(), f"{nonce}:{server}:{nonce}", "sha512")
            return str(round(Fraction(words(digest)[0] * 10000, 2**32 - 1))), False
        case "satoshidice-2012":
            return str(int.from_bytes(mac(text, client, "sha512")[:2])), False
        case "dicecity":
            stream = b"".join(mac(text, f"{client}:{nonce}:{k}") for k in range(3))
            return "".join(str((word * 6 >> 32) + 1) for word in words(stream)[:20]), False
    raise ValueError(scheme)


def commitment(scheme: str, server: str) -> str:
    return sha256_hex(bytes.fromhex(server) if scheme in ("duel", "narde") else server.encode())
