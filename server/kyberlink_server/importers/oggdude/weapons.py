"""Weapons. A file holds the figures of custom ones, and only the keys of published ones."""

from collections import Counter
from collections.abc import Iterable
from xml.etree.ElementTree import Element

from kyberlink_rules.core.errors import Invalid
from kyberlink_rules.ffg.ranges import BANDS
from kyberlink_rules.ffg.sheet import id_of
from kyberlink_rules.ffg.skills import MELEE_SKILLS

from ...systems.system import Source
from ...systems.values import listed
from .. import stock_weapons
from ..stat_block import Arm, StatBlock
from . import keys
from .elements import every, first, key, number, text

UNARMED = "UNARMED"  # the rules give everyone fists
ORDINARY_CRYSTAL = 6  # its damage
OF_THE_CRYSTAL = ("breach", "sunder", "vicious", "stun_damage")


def read(block: StatBlock, root: Element) -> None:
    unknown = []
    for carried in every(root, "Weapons/CharWeapon"):
        item, custom = key(carried, "ItemKey") or key(carried), first(carried, "CustomWeap")
        name = text(carried, "Rename") or text(custom, "Name")
        with block.entry("weapon", name or item):
            stock = stock_weapons.by_key(keys.HILTS.get(item, item))
            if arm := _own(custom) if custom is not None and len(custom) else stock:
                arm = _modified(arm, item, _mods(carried))
                block.weapon(arm, Source("Weapons", name or item), name)
            elif item != UNARMED:
                unknown.append(name or item)
    for special in every(root, "SpecialWeapons/AdvWeapon"):
        with block.entry("weapon", name := text(special, "Name")):
            block.weapon(_own(special), Source("Custom weapons", name))
    if unknown:
        block.remarks.append(
            f"The file has no figures for these weapons, so they are left out: {listed(unknown)}."
        )


def _own(weapon: Element) -> Arm:
    skill = keys.id_in(keys.SKILLS, key(weapon, "SkillKey"))
    fixed, added = number(weapon, "Damage"), number(weapon, "DamageAdd")
    qualities = (*every(weapon, "Qualities/Quality"), *every(weapon, "Descriptors/Descriptor"))
    # Older files have only the second.
    reach = text(weapon, "RangeValue").casefold().removeprefix("wr")
    return Arm(
        text(weapon, "Name"),
        skill,
        fixed or added,
        not fixed and (added > 0 or skill in MELEE_SKILLS),
        number(weapon, "Crit"),
        reach if reach in BANDS else text(weapon, "Range") or reach,
        {keys.id_in(keys.QUALITIES, id): n for id, n in _counts(qualities).items() if id},
    )


def _mods(carried: Element) -> Counter[str]:
    mods: list[Element] = []
    for attachment in every(carried, "PurchasedAttachments/CharItemAttachment"):
        parts = (*every(attachment, "BaseMods/*"), *every(attachment, "PurchasedMods/*"))
        mods += every(attachment, "AllMods/*") or parts
    # An attachment may be a second weapon, such as a bayonet, with mods of its own.
    return _counts(mod for mod in mods if number(mod, "WeaponModifierIndex", -1) < 0)


def _counts(mods: Iterable[Element]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for mod in mods:
        # A crystal that sets no critical rating causes no Critical Injuries.
        counts[key(mod)] += number(mod, "Count") or int(key(mod) != "CRITSET")
    return counts


def _modified(arm: Arm, item: str, mods: Counter[str]) -> Arm:
    damage, qualities = arm.damage, Counter(arm.qualities)
    if "DAMSET" in mods:
        has_hilt = item in keys.HILTS or item in keys.HILTS.values()
        damage = mods["DAMSET"] + (arm.damage - ORDINARY_CRYSTAL) * has_hilt
        for id in OF_THE_CRYSTAL if arm.skill == "lightsaber" else ():
            del qualities[id]
    elif item in keys.HILTS:
        raise Invalid("it is a hilt with no crystal.")
    qualities.update({keys.QUALITIES[id]: n for id, n in mods.items() if id in keys.QUALITIES})
    if "NOSTUN" in mods:
        del qualities["stun_setting"]
    critical = mods.get("CRITSET", arm.critical)
    skills = [keys.SKILLS[id] for id in ("RANGLT", "RANGHVY") if f"USE{id}" in mods]
    return arm._replace(
        skill=skills[0] if skills else arm.skill,
        damage=damage + mods["DAMADD"] - mods["DAMSUB"] + ("SUPERIOR" in mods),
        critical=critical and max(1, critical - mods["CRITSUB"]),
        range=_reach(id_of(arm.range), mods),
        qualities=qualities,
    )


def _reach(band: str, mods: Counter[str]) -> str:
    if band not in BANDS:
        return band
    farthest = BANDS.index("medium" if "RANGEREDMED" in mods else "extreme")
    return BANDS[max(0, min(farthest, BANDS.index(band) + mods["RANGEADD"] - mods["RANGESUB"]))]
