"""A sheet's melee and ranged attacks as weapons, whatever layout they came from."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import Any, NamedTuple

from msgspec import to_builtins

from kyberlink_rules.core.rolling.dice import PlainDice
from kyberlink_rules.gurps.armory import FIST, UNARMED_SKILLS, punch, stock_for
from kyberlink_rules.gurps.sheet import id_of, title_of
from kyberlink_rules.gurps.weapons import WOUNDING, read_damage, swing, thrust

from ..system import Source
from ..values import gathered, listed, quoted, rack, whole
from .entries import FORCE_SKILLS, HIGHEST_LEVEL, LONGEST_NAME, Part, force_skill_in

YARDS_PER_MILE = 1760
FARTHEST = 1_000_000
UNARMED = {"natural_attacks", "unarmed", *UNARMED_SKILLS}
# The last word of a name, as in "Sharp Teeth" and "Teeth, Sharp". A Claw Hammer is a hammer.
BODY = {
    *("punch", "kick", "bite", "claw", "claws", "talons", "hooves", "teeth", "fangs", "beak"),
    *("horn", "horns", "antlers", "tusks", "mandibles", "pincers", "tail", "tentacle", "stinger"),
    *("striker", "trample", "breath"),
}
INBORN = ("innate_attack", "natural_attack", "natural_weapon")
TYPES = {type: type for type in WOUNDING} | {
    **{"crush": "cr", "crushing": "cr", "cutting": "cut", "impaling": "imp", "piercing": "pi"},
    **{"burning": "burn", "tbb": "burn"},
}
_DAMAGE = re.compile(
    r"(?:(?P<dice>\d{1,2}) ?d6?|(?P<muscle>sw|thr)(?:ing|ust)?)(?P<adds>(?: ?[+-] ?\d{1,2}){0,3})"
    r" ?(?:[x*] ?(?P<times>\d{1,2}))? ?(?:\((?P<divisor>[\d.∞]{1,5})\))?"
    r" ?(?P<type>[a-z]+(?:\+\+?|-)?)"
)
_DEFENSE = re.compile(r"(\d{1,2})(?!\d)|(no|none|[-—]*)$")
_YARDS = r"(x?)(\d{1,7}(?:\.\d{1,3})?)"


class Attack(NamedTuple):
    """One line of a sheet's melee or ranged attacks, with its values as the sheet has them."""

    name: str
    place: str
    mode: str = ""
    damage: object = ""
    level: object = None
    reach: object = ""
    range: object = None  # None for a melee attack
    parry: object = ""
    block: object = ""
    skill: str = ""

    @property
    def title(self) -> str:
        """As the game system names it in the chat. What is in square brackets is a macro."""
        name = " ".join(re.sub(r"\[[^\]]*\]", "", self.name[:LONGEST_NAME]).split())
        mode = self.mode[:LONGEST_NAME].strip()
        return f"{name} ({mode})" if mode else name


def first_damage(written: object) -> object:
    """The system may hold a list of them for one attack."""
    return written[0] if isinstance(written, list) and written else written


def read_weapons(
    attacks: Iterable[Attack],
    st: int,
    skills: Mapping[str, int] = {},
    force_skills: Collection[str] = FORCE_SKILLS,
    *,
    stowed: bool = False,
) -> Part:
    """Gives `weapons` and `block`. `stowed` says that the sheet has weapons that are put away."""
    part = _listed_weapons(gathered(attacks, "attacks"), st, force_skills)
    weapons = part.fields["weapons"]
    # GCS gives everyone a punch, a kick and a bite, so those are no list of gear.
    unlisted = weapons and all(one.get("natural") for one in weapons.values())
    if stowed:
        # With none at all, the rules would hand back the weapon that was put away.
        part.fields["weapons"] = weapons or {FIST: to_builtins(punch(st, skills))}
    elif unlisted and (stock := stock_for(skills)):
        part.fields["weapons"] = to_builtins(stock) | weapons
        part.sources.update({f"weapons.{id}": Source("Assumed from its skill") for id in stock})
        names = " and a ".join(title_of(id).lower() for id in stock)
        part.remarks.append(
            f"It lists only natural attacks, so it is taken to carry a {names}, for which it has"
            " the skill. You can change that on the Force sheet."
        )
    return part


