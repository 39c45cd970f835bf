"""Harnesses that put a real server through faults. Run `python -m scripts.faults`.

A harness is a file here with a `main`, whose parameters are its options. It prints what it did,
and raises `Violation` when Kyberlink breaks a promise.
"""


class Violation(Exception):
    """Kyberlink broke a promise."""


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Violation(otherwise)
