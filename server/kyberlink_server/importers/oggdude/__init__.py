"""The XML of OggDude's generator: a character, or an adversary from its GM Tools."""

from collections import Counter
from typing import Any
from xml.etree.ElementTree import Element

from kyberlink_rules.core.errors import Invalid
from kyberlink_rules.ffg.sheet import MOST_RANKS
from kyberlink_rules.ffg.talents import TALENTS

from ...systems.star_wars_ffg.talents import RATING
from ...systems.system import Source
from ...systems.values import capped, listed, quoted
from ..format import Format, Found
from ..stat_block import StatBlock
from . import keys, powers, weapons
from .elements import every, first, flag, key, number, tag_of, text, total

ATTRIBUTES = {
    "soak": ("SoakValue", "Soak"),
    "wound_threshold": ("WoundThreshold", "Wound threshold"),
    "strain_threshold": ("StrainThreshold", "Strain threshold"),
    "melee_defense": ("DefenseMelee", "Melee defence"),
    "ranged_defense": ("DefenseRanged", "Ranged defence"),
    RATING: ("ForceRating", "Force rating"),
}


def _entries(document: Any) -> list[Element] | None:
    """Other programs call their root `Character` too."""
    if not (isinstance(document, Element) and tag_of(document) in ("character", "adversary")):
        return None
    signs = ("Characteristics/CharCharacteristic", "Description/CharName", "Skills/CharSkill")
    return [document] if any(every(document, sign) for sign in signs) else None


def _name_of(root: Element) -> str:
    return text(root, "Description/CharName") or text(root, "Name")


def _read(root: Element) -> Found:
    block = StatBlock(_name_of(root))
    if tag_of(root) == "character":
        block.put("type", "pc", Source("The kind of file", "Character"))
    else:
        block.type(text(root, "Type"), "rival", "Type")
    _characteristics(block, root)
    _attributes(block, root)
    _skills(block, root)
    _talents(block, root)
    _nature(block, root)
    powers.read(block, root)
    for ability in every(root, "Abilities/AdvAbility"):
        block.named(text(ability, "Name"), "Abilities", is_talent=False)
    weapons.read(block, root)
    if companions := list(filter(None, map(_name_of, every(root, "NPCs/Adversary")))):
        block.remarks.append(f"Its companions are not read: {listed(companions)}.")
    return block.found()


def _characteristics(block: StatBlock, root: Element) -> None:
    rows = every(root, "Characteristics/CharCharacteristic")
    for short, id in keys.CHARACTERISTICS.items():
        ranks = (first(row, "Rank") for row in rows if key(row) == short)
        scores = {total(rank, id.title(), block.remarks) for rank in ranks} - {None}
        if len(scores) != 1:
            fault = "given twice, with different values" if scores else "missing"
            raise Invalid(f"{id.title()} is {fault}.")
        block.put(id, scores.pop(), Source("Characteristics", id.title()))


def _attributes(block: StatBlock, root: Element) -> None:
    for field, (tag, title) in ATTRIBUTES.items():
        # The generator works one out for every adversary.
        if field == "strain_threshold" and block.sheet["type"] not in ("pc", "nemesis"):
            continue
        value = total(first(root, f"Attributes/{tag}"), title, block.remarks)
        if field == "soak" or field.endswith("_threshold"):
            block.figure(field, value, Source("Attributes", title))
        elif value:
            block.put(field, value, Source("Attributes", title))


def _skills(block: StatBlock, root: Element) -> None:
    for skill in every(root, "Skills/CharSkill"):
        name, other = text(skill, "Name"), key(skill, "CharKeyOverride")
        with block.entry("skill", written := name or key(skill)):
            if not (id := keys.id_in(keys.SKILLS, key(skill), name)):
                raise Invalid("it has no key.")
            if other and other not in keys.CHARACTERISTICS:
                raise Invalid(f"its characteristic, {quoted(other)}, is unknown.")
            rank = total(first(skill, "Rank"), quoted(written), block.remarks) or 0
            block.skill(id, rank, Source("Skills", written), keys.CHARACTERISTICS.get(other))


def _talents(block: StatBlock, root: Element) -> None:
    owned: Counter[str] = Counter()
    written: dict[str, str] = {}
    trees = every(root, "Specializations/CharSpecialization")
    boxes = [box for tree in trees for box in every(tree, "Talents/CharTalent")]
    # An adversary has whatever is listed, and nothing is marked as bought.
    is_adversary = tag_of(root) == "adversary"
    granted = dict.fromkeys(every(root, "Talents/CharTalent") if is_adversary else ())
    for box in (*boxes, *granted):
        with block.entry("talent", key(box)):
            if not (box in granted or flag(box, "Purchased")):
                continue
            id = keys.id_in(keys.TALENTS, key(box), text(box, "Name"))
            # A box is free where a talent without ranks was bought in another tree.
            adds = not flag(box, "Free") and (id not in TALENTS or TALENTS[id].ranked)
            owned[id] = owned[id] + (number(box, "Ranks") or 1) if adds else owned[id] or 1
            written[id] = key(box)
    for id, ranks in owned.items():
        if id != RATING:
            # Many trees can add up to more than a sheet holds.
            ranks = capped(
                ranks, 0, MOST_RANKS, f"The rank of {quoted(written[id])}", block.remarks
            )
            block.talent(id, ranks, Source("Talents", written[id]))
        elif RATING not in block.sheet:
            block.remarks.append(
                f"Its Force rating is 0, so its Force Rating talent gives the rating: {ranks}."
            )
            block.talent(id, ranks, Source("Talents", written[id]))


def _nature(block: StatBlock, root: Element) -> None:
    species = key(root, "Species/SpeciesKey")
    block.nature({"species": {"value": species}}, Source("Species", species))
    if species in keys.SMALL_SPECIES:
        block.put("silhouette", 0, Source("Species", species))
    if text(root, "Silhouette"):
        block.put("silhouette", number(root, "Silhouette"), Source("Silhouette"))
    morality = number(root, "Morality/MoralityValue")
    block.nature({"morality": {"value": morality}}, Source("Morality", str(morality)))


FORMAT = Format("OggDude", _entries, _name_of, _read)
