"""What a Foundry game system supplies."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from msgspec import Struct

from kyberlink_rules.core.commands import Adjust, Command
from kyberlink_rules.core.game import Bearing, Game, Incoming

Data = Mapping[str, Any]


class Item(Struct, frozen=True):
    name: str
    type: str
    system: dict[str, Any] = {}
    adds: dict[str, int] = {}  # what its effects add to its owner's values just now, by their keys


class Actor(Struct, frozen=True, kw_only=True):
    """In Foundry's own layout, cut down to what was asked for."""

    system: dict[str, Any]
    name: str = ""
    type: str = ""
    items: tuple[Item, ...] = ()
    lent: dict[str, int] = {}  # what our Force modifiers add to its values, by their keys
    statuses: frozenset[str] = frozenset()  # of its own enabled effects, whoever made them
    aliases: dict[str, str] = {}  # the GM's, id to id

    def having(self, *types: str) -> list[Item]:
        return [item for item in self.items if item.type in types]


class Claims(NamedTuple):
    """Turns that are slots, which a side's characters claim afresh each round."""

    setting: str  # the world setting that turns them on
    path: str  # in a combat: the claimant, by round and then by slot


class Track(NamedTuple):
    """A sheet's wound level, where that is one number with a status for each value."""

    rungs: Sequence[str | None]
    at: int
    stuns: int  # a tally, which rises with a stun even when the level cannot
    path: str | None  # None where the game system works the level out itself
    drawn: bool  # the game system puts its own icon on the token for it


class Source(NamedTuple):
    """Where a value was found, in words that the GM knows from that sheet."""

    place: str  # "Spells"
    written: str = ""  # the entry's name there
    of_the_force: bool = False  # whatever stands in that place is meant as a Force ability


class Reading(NamedTuple):
    sheet: dict[str, Any]
    resources: dict[str, int]
    remarks: list[str]  # what had to be assumed
    pools: Mapping[str, str]  # the resources that this sheet holds, and their keys in an update
    track: Track | None = None
    # By the path in the sheet: "st", "skills.confuse". "skills" stands for the rest of that list.
    sources: Mapping[str, Source] = {}
    # The pools whose keys hold what has been lost, and not what is left, each with its maximum.
    spent: Mapping[str, int] = {}


class EffectChange(NamedTuple):
    """One of an ActiveEffect's changes. It adds its value."""

    key: str
    value: int | str


class Stance(NamedTuple):
    """What a character spends the turn on, which a method of the actor sets."""

    status: str  # ours, which calls for it
    method: str
    value: str  # that method's one argument
    path: str  # where `actor.system` then shows the value. `System.paths` must cover it
    idle: Sequence[str] = ()  # other values there that do not mean giving it up


class Die(NamedTuple):
    """A kind of die, as Foundry's rolls know it."""

    denomination: str  # its key in `CONFIG.Dice.terms`
    sides: int
    explodes: bool = False  # it is thrown again while it shows its highest side
    colour: str = ""  # one of Dice So Nice's colour sets


class System(ABC):
    id: str
    name: str
    rulesets: Sequence[str]  # a new table takes the first, unless the world names another
    # The parts of `actor.system` that it reads. `*` is every key, and `_source.` is before effects.
    paths: Sequence[str]
    item_paths: Mapping[str, Sequence[str]] = {}  # likewise, for each type of Item that it reads
    settings: Sequence[str] = ()  # the world settings that it reads
    commons: Mapping[str, str] = {}  # the table's counts, and the world settings that hold them
    claims: Claims | None = None
    statuses: Mapping[str, str]  # the system's own status ids to ours
    wounds: Sequence[str] = ()  # the statuses that a track may hold, from a stun to death
    shows: Mapping[str, str] = {}  # our statuses that it has too, to the id that we switch on
    stance: Stance | None = None
    faced: Collection[str] = ()  # the values of `Bearing.on` that bear on an attacker's roll
    # Where it switches effects off to edit an actor: the path that names whose browser has done so.
    editing: str | None = None
    # The parts of a stored chat message that `attack_in` reads. Its `rolls` are parsed, and a list
    # that a path passes through arrives keyed by "0", "1".
    message_paths: Sequence[str] = ()
    # By a `Face`'s kind. A roll with any other kind in it reaches chat on its card alone.
    dice: Mapping[str, Die] = {
        "": Die("d", 6),
        "wild": Die("d", 6, explodes=True, colour="red"),
        "percentile": Die("d", 100),
    }

    def wanted(self) -> dict[str, Any]:
        """What the module is to report."""
        return {
            "paths": self.paths,
            "items": self.item_paths,
            "settings": [*self.settings, *self.commons.values()],
            "counts": list(self.commons.values()),
            "claims": self.claims._asdict() if self.claims else None,
            "message": self.message_paths,
            "editing": self.editing,
        }

    def playing(self, game: Game) -> "System":
        """The reader for a table whose game may have powers of its own."""
        return self

    @abstractmethod
    def read(self, actor: Actor, settings: Data) -> Reading:
        """Raises `Invalid`, naming the field.

        An unknown name stays in the sheet as an id, and the GM's aliases replace it later. A
        reader needs them only where it must know what an entry is to read its parts.
        """

    def read_export(self, stored: Actor, effective: Actor, settings: Data) -> Reading:
        """An export lacks what the system works out. `effective` has its effects applied."""
        return self.read(effective, settings)

    def showing(self, status: str, bearings: Sequence[Bearing]) -> str | None:
        """Its own id for a status of ours. The status's bearings tell one grade from another."""
        return self.shows.get(status)

    def carries(self, bearing: Bearing) -> bool:
        """Whether its own status for `bearing.status` brings that penalty, and not just an icon."""
        return True

    def changes(
        self, actor: Actor, bearing: Bearing, settings: Data
    ) -> Sequence[EffectChange] | None:
        """What makes the system's own rolls obey it. With no changes, it is shown as a reminder.

        None means that the system applies it by itself.
        """
        return ()

    def attack_in(self, message: Data, attacker: Actor | None) -> Incoming | None:
        """The attack that a chat message tells of, if it does. Its `attacker` is added later."""
        return None

    def hand_edit(self, who: str, resource: str, by: int) -> Command:
        """What it means when someone changes a value on the sheet."""
        return Adjust(who, resource, by)
