"""An Edge of the Empire sheet, filled in from a file one entry at a time."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from kyberlink_rules.core.errors import Invalid, printable
from kyberlink_rules.ffg.ranges import BANDS
from kyberlink_rules.ffg.sheet import id_of
from kyberlink_rules.ffg.skills import SKILLS, title_of
from kyberlink_rules.ffg.talents import TALENTS
from kyberlink_rules.ffg.trees import TREES

from ..systems.star_wars_ffg import marks
from ..systems.star_wars_ffg.powers import in_prose
from ..systems.star_wars_ffg.talents import DEFENSES, RATING, with_rank
from ..systems.star_wars_ffg.weapons import within_ranks
from ..systems.system import Actor, Data, Item, Source
from ..systems.values import listed, quoted, rack
from .format import Found

MOST_ENTRIES = 500  # in any one list
NPC_TYPES = ("minion", "rival", "nemesis")
FIGURES = {
    "soak": "soak",
    "wound_threshold": "wound threshold",
    "strain_threshold": "strain threshold",
}
_GRADED = re.compile(r"(?:(improved|supreme)_)?(.+?)(?:_(improved|supreme))?")
# Neither format says which weapons are energy weapons, and the rules take every ranged one for one.
_SOLID = re.compile(
    r"(?i)\b(slug\w*|frag|armou?r.piercing|bolas?|net|(cross|long)?bow|spear|javelin|dart|rock"
    r"|boulder|sling|throw(n|ing)|knife|missile|rocket|flechette|mine|sword)s?\b"
)


class Arm(NamedTuple):
    """A weapon, before its figures are checked."""

    name: str
    skill: str
    damage: int
    adds_brawn: bool
    critical: int
    range: str
    qualities: Mapping[str, int]


class StatBlock:
    def __init__(self, name: str) -> None:
        self.sheet: dict[str, Any] = {"name": name}
        self.remarks: list[str] = []
        self.sources: dict[str, Source] = {}
        self._abilities: list[str] = []
        self._prose: list[str] = []
        self._texts: dict[str, list[str]] = {}  # Heal and Harm are one power, with two texts

    def put(self, field: str, value: object, source: Source) -> None:
        self.sheet[field], self.sources[field] = value, source

    @contextmanager
    def entry(self, what: str, name: object) -> Iterator[None]:
        """A fault inside loses only that entry."""
        try:
            yield
        except Invalid as reason:
            self.remarks.append(f"The {what} {quoted(name)} is left out: {reason}")

    def type(self, written: str, otherwise: str, place: str) -> str:
        if id_of(written) in NPC_TYPES:
            self.put("type", id_of(written), Source(place, written))
        else:
            fault = f"Its type, {quoted(written)}, is unknown" if written else "It has no type"
            self.remarks.append(f"{fault}, so it counts as a {otherwise}.")
            self.sheet["type"] = otherwise
        return str(self.sheet["type"])

    def figure(self, field: str, value: int | None, source: Source) -> None:
        """Soak or a threshold. Nobody has a threshold of 0, so that is one left empty."""
        if value is None or (value == 0 and field != "soak"):
            self.remarks.append(f"Its {FIGURES[field]} is not filled in, so the usual one is used.")
        else:
            self.put(field, value, source)

    def skill(self, id: str, rank: int, source: Source, based_on: str | None = None) -> None:
        """A minion's skills are its group's, and have no ranks."""
        if self.sheet["type"] == "minion":
            self.put(
                "group_skills", [*self.sheet.get("group_skills", ()), id], Source(source.place)
            )
            self.sources[f"group_skills.{id}"] = source
        elif rank:
            self._rank("skills", id, rank, source)
        if based_on and based_on != SKILLS.get(id):
            self.sheet.setdefault("based_on", {})[id] = based_on
            self.sources[f"based_on.{id}"] = source

    def talent(self, id: str, ranks: int, source: Source) -> None:
        if id == RATING:
            self.put(RATING, self._higher(id, ranks, self.sheet.get(RATING)), source)
        elif ranks:
            self._rank("talents", id, ranks, source)

    def power(self, id: str, source: Source) -> dict[str, int]:
        """Gives its upgrades, to add to."""
        self.sources.setdefault(f"powers.{id}", source._replace(of_the_force=True))
        upgrades: dict[str, int] = self.sheet.setdefault("powers", {}).setdefault(id, {})
        return upgrades

    def named(self, name: str, place: str, *, is_talent: bool, prose: str = "") -> None:
        """A talent or an ability as a stat block prints it: "Adversary 2", "Force Power: Move"."""
        id, written = with_rank(name)
        source, graded = Source(place, name), _GRADED.fullmatch(id)
        if not graded:
            return
        if power := in_prose(name):
            self.power(power, source)
            if prose and power in TREES:
                self._texts.setdefault(f"powers.{power}", []).append(f"{printable(name)}: {prose}")
            self._prose += [TREES[power].name] if power in TREES else []
        elif self._mark(Actor(system={}, items=(Item(name, "ability"),)), source):
            pass
        elif not (is_talent or graded[2] in TALENTS):
            self._abilities.append(name)
        elif grade := graded[1] or graded[3]:
            # "Parry (Improved) 4" stands for four ranks of Parry as well.
            self.talent(f"{graded[2]}_{grade}", 1, source)
            self.talent(graded[2], written or 0, source)
        elif written is None and id == RATING:
            self.remarks.append(f"{quoted(name)} gives no number, so it is left out.")
        else:
            if written is None and id in TALENTS and TALENTS[id].ranked:
                self.remarks.append(f"{quoted(name)} gives no rank, so 1 is used.")
            self.talent(id, 1 if written is None else written, source)

    def nature(self, system: Data, source: Source) -> None:
        """What follows from a species, tags or Morality, given as a Foundry actor holds them."""
        self._mark(Actor(system=dict(system)), source)

    def weapon(self, arm: Arm, source: Source, renamed: str = "") -> None:
        if arm.skill not in SKILLS:
            raise Invalid(f"its skill, {quoted(arm.skill)}, is unknown.")
        if id_of(arm.range) not in BANDS:
            raise Invalid(f"its range, {quoted(arm.range)}, is no range band.")
        if not (arm.damage or arm.adds_brawn):
            raise Invalid("it does no damage.")
        qualities = within_ranks(arm.qualities, arm.name, self.remarks)
        weapon = arm._asdict() | {"range": id_of(arm.range), "qualities": qualities}
        del weapon["name"]
        if _SOLID.search(arm.name):
            weapon["energy"] = False
        id = rack(self.sheet.setdefault("weapons", {}), id_of(renamed or arm.name), weapon)
        self.sources.setdefault(f"weapons.{id}", source)

    def found(self) -> Found:
        # A stat block's totals include these talents, and the rules add them again.
        for kind, talent in DEFENSES.items():
            if talent in self.sheet.get("talents", ()) and self.sheet.get(f"{kind}_defense", 0) > 0:
                self.sheet[f"{kind}_defense"] -= 1
        if self.sheet["type"] == "minion":
            self.remarks.append(
                "The file gives no size for its group. Check that on the Force sheet."
            )
        if self._prose:
            self.remarks.append(
                f"The file has no list of upgrades for {listed(self._prose)}."
                " On the Force sheet, tick those that its stat block describes."
            )
        if self._abilities:
            self.remarks.append(f"These abilities are left to the GM: {listed(self._abilities)}.")
        sources = {
            path: source._replace(written=printable(source.written))
            for path, source in self.sources.items()
        }
        for path, texts in self._texts.items():
            sources[path] = sources[path]._replace(written=" ".join(texts[:2]))
        return Found("ffg", self.sheet, self.remarks, sources)

    def _mark(self, actor: Actor, source: Source) -> bool:
        told = len(self.remarks)
        marked = marks.read(actor, self.remarks)
        for field, value in marked.items():
            self.put(field, value, source)
        return bool(marked) or len(self.remarks) > told

    def _rank(self, field: str, id: str, rank: int, source: Source) -> None:
        ranks = self.sheet.setdefault(field, {})
        ranks[id] = self._higher(id, rank, ranks.get(id))
        self.sources.setdefault(f"{field}.{id}", source)

    def _higher(self, id: str, rank: int, earlier: int | None) -> int:
        if earlier is None or earlier == rank:
            return rank
        self.remarks.append(
            f"{quoted(title_of(id))} is given as both {earlier} and {rank}. The higher is used."
        )
        return max(earlier, rank)


def few(entries: Sequence[Any], what: str) -> Sequence[Any]:
    if len(entries) > MOST_ENTRIES:
        raise Invalid(f"it has {len(entries):,} {what}. Kyberlink reads {MOST_ENTRIES}.")
    return entries
