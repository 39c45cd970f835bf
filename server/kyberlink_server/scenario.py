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
from kyberlink_rules.core.game import Game
from kyberlink_rules.core.house.house_rules import Adopt
from kyberlink_rules.core.house.rulebook import game_at
from kyberlink_rules.core.reading import Strict, read
from kyberlink_rules.core.records import Rulebook
from kyberlink_rules.core.state import State

from . import Unusable, files, house_rules, replies
from .replies import Json

MAX_BYTES = 20_000_000


class Script(Strict, frozen=True):
    seed: int | str | None = None
    steps: list[Any] = []
    house_rules: str | dict[str, Any] | None = None  # a file beside this one, or what it would hold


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
            own = {key: fields.pop(key) for key in Script.__struct_fields__ if key in fields}
            script = read(own, Script)
            setup = read(fields | {"do": "setup"}, commands.Setup)
            self._run(setup)
            if script.house_rules is not None:
                self._adopt(script.house_rules, path.parent)
                self._run(commands.Configure(setup.table))  # refused where the two disagree
        except Refusal as refusal:
            raise Unusable(f"{path}: {refusal}") from None
        self.steps = script.steps
        self.seed = SystemRandom().randrange(1_000_000) if script.seed is None else script.seed

    @property
    def game(self) -> Game:
        return game_at(self.state, GAMES[str(self.state.ruleset)])

    def _run(self, command: commands.Command) -> None:
        engine.resolve(self.state, command, Random(), GAMES).apply_to(self.state)

    def _adopt(self, given: str | dict[str, Any], folder: Path) -> None:
        """No older rules could stand in for a faulty part, so any mistake stops the scenario."""
        try:
            if isinstance(given, str):
                saved = files.start_of(folder / given, house_rules.MAX_BYTES)
                self._run(house_rules.from_file(given[:200], saved))
            else:
                self._run(Adopt(given))
            if problems := self.state.all(Rulebook)[0].problems:
                raise Invalid(" ".join(problems))
        except Invalid as reason:
            raise Invalid(f"house_rules: {reason}") from None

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
