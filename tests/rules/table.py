"""A table for tests: give it commands and dice, then ask what happened."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, TypeVar

from kyberlink_rules import GAMES
from kyberlink_rules.core import commands, effects, engine
from kyberlink_rules.core.events import Event, Note, Rolled, heard_by_players
from kyberlink_rules.core.game import Game, Preview
from kyberlink_rules.core.house.rulebook import game_at
from kyberlink_rules.core.play import Play
from kyberlink_rules.core.records import Question, Record, Reversal, Token
from kyberlink_rules.core.state import State
from kyberlink_rules.core.trials import trial

E = TypeVar("E", bound=Event)
Member = dict[str, Any]

FORCE_SKILLS = ("apportation", "confuse", "force_grip", "force_shout", "levitation")
_STANDING = ("at", "side", "npc", "hidden", "resources")
_COMMAND_FIELDS = ("dice", "answers", "ask", "distance", "sight", "word", "by_player")


def member(fields: dict[str, Any]) -> Member:
    sheet = {name: value for name, value in fields.items() if name not in _STANDING}
    return {name: fields[name] for name in _STANDING if name in fields} | {"sheet": sheet}


def jedi(skill: int = 14, skills: dict[str, int] | None = None, **changes: Any) -> Member:
    """A player character at the origin: DX 12, HT 11, Will 13, 10 HP, 11 FP, 70 kg."""
    usual = {"at": (0, 0), "side": "rebels", "dx": 12, "iq": 12, "ht": 11, "will": 13}
    known = dict.fromkeys(FORCE_SKILLS, skill) | (skills or {})
    return member(usual | {"traits": {"force_sensitive": 1}, "skills": known} | changes)


def guard(**changes: Any) -> Member:
    """An enemy NPC 2 m to the east: every attribute 10, Dodge 8, 12 HP, 80 kg."""
    return member(
        {"at": (2, 0), "side": "empire", "npc": True, "hp": 12, "weight_kg": 80} | changes
    )


def friend(**changes: Any) -> Member:
    """A player character 2 m to the south: every attribute 10, Dodge 8, 10 HP, 70 kg."""
    return member({"at": (0, 2), "side": "rebels"} | changes)


def crate(**changes: Any) -> Member:
    """A 20 kg object of 10 HP, 1 m to the east."""
    return member({"at": (1, 0), "kind": "object", "weight_kg": 20, "hp": 10} | changes)


class NoDice(Random):
    def randint(self, a: int, b: int) -> int:
        raise AssertionError("The rules threw dice that the test did not script.")


@dataclass(frozen=True)
class Told:
    """The events of one command."""

    events: Sequence[Event]
    worked: bool | None = None
    value: int | None = None

    @property
    def to_players(self) -> "Told":
        return Told(heard_by_players(self.events))

    def of(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if isinstance(event, kind)]

    def rolls(self, who: str | None = None) -> list[Rolled]:
        return [roll for roll in self.of(Rolled) if who in (None, roll.actor)]

    def against(self, who: str) -> list[int]:
        """The effective skill of each success roll that this character made."""
        return [roll.check.target for roll in self.rolls(who) if roll.check]

    def pools(self, who: str) -> list[str | dict[str, int]]:
        """What the character rolled, as replies give it."""
        return [(roll.pooled and roll.pooled.counts) or roll.pool for roll in self.rolls(who)]

    def shares(self, who: str) -> dict[str, str]:
        """Where the dice of the character's first pool came from, by label."""
        return {share.label: share.dice for share in self.rolls(who)[0].pooled.shares}

    def damage_dice(self) -> list[str]:
        return [roll.pool for roll in self.rolls() if roll.check is None]

    def modifiers(self, who: str) -> dict[str, int]:
        """Those on the character's first roll, by label."""
        check = self.rolls(who)[0].check
        assert check is not None
        return {modifier.label: modifier.value for modifier in check.modifiers}

    @property
    def notes(self) -> list[str]:
        return [note.text.format(*note.about, **note.values) for note in self.of(Note)]


