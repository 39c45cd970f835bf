"""The server's dice: the operating system's randomness, fetched a page at a time."""

import os
from collections.abc import Iterator
from random import SystemRandom

BYTE = 256


def _random_bytes() -> Iterator[int]:
    while True:
        yield from os.urandom(4096)


class FairDice(SystemRandom):
    """A system call for each die would take a tenth of a D6 command's time."""

    def __init__(self) -> None:
        super().__init__()
        self._bytes = _random_bytes()

    def randint(self, a: int, b: int) -> int:
        faces = b - a + 1
        if not 0 < faces <= BYTE:
            return super().randint(a, b)
        # The last few values would favour the low faces.
        while (byte := next(self._bytes)) >= BYTE - BYTE % faces:
            pass
        return a + byte % faces
