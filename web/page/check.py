from hashlib import sha256


def roll(server_seed: str, client_seed: str, i: int) -> list[int]:
    dice: list[int] = []
    counter = 0
    while len(dice) < 2:
        text = f"{server_seed}:{client_seed}:{i}:{counter}"
        digest = sha256(text.encode()).digest()
        dice += [byte % 6 + 1 for byte in digest if byte < 252]
        counter += 1
    return dice[:2]
