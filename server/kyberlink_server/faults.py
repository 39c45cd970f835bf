"""A fault in one power's code costs the one thing that needed it, and never the table."""

import logging
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import TypeVar

from kyberlink_rules.core.errors import Refusal

T = TypeVar("T")

log = logging.getLogger("kyberlink.faults")


class Fault(Refusal):
    """Unlike other refusals it is not final: a later Kyberlink may take the same command."""

    code = "internal"

    def __init__(self) -> None:
        super().__init__(
            "Kyberlink hit a fault of its own, and changed nothing. Its window has the details."
        )


def report(fault: Exception) -> None:
    _log_once("".join(traceback.format_exception(fault)))


@lru_cache(maxsize=64)
def _log_once(details: str) -> None:
    """Every report from Foundry may run into the same one."""
    log.error("Kyberlink hit a fault of its own.\n%s", details)


@contextmanager
def as_refusal() -> Iterator[None]:
    """Only for what writes nothing, since whoever catches a refusal carries on."""
    try:
        yield
    except Refusal:
        raise
    except Exception as fault:
        report(fault)
        raise Fault from fault


def or_none(make: Callable[[], T]) -> T | None:
    """For a part of what is shown, where the rest is worth having without it."""
    try:
        with as_refusal():
            return make()
    except Fault:
        return None
