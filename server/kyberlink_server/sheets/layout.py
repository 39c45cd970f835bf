"""What a game's sheet holds, as the Force sheet shows it. A field's id is its path in the sheet."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from msgspec import inspect, structs

from kyberlink_rules.core.fields import Field, Number, Pick

from ..systems.system import Data

KINDS = {"person": "Person", "beast": "Beast", "droid": "Droid", "object": "Object"}
KIND = Pick("kind", "Counts as", KINDS)


def whole(path: str, label: str) -> Number:
    return Number(path, label, whole=True)


def bounded(one: Field, sheet_type: type, path: str) -> Field:
    """A number takes the limits that the rules' own sheet type has for it."""
    if not isinstance(one, Number):
        return one
    shape = inspect.type_info(sheet_type)
    for key in path.split("."):
        if isinstance(shape, inspect.StructType):
            shape = next(part.type for part in shape.fields if part.name == key)
        elif isinstance(shape, inspect.DictType):
            shape = shape.value_type
    shape = shape.types[0] if isinstance(shape, inspect.UnionType) else shape
    assert isinstance(shape, inspect.IntType | inspect.FloatType)
    return structs.replace(one, low=shape.ge, high=shape.le)


@dataclass(frozen=True)
class Listing:
    """A part of the sheet that holds entries by their ids."""

    id: str
    title: str
    title_of: Callable[[str], str]
    # Entries that the GM may add, and that a name may be mapped to.
    offered: Mapping[str, str] = field(default_factory=dict)
    is_known: Callable[[str], bool] = lambda id: False  # to the rules, though it is not offered
    value: Field | None = None  # what each entry holds. Its id is the path within the entry
    start: Callable[[Data, str], Any] = lambda sheet, id: True  # a new entry's value
    of_the_force: bool = False  # every entry is meant as a Force ability
    is_set: bool = False  # the sheet has a list of ids
    # For an entry, each upgrade with its name and how many there are to own.
    upgrades: Callable[[str], Mapping[str, tuple[str, int]]] = lambda id: {}
    describe: Callable[[Any], str] = lambda entry: ""

    def name_of(self, id: str) -> str:
        return self.offered.get(id) or self.title_of(id)

    def recognises(self, id: str) -> bool:
        return id in self.offered or self.is_known(id)


def weapons(
    title_of: Callable[[str], str], damage: Field, describe: Callable[[Any], str]
) -> Listing:
    """Any name will do for one."""
    return Listing("weapons", "Weapons", title_of, {}, lambda id: True, damage, describe=describe)


@dataclass(frozen=True)
class Layout:
    id: str  # of the kind of sheet, which rulesets may share
    figures: Sequence[Field]
    listings: Sequence[Listing]
    # Figures that go with a count: while the actor's sheet holds the count, it holds these too.
    anchored: Mapping[str, str] = field(default_factory=dict)
    by_skill: Sequence[str] = ("based_on",)  # the other fields whose entries are skills' ids
    passing: Sequence[str] = ()  # fields that say how the actor is just now, under any sheet
    dormant: Sequence[Listing] = ()  # only another ruleset on this kind of sheet shows them
    qualities: Mapping[str, str] = field(default_factory=dict)  # of weapons, that the rules play

    def listing(self, id: str) -> Listing | None:
        return next((one for one in (*self.listings, *self.dormant) if one.id == id), None)