def _listed_weapons(attacks: Iterable[Attack], st: int, force_skills: Collection[str]) -> Part:
    """An attack that is a Force skill is left to that skill. The first weapon is the usual one."""
    mundane = (attack for attack in attacks if not _is_force_skill(attack, force_skills))
    lines = sorted(mundane, key=_is_natural)
    modes = Counter(id_of(name) for name, _ in {(attack.name, attack.mode) for attack in lines})
    weapons: dict[str, Any] = {}
    part, left_out = Part({"weapons": weapons}, {}, []), dict[str, list[str]]()
    for attack in lines:
        if (block := _defense(attack.block)) and block > part.fields.get("block", 0):
            part.fields["block"], part.sources["block"] = block, Source(attack.place, attack.title)
        try:
            weapon = _weapon(attack, st)
        except ValueError as error:
            left_out.setdefault(str(error), []).append(attack.title)
            continue
        if (found := _DAMAGE.match(_plain(attack.damage))) and found["times"]:
            part.remarks.append(
                f"The damage of {quoted(attack.title)} is rolled as {weapon['damage']}, with more"
                " dice in place of its multiplier."
            )
        for kind, written in (("Parry", attack.parry), ("Block", attack.block)):
            if not _DEFENSE.match(_plain(written)):
                part.remarks.append(
                    f"The {kind} of {quoted(attack.title)}, {quoted(written)}, is no score,"
                    " so it has none."
                )
        alone = modes[id_of(attack.name)] == 1
        if weapon.get("parry") and not (alone or weapon.get("natural")):
            weapon["mode_of"] = id_of(attack.name)[:100] or "weapon"
        id = rack(weapons, _id(attack, alone=alone), weapon)
        part.sources.setdefault(f"weapons.{id}", Source(attack.place, attack.title))
    for why, titles in left_out.items():
        part.remarks.append(f"Left out for want of {why}: {listed(titles)}.")
    return part


def _is_force_skill(attack: Attack, force_skills: Collection[str]) -> bool:
    return bool(force_skill_in(attack.name[:LONGEST_NAME], force_skills)) and not _is_natural(
        attack
    )


def _words(attack: Attack) -> set[str]:
    return set(id_of(attack.title).split("_"))


def _is_natural(attack: Attack) -> bool:
    name = id_of(re.split(r"[(,]", attack.name[:LONGEST_NAME])[0])
    return name in (FIST, *UNARMED) or name.startswith(INBORN) or name.rpartition("_")[2] in BODY


def _id(attack: Attack, *, alone: bool) -> str:
    """The rules know a bare hand by its id."""
    if _is_natural(attack) and _words(attack) & {"punch", FIST}:
        return FIST
    if id_of(attack.name) in ("natural_attacks", "unarmed"):
        return id_of(attack.mode) or FIST
    return id_of((attack._replace(mode="") if alone else attack).title)


def _weapon(attack: Attack, st: int) -> dict[str, Any]:
    """A `ValueError` says what it lacks."""
    level = whole(attack.level)
    if level is None or not 0 < level <= HIGHEST_LEVEL:
        raise ValueError("a skill level")
    natural = _is_natural(attack)
    skill = id_of(attack.skill) or ("brawling" if natural else id_of(attack.name))
    weapon: dict[str, Any] = {
        "damage": _damage(_plain(attack.damage), st),
        "skill": skill or "weapon",
        "level": level,
    }
    if attack.range is None:
        reach = max(map(int, re.findall(r"\d{1,3}", _plain(attack.reach))), default=0)
        weapon |= {"reach": reach, "parry": _defense(attack.parry)}
        if re.match(r"\d+ ?u?f", _plain(attack.parry)):
            weapon["fencing"] = True
    else:
        weapon["range"] = _range(_plain(attack.range), st)
    return weapon | ({"natural": True} if natural else {})


def _plain(value: object) -> str:
    text = " ".join(str(value or "")[:LONGEST_NAME].casefold().split())
    return text.translate(str.maketrans("−–×", "--x"))


def _defense(written: object) -> int:
    """From "11U" or "9F". It is 0 for "No"."""
    found = _DEFENSE.match(_plain(written))
    return int(found[1] or 0) if found else 0


def _damage(text: str, st: int) -> str:
    """Whatever follows the type, such as "sur" or a follow-up, is the GM's."""
    unusable = ValueError("dice of crushing, cutting, impaling, piercing or burning damage")
    found = _DAMAGE.match(text)
    if not found or found["type"] not in TYPES:
        raise unusable
    muscle = {"sw": swing, "thr": thrust}.get(found["muscle"])
    dice = muscle(st) if muscle else PlainDice(int(found["dice"]))
    adds = dice.adds + sum(map(int, re.findall(r"[+-]\d+", found["adds"].replace(" ", ""))))
    times = int(found["times"] or 1)
    divisor = f" ({found['divisor'].replace('∞', '999')})" if found["divisor"] else ""
    written = f"{PlainDice(dice.count * times, adds * times)}{divisor} {TYPES[found['type']]}"
    try:
        return str(read_damage(written))
    except ValueError:
        raise unusable from None


def _range(text: str, st: int) -> tuple[float, float]:
    """From "300/900", "x10/x15", "8" or "50/10-100", in which the 10 is the least."""
    found = re.fullmatch(
        rf"(?:{_YARDS}/|-/)?(?:x?[\d.]+-)?{_YARDS}(mi)?[a-z.]*",
        re.sub(r",(?=\d{3})| |\bst(?= ?x)", "", text),
    )
    if not found or not float(found[4]):
        raise ValueError("a range")
    unit = YARDS_PER_MILE if found[5] else 1
    half, most = (
        min(float(yards or 0) * (st if times else unit), FARTHEST)
        for times, yards in (found.group(1, 2), found.group(3, 4))
    )
    return (min(half, most) or most, most)
