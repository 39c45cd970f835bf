"""Spoil valid input of every kind: each gets an answer, and a refusal changes nothing."""

import asyncio
import json
import logging
import os
import tomllib
import traceback
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from kyberlink_rules import GAMES
from kyberlink_rules.core import engine
from kyberlink_rules.core.errors import Refusal
from kyberlink_rules.core.state import State
from kyberlink_server import Unusable, house_rules, replies
from kyberlink_server.importers import read_file
from kyberlink_server.journal import Journal
from kyberlink_server.scenario import Scenario

from . import Violation, require
from .process import running
from .specimens import Json, commands, files
from .specimens.desk import Local, Remote
from .specimens.spoiling import spoilt, spoilt_file
from .specimens.tab import FOE, HERO, Tab

SHARES = {
    **{"commands": 0.48, "sheets": 0.22, "requests": 0.13, "reports": 0.05},
    **{"character files": 0.04, "house rules": 0.03, "scenarios": 0.03, "over a socket": 0.02},
}
TABLES_LIFE = 200  # messages. Those that turn out valid wear a table down
REFUSALS = ("invalid", "not_allowed", "unavailable", "busy")

Desk = Local | Remote


@dataclass
class Tally:
    refused: Counter[str] = field(default_factory=Counter)  # by kind
    taken: Counter[str] = field(default_factory=Counter)  # still valid, or read leniently
    faults: dict[str, str] = field(default_factory=dict)  # an example, by what went wrong
    latest: object = None  # that was sent

    def add(self, other: "Tally") -> None:
        self.refused += other.refused
        self.taken += other.taken
        self.faults = other.faults | self.faults

    @contextmanager
    def watching(self, sent: object) -> Iterator[None]:
        self.latest = sent
        try:
            yield
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            ours = [frame for frame in frames if "kyberlink_" in frame.filename] or frames
            place = f"{Path(ours[-1].filename).name}:{ours[-1].lineno} in {ours[-1].name}"
            name = str(error) if isinstance(error, Violation) else type(error).__name__
            self.faults.setdefault(f"{name} ({place})", f"{error!a:.200} from {sent!a:.600}")


class Overhearing(logging.Handler):
    """A fault in what follows a reply, such as an NPC's turn, is only logged."""

    def __init__(self, tally: Tally) -> None:
        super().__init__(logging.ERROR)
        self._tally = tally

    def emit(self, record: logging.LogRecord) -> None:
        with self._tally.watching(self._tally.latest):
            raise (record.exc_info and record.exc_info[1]) or Violation(record.getMessage())


