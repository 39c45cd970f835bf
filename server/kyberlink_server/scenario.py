"""Scenario files, and playing them with no server."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random, SystemRandom
from typing import Any

from kyberlink_rules import GAMES
from kyberlink_rules.core import commands, engine
from kyberlink_rules.core.engine import Outcome
from kyberlink_rules.core.errors import Invalid, Refusal
from kyberlink_rules.core.reading import Strict, read
from kyberlink_rules.core.state import State

from . import Unusable, files, replies
from .replies import Json

MAX_BYTES = 20_000_000


class Script(Strict, frozen=True):
    seed: int | str | None = None
    steps: list[Any] = []


@dataclass(frozen=True)
class Step:
    reply: Json
    command: commands.Command | None = None  # None when it was refused
    outcome: Outcome | None = None


class Scenario:
    def __init__(self, path: Path) -> None:
        self.state = State()
        try:
            fields = _fields_of(path)
            own = {key: fields.pop(key) for key in ("seed", "steps") if key in fields}
            script = read(own, Script)
            setup = engine.resolve(
                self.state, read(fields | {"do": "setup"}, commands.Setup), Random(), GAMES
            )
        except Refusal as refusal:
            raise Unusable(f"{path}: {refusal}") from None
        setup.apply_to(self.state)
        self.game = setup.game
        self.steps = script.steps
        self.seed = SystemRandom().randrange(1_000_000) if script.seed is None else script.seed

    def play(self) -> Iterator[Step]:
        for raw in self.steps:
            # A generator for each change, so that a refusal or a look never shifts later dice.
            rng = Random(f"{self.seed} {self.state.seq}")
            try:
                command = replies.read_command(raw)
                outcome = engine.resolve(self.state, command, rng, GAMES)
            except Refusal as refusal:
                yield Step(replies.refused(refusal))
            else:
                outcome.apply_to(self.state)
                yield Step(replies.accepted(self.state, command, outcome), command, outcome)


def _fields_of(path: Path) -> Json:
    saved = files.start_of(path, MAX_BYTES)
    if len(saved) > MAX_BYTES:
        raise Invalid(f"a scenario may be at most {MAX_BYTES // 1_000_000} MB.")
    try:
        if path.suffix.casefold() == ".toml":
            fields = files.from_toml(saved.decode("utf-8-sig"))
        else:
            fields = files.from_json(saved, _without_repeats, " (a TOML file's name ends in .toml)")
    except UnicodeDecodeError:
        raise Invalid("it is not UTF-8 text. Save it again with the UTF-8 encoding.") from None
    if not isinstance(fields, dict):
        raise Invalid('a scenario is an object with "ruleset", "characters" and "steps".')
    return fields


def _without_repeats(pairs: files.Pairs) -> Json:
    fields: Json = {}
    for key, value in pairs:
        if key in fields:
            raise Invalid(f'"{key[:80]}" is given twice in one object.')
        fields[key] = value
    return fields
