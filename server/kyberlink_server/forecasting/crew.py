"""The worker processes of one forecast.

Each is a fresh interpreter, since forking a threaded server is unsafe. `multiprocessing` would
import the parent's main module into each, let Ctrl+C reach them, and cannot end a busy pool
without also overlooking a worker that has died.
"""

import os
import pickle
import subprocess
import sys
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread

from kyberlink_rules.tactics.fight import Encounter, Ending

PATIENCE = 0.1  # seconds, after which a caller may want to stop
LOWEST_PRIORITY = 19


class Fault(Exception):
    """There is no forecast, since leaving a fight out would give a wrong one."""

    def __init__(self, message: str, details: str) -> None:
        super().__init__(message)
        self.details = details  # a traceback


def usable_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _launch(*, gently: bool) -> subprocess.Popen[bytes]:
    """In a process group of its own, so that Ctrl+C is for the parent to deal with."""
    flags, group = 0, None
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.IDLE_PRIORITY_CLASS * gently
    else:
        group = 0
    worker = subprocess.Popen(
        [sys.executable, "-P", "-m", f"{__package__}.worker"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONHASHSEED": "0"},  # the order of a set is the same in them all
        creationflags=flags,
        process_group=group,
    )
    if sys.platform != "win32" and gently:
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, worker.pid, LOWEST_PRIORITY)
    return worker


class Crew:
    """A worker takes the next fight when it is free, so a slow core holds nobody up."""

    def __init__(self, encounter: Encounter, runs: int, seed: int | str) -> None:
        # A game holds functions, which cannot be sent. The state names its ruleset.
        self._briefing = pickle.dumps((encounter._asdict() | {"game": None}, seed))
        self._seed = seed
        self._numbers = iter(range(runs))
        self._workers: list[tuple[subprocess.Popen[bytes], Thread]] = []
        self._arrivals: SimpleQueue[tuple[int, Ending | str] | Fault] = SimpleQueue()
        self._early: dict[int, Ending | str] = {}  # a traceback stands for a fight that failed

    def hire(self, count: int, *, gently: bool) -> None:
        for _ in range(count):
            try:
                worker = _launch(gently=gently)
            except OSError as error:
                raise Fault("The forecast could not start.", str(error)) from None
            thread = Thread(target=self._employ, args=(worker,), daemon=True)
            thread.start()
            self._workers.append((worker, thread))

    def ending(self, number: int) -> Ending | None:
        """None while it is still being fought."""
        if number not in self._early:
            with suppress(Empty):
                arrival = self._arrivals.get(timeout=PATIENCE)
                if isinstance(arrival, Fault):
                    raise arrival
                self._early.update([arrival])
        report = self._early.pop(number, None)
        if isinstance(report, str):
            fight = f"fight {number + 1} of seed {self._seed}"
            raise Fault(f"There is no forecast: Kyberlink hit a fault in {fight}.", report)
        return report

    def close(self) -> None:
        for worker, _ in self._workers:
            worker.kill()
        for worker, thread in self._workers:
            thread.join()
            worker.wait()

    def _employ(self, worker: subprocess.Popen[bytes]) -> None:
        assert worker.stdin is not None
        assert worker.stdout is not None
        try:
            with worker.stdin as orders, worker.stdout as reports:
                orders.write(self._briefing)
                for number in self._numbers:
                    pickle.dump(number, orders)
                    orders.flush()
                    self._arrivals.put((number, pickle.load(reports)))
        except Exception as error:
            message = "There is no forecast: one of its processes stopped."
            self._arrivals.put(Fault(message, repr(error)))