class Trial:
    """One ruleset's share of the work."""

    def __init__(self, ruleset: str, seed: int, folder: Path) -> None:
        self.ruleset, self.rng, self.tally = ruleset, Random(f"{seed} {ruleset}"), Tally()
        self._folder, self._ids = folder, count()
        self._commands, self._opening = commands.commands(ruleset), commands.opening(ruleset)
        self._requests: dict[str, list[Json]] = defaultdict(list)  # by name
        self._characters, self._rules = files.characters(ruleset), files.rules(ruleset)
        self._scenario, self._state = files.scenario(ruleset), State()
        self._resolve(self._opening[0], self._state)

    async def run(self, size: int) -> Tally:
        wanted = {kind: round(size * share) for kind, share in SHARES.items()}
        journal = Journal(self._folder / "journal.sqlite3")

        async def local() -> Local:
            return Local(journal)

        await self._collect_requests(await local())
        for kind, play in (
            ("commands", self._send_commands),
            ("requests", self._send_requests),
            ("reports", self._send_reports),
        ):
            await self._at_tables(kind, wanted[kind], local, [play])
        await journal.close()
        self._read("sheets", wanted, self._sheet, self._read_sheet)
        self._read("character files", wanted, self._character, lambda file: read_file("a", file))
        self._read("house rules", wanted, self._house_rules, self._adopt)
        self._read("scenarios", wanted, lambda: self._file(self._scenario), self._play)
        async with running() as server:
            plays = [self._send_commands, self._send_requests, self._send_reports]
            kind = "over a socket"
            await self._at_tables(kind, wanted[kind], lambda: Remote.at(server), plays)
            with self.tally.watching(server.errors[-600:]):
                require(not server.errors, "The server logged a fault.")
        return self.tally

    async def _collect_requests(self, desk: Local) -> None:
        await (tab := Tab(self.ruleset, desk.emit)).open()
        for request in await tab.requests(desk.bridge.served):
            self._requests[request["do"]].append(request)
        await desk.close()

    async def _at_tables(
        self,
        kind: str,
        wanted: int,
        new_desk: Callable[[], Awaitable[Desk]],
        plays: Sequence[Callable[[Desk, str, int], Awaitable[None]]],
    ) -> None:
        while (left := wanted - self.tally.refused[kind]) > 0:
            for play in plays:
                desk = await new_desk()
                await play(desk, kind, min(TABLES_LIFE, left // len(plays) + 10))
                with self.tally.watching(f"a table that was sent {kind}"):
                    await desk.close()

    async def _send(self, desk: Desk, kind: str, event: str, data: object) -> bool:
        """Whether it was taken. With no `kind` it is not one of the spoilt."""
        before = await desk.state()
        with self.tally.watching(data):
            reply = await desk.emit(event, data)
            json.dumps(reply, allow_nan=False)  # or a browser would drop the connection
            if kind:
                (self.tally.taken if reply["ok"] else self.tally.refused)[kind] += 1
            if reply["ok"]:
                return True
            require(reply["error"]["code"] in REFUSALS, f"A {event} met an internal fault.")
            require(await desk.state() == before, f"A refused {event} changed the table.")
        return False

    def _numbered(self, message: Json) -> Json:
        return message | {"id": f"m{next(self._ids)}"}

    async def _send_commands(self, desk: Desk, kind: str, number: int) -> None:
        for command in self._opening:
            reply = await desk.emit("command", self._numbered(command))
            require(reply["ok"], f"A valid command was refused: {reply}")
        for _ in range(number):
            command = self._numbered(self.rng.choice(self._commands))
            await self._send(desk, kind, "command", spoilt(command, self.rng))

    async def _send_requests(self, desk: Desk, kind: str, number: int) -> None:
        await (tab := Tab(self.ruleset, desk.emit)).open(fighting=self.rng.random() < 0.5)
        for _ in range(number):
            request = self._numbered(self.rng.choice(self.rng.choice([*self._requests.values()])))
            if "card" in request["args"]:
                request["args"] = request["args"] | {"card": tab.card}
            if self.rng.random() < 0.2:
                request["player"] = "leia"
            part = self.rng.choice(["", "form", "args", "args"])
            sent = spoilt(request[part] if part else request, self.rng)
            taken = await self._send(
                desk, kind, "request", request | {part: sent} if part else sent
            )
            if taken and request["do"] == "start_forecast":
                await desk.emit("request", tab.request("cancel_forecast"))
            if taken and self.rng.random() < 0.2:
                await self._send(desk, "", "sync", tab.report)

    async def _send_reports(self, desk: Desk, kind: str, number: int) -> None:
        await (tab := Tab(self.ruleset, desk.emit)).open()
        whole = tab.report
        parts = [
            *({key: whole[key]} for key in ("world", "scenes", "tokens")),
            *({"actors": {uuid: whole["actors"][uuid]}} for uuid in (HERO, FOE)),
            {"turns": whole["world"]["combats"], "watched": [HERO], "carded": 1, "more": False},
        ]
        others = [("join", {"system": whole["world"]["system"]}), ("check", tab.check())]
        for _ in range(number):
            event, valid = self.rng.choice([*(("sync", part) for part in parts), *others])
            taken = await self._send(desk, kind, event, spoilt(valid, self.rng))
            if taken and event == "sync":
                # What was let in must not break a window, nor the report that puts it right.
                view = self.rng.choice(["powers", "force_sheet", "gm_screen", "npc_turn"])
                await self._send(desk, "", "request", self.rng.choice(self._requests[view]))
                await self._send(desk, "", "sync", whole)

    def _read(
        self, kind: str, wanted: dict[str, int], make: Callable[[], Any], read: Callable[[Any], Any]
    ) -> None:
        """These decoders are given no table, or work on a draft of one."""
        while self.tally.refused[kind] < wanted[kind]:
            with self.tally.watching(sent := make()):
                try:
                    read(sent)
                    self.tally.taken[kind] += 1
                except (Refusal, Unusable):
                    self.tally.refused[kind] += 1

    def _sheet(self) -> object:
        member = self.rng.choice([*self._opening[0]["characters"].values()])
        return member | {"sheet": spoilt(member["sheet"], self.rng)}

    def _read_sheet(self, member: object) -> None:
        state = State()
        self._resolve({"do": "setup", "ruleset": self.ruleset, "characters": {"a": member}}, state)
        for command in ({"do": "look"}, {"do": "check_sheet", "actor": "a"}):
            self._resolve(command, state)

    def _resolve(self, raw: object, state: State) -> None:
        outcome = engine.resolve(state, command := replies.read_command(raw), self.rng, GAMES)
        outcome.apply_to(state)
        replies.accepted(state, command, outcome)

    def _file(self, valid: object) -> bytes:
        if isinstance(valid, bytes) or self.rng.random() < 0.2:
            return spoilt_file(files.saved(valid), self.rng)
        return files.saved(spoilt(valid, self.rng))

    def _character(self) -> bytes:
        return self._file(self.rng.choice(self._characters))

    def _house_rules(self) -> object:
        if self.rng.random() < 0.5:
            return self._file(self._rules)
        rules = tomllib.loads(self._rules.decode())
        rules["power"] = [self.rng.choice(rules["power"])]  # each is slow to try
        return self._scenario | {"house_rules": spoilt(rules, self.rng)}

    def _adopt(self, given: object) -> None:
        if isinstance(given, bytes):
            engine.resolve(self._state, house_rules.from_file("ours", given), self.rng, GAMES)
        else:
            self._play(files.saved(given))

    def _play(self, saved: bytes) -> None:
        (path := self._folder / "scenario.json").write_bytes(saved)
        json.dumps([step.reply for step in Scenario(path).play()], allow_nan=False)


def try_ruleset(ruleset: str, seed: int, size: int) -> Tally:
    with TemporaryDirectory(prefix="kyberlink-faults-") as folder:
        trial = Trial(ruleset, seed, Path(folder))
        logging.root.addHandler(ear := Overhearing(trial.tally))
        try:
            return asyncio.run(trial.run(size))
        finally:
            logging.root.removeHandler(ear)


def main(seed: int = 1, size: int = 100_000) -> None:
    """It goes on until `size` have been refused, since some that it spoils are still valid."""
    tally, share = Tally(), -(-size // len(GAMES))
    with ProcessPoolExecutor(min(len(GAMES), os.cpu_count() or 1)) as pool:
        for part in [pool.submit(try_ruleset, ruleset, seed, share) for ruleset in GAMES]:
            tally.add(part.result())
    print(f"{'':16}{'Refused':>9}{'Taken':>9}")
    for kind in SHARES:
        print(f"{kind.capitalize():16}{tally.refused[kind]:>9,}{tally.taken[kind]:>9,}")
    print(f"{'In all':16}{tally.refused.total():>9,}{tally.taken.total():>9,}")
    for fault, example in tally.faults.items():
        print(f"\n{fault}\n    {example}")
    require(not tally.faults, f"{len(tally.faults)} kinds of fault, with seed {seed}.")
    print("Each was answered with no internal fault, and no refusal changed a table.")