class Table:
    """Seats the `regulars` unless they are given otherwise, or as None.

    Without a seed, a test fails if the rules throw more dice or fewer than it scripted.
    """

    ruleset = "gurps"
    regulars = {"jedi": jedi(), "guard": guard()}

    def __init__(
        self,
        *,
        seed: int | None = None,
        settings: dict[str, Any] | None = None,
        walls: Sequence[Sequence[float]] = (),
        games: Mapping[str, Game] = GAMES,
        **cast: Member | None,
    ) -> None:
        self.games = games
        self.state = State()
        self.rng = NoDice() if seed is None else Random(seed)
        seated = {id: m for id, m in (self.regulars | cast).items() if m}
        self.do("setup", ruleset=self.ruleset, table=settings or {}, characters=seated, walls=walls)

    def send(self, command: commands.Command, *, by_player: bool = False) -> Told:
        outcome = engine.resolve(self.state, command, self.rng, self.games, by_player=by_player)
        outcome.apply_to(self.state)
        return Told(outcome.events, outcome.worked, outcome.value)

    def do(self, do: str, *, by_player: bool = False, **fields: Any) -> Told:
        command = commands.parse({"do": do, **fields})
        told = self.send(command, by_player=by_player)
        if isinstance(self.rng, NoDice) and not command.ask:
            for who, entries in command.dice.items():
                assert len(told.rolls(who)) >= len(entries), f"{who} rolled less than was scripted"
        return told

    def use(self, actor: str, power: str, *targets: object, **options: Any) -> Told:
        """Keywords are the power's options, apart from the fields that any command may carry."""
        fields = {name: options.pop(name) for name in _COMMAND_FIELDS if name in options}
        return self.do("use", actor=actor, power=power, targets=targets, options=options, **fields)

    def odds(self, actor: str, power: str, *targets: object, **options: Any) -> Preview:
        fields = {name: options.pop(name) for name in _COMMAND_FIELDS if name in options}
        by_player = fields.pop("by_player", False)
        raw = {"do": "odds", "actor": actor, "power": power, "targets": targets, "options": options}
        command = commands.parse(raw | fields)
        outcome = engine.resolve(self.state, command, NoDice(), self.games, by_player=by_player)
        assert outcome.preview is not None
        assert not outcome.changes
        return outcome.preview

    def skill(self, actor: str, power: str, *targets: object, **options: Any) -> int:
        """The effective skill at which the character would roll now."""
        return self.odds(actor, power, *targets, **options).checks[0].target

    def harm(self, target: str, amount: int, **dice: list[int]) -> Told:
        return self.do("harm", target=target, amount=amount, dice=dice)

    def wait(self, seconds: int, **dice: list[int]) -> Told:
        return self.do("wait", seconds=seconds, dice=dice)

    def move(self, actor: str, *to: float, **dice: list[int]) -> Told:
        return self.do("move", actor=actor, to=to, dice=dice)

    def turn(self, round: int, index: int, actor: str | None, **dice: list[int]) -> Told:
        return self.do("turn", combat="fight", round=round, index=index, actor=actor, dice=dice)

    def end_day(self, **dice: list[int]) -> Told:
        return self.do("end_day", dice=dice)

    def release(self, actor: str, power: str) -> Told:
        return self.do("release", actor=actor, power=power)

    @property
    def play(self) -> Play:
        return trial(self.state, game_at(self.state, self.games[self.ruleset]))

    @property
    def now(self) -> int:
        return self.play.clock.now

    @property
    def questions(self) -> list[Question]:
        return self.state.all(Question)

    def hp(self, who: str) -> int:
        return self.play.resource(who, "hp")

    def fp(self, who: str) -> int:
        return self.play.resource(who, "fp")

    def resource(self, who: str, resource: str) -> int:
        return self.play.resource(who, resource)

    def statuses(self, who: str) -> dict[str, int | None]:
        derived = self.play.game.derived_statuses(self.play, who)
        return effects.statuses(self.play, who) | dict.fromkeys(derived)

    def sustaining(self, who: str) -> list[str | None]:
        return [effect.power for effect in effects.sustained_by(self.play, who)]

    def token(self, id: str) -> Token:
        return self.play.draft.need(Token, id)

    def at(self, id: str) -> tuple[float, float, float]:
        token = self.token(id)
        return token.x, token.y, token.elevation

    def records(self, *, undone: bool = False) -> dict[tuple[type[Record], str], Record]:
        """What has been undone is kept for redo, and is left out unless it is asked for."""
        kinds = [kind for kind in self.state.records.items() if undone or kind[0] is not Reversal]
        return {(kind, id): record for kind, records in kinds for id, record in records.items()}
