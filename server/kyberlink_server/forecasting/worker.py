"""A worker process. It reads an encounter and then fights' numbers, and writes their endings."""

import gc
import os
import pickle
import sys
import traceback
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import Any

from kyberlink_rules import GAMES
from kyberlink_rules.core.house.rulebook import game_at
from kyberlink_rules.tactics.fight import Encounter, Ending, fight


def _listen(orders: SimpleQueue[Any]) -> None:
    """However the parent ends, the pipe closes, and this ends a worker even in mid-fight."""
    try:
        with suppress(EOFError, pickle.UnpicklingError):
            while True:
                orders.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def main() -> None:
    orders: SimpleQueue[Any] = SimpleQueue()
    Thread(target=_listen, args=(orders,)).start()
    fields, seed = orders.get()
    state = fields["state"]
    encounter = Encounter(**fields | {"game": game_at(state, GAMES[state.ruleset])})
    gc.freeze()  # the rules stay for good, and need not be searched for garbage
    while True:
        report: Ending | str
        try:
            report = fight(encounter, seed, orders.get())
        except Exception:
            report = traceback.format_exc()
        pickle.dump(report, sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    try:
        main()
    finally:
        os._exit(1)  # the listener would keep it alive, and its parent waiting
