"""Fighters for each ruleset: the NPC templates, varied as a GM would vary them."""

from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from random import Random
from typing import Any, Literal, NamedTuple

from kyberlink_rules import GAMES
from kyberlink_rules.d6.codes import Code, read_code
from kyberlink_rules.d6.force_power import ForcePower
from kyberlink_rules.d6.skills import FORCE_SKILLS
from kyberlink_rules.ffg.trees import BASIC, TREES, Tree
from kyberlink_rules.gurps.skills import SKILLS
from kyberlink_server.sheets import ready_made

Role = Literal["soldier", "brute", "minions", "adept", "master", "paragon"]
Sheet = dict[str, Any]

# The share of their game's powers that they know, at least and at most.
LEARNING: Mapping[Role, tuple[float, float]] = {
    "adept": (0.15, 0.4),
    "master": (0.35, 0.75),
    "paragon": (1, 1),
}
MOULDS: Mapping[Role, Sequence[str]] = {
    "soldier": (*["Garrison trooper"] * 3, "Watch officer", "Sentry droid", "Adept hunter"),
    "brute": ("Gully stalker", "Garrison trooper"),
    "minions": ("Garrison trooper",),
    "adept": ("Dark acolyte",),
    "master": ("Dark acolyte", "Hermit master"),
    "paragon": ("Hermit master",),
}
BLADES = ("force_sword", "lightsaber")
HURT = 0.3  # the share of fighters who come to the fight already hurt


class Fighter(NamedTuple):
    sheet: Sheet
    resources: dict[str, int]
    wound: str | None = None  # a status, in a game whose injuries have names


class Part(NamedTuple):
    """What is asked of a ruleset."""

    role: Role
    dark: bool
    hurt: bool

    @property
    def rank(self) -> int:
        """0 for someone without the Force, 1 for an adept and 2 for anyone greater."""
        return (self.role in LEARNING) + (self.role in ("master", "paragon"))


def fighter(ruleset: str, role: Role, rng: Random, *, dark: bool | None = None) -> Fighter:
    part = Part(role, rng.random() < 0.5 if dark is None else dark, rng.random() < HURT)
    templates, mould = ready_made.templates(ruleset), rng.choice(MOULDS[role])
    # Edge of the Empire has its troopers only in groups.
    sheet = deepcopy(dict((templates.get(mould) or templates[f"{mould}s"]).sheet))
    if sheet.get("kind", "person") == "person":
        sheet["weapons"] = _arms(ruleset, part, sheet["weapons"], rng)
    return _VARY[ruleset](ruleset, part, sheet, rng)


def _arms(ruleset: str, part: Part, own: Sheet, rng: Random) -> Sheet:
    rack = ready_made.weapons(ruleset)
    gun = rng.choice([id for id in rack if id.endswith(("pistol", "carbine", "gun"))])
    melee = rng.choice(["baton", "long_knife", "walking_staff"])
    blade = next(id for id in BLADES if id in rack)
    if part.rank:
        kits = [[blade], [blade, gun], [gun, melee], [melee]]
        (kit,) = rng.choices(kits, [6, 2, 1, 1])
    elif part.role == "brute":
        kit = [melee]
    else:
        kit = rng.choice([list(own), [gun], [gun, melee]])
    return {id: deepcopy(rack[id]) for id in kit}


def _learned(part: Part, powers: Sequence[str], rng: Random) -> list[str]:
    return rng.sample(powers, max(2, round(len(powers) * rng.uniform(*LEARNING[part.role]))))


def _weapon_skills(sheet: Sheet) -> list[str]:
    return [weapon["skill"] for weapon in sheet["weapons"].values()]


def _gurps(ruleset: str, part: Part, sheet: Sheet, rng: Random) -> Fighter:
    for id in ("st", "dx", "iq", "ht"):
        sheet[id] += rng.randint(-1, 1)
    sheet["st"] += rng.randint(2, 6) * (part.role == "brute")
    sheet["hp"] = sheet["st"] + rng.randint(0, 3) - 2 * (part.role == "minions")
    sheet["will"] = (sheet.get("will") or sheet["iq"]) + rng.randint(-1, 2)
    sheet["dodge"] += rng.randint(-1, 1)
    sheet["dr"] = max(0, sheet.get("dr", 0) + rng.choice([-4, -2, 0, 0, 2, 4]))
    force = [skill.id for skill in SKILLS]
    skills = {id: level for id, level in sheet["skills"].items() if id not in force}
    least = 10 if part.role == "minions" else 12 + part.rank
    skills |= {id: rng.randint(least, least + 3) for id in _weapon_skills(sheet)}
    resources = {}
    if part.rank:
        least = 8 + 3 * part.rank
        skills |= {id: rng.randint(least, least + 4) for id in _learned(part, force, rng)}
        sheet["fp"] = rng.randint(10, 13) + 2 * part.rank
        sheet["traits"]["dark_side_penalty"] = rng.randint(2, 8) * part.dark
        resources["fp"] = sheet["fp"] - rng.choice([0, 0, 0, 2, 5])
    if part.hurt:
        resources["hp"] = round(sheet["hp"] * rng.uniform(0.3, 0.9))
    return Fighter(sheet | {"skills": skills}, resources)


def _ffg(ruleset: str, part: Part, sheet: Sheet, rng: Random) -> Fighter:
    for id in ("brawn", "agility", "willpower"):
        sheet[id] = min(5, max(1, sheet[id] + rng.randint(-1, 1)))
    sheet["brawn"] += part.role == "brute"
    sheet["soak"] = max(sheet["brawn"], sheet["soak"] + rng.randint(-1, 1))
    if part.role == "minions":
        skills = sorted({*sheet["group_skills"], *_weapon_skills(sheet)})
        sheet |= {"group_size": rng.randint(2, 5), "group_skills": skills}
    else:
        if sheet["type"] == "minion":
            sheet |= {"type": "rival", "group_size": 1, "group_skills": [], "wound_threshold": 12}
        trained = {id: rng.randint(1, 2) + part.rank for id in _weapon_skills(sheet)}
        sheet["skills"] = sheet.get("skills", {}) | trained
    sheet["wound_threshold"] += rng.randint(-1, 2)
    resources = {}
    if part.rank:
        rating = rng.randint(1, 3) if part.rank == 1 else rng.randint(3, 5)
        open_to = [id for id, tree in TREES.items() if tree.rating <= rating]
        powers = {id: _upgrades(part, TREES[id], rng) for id in _learned(part, open_to, rng)}
        sheet |= {"force_rating": rating, "dark_side": part.dark, "powers": powers}
        sheet["talents"] |= {id: rng.randint(0, 1 + part.rank) for id in ("parry", "reflect")}
        resources["strain"] = rng.choice([0, 0, 0, 3, 6])
    if part.hurt:
        resources["wounds"] = round(sheet["wound_threshold"] * rng.uniform(0.1, 0.7))
    return Fighter(sheet, resources)


def _upgrades(part: Part, tree: Tree, rng: Random) -> dict[str, int]:
    """Bought box by box, along the tree's links."""
    bought = {BASIC}
    for _ in range(round(len(tree.boxes) * rng.uniform(*LEARNING[part.role]))):
        bought.add(rng.choice(sorted(set().union(*map(tree.neighbours, bought)) - bought)))
    boxes = tuple(box for box in tree.boxes if box.place in bought)
    return dict(tree._replace(boxes=boxes).upgrades)


def _d6(ruleset: str, part: Part, sheet: Sheet, rng: Random) -> Fighter:
    def raised(code: str, least: int, most: int) -> str:
        return str(Code.of_pips(max(0, read_code(code).in_pips + rng.randint(least, most))))

    attributes, skills = sheet["attributes"], sheet["skills"]
    attributes |= {id: raised(attributes[id], -1, 2) for id in ("strength", "perception")}
    if part.role == "brute":
        attributes["strength"] = raised(attributes["strength"], 1, 4)
    least = 0 if part.role == "minions" else 2 + 2 * part.rank
    for id in ("dodge", *_weapon_skills(sheet)):
        skills[id] = raised(attributes["dexterity"], least, least + 5)
    worn = sheet.get("armor", {})
    sheet["armor"] = {id: raised(worn.get(id, "0D"), -2, 2) for id in ("physical", "energy")}
    resources = {} if part.rank else {"force_points": int(rng.random() < 0.15)}
    if part.rank:
        least = 9 * part.rank - 3 * (ruleset == "d6_pi")  # Version PI adds them to other skills
        skills |= {id: raised("0D", least - 1, least + 7) for id in FORCE_SKILLS}
        powers = [id for id, one in GAMES[ruleset].powers.items() if isinstance(one, ForcePower)]
        if powers:  # Version PI has none to learn
            sheet["powers"] = _learned(part, powers, rng)
        sheet["consumed"] = part.dark
        resources["force_points"] = rng.randint(0, 1 + part.rank)
        resources["dark_side_points"] = rng.randint(2, 6) if part.dark else rng.choice([0, 0, 1])
    if part.role != "minions":
        resources["character_points"] = rng.randint(0, 2 + 4 * part.rank)
    return Fighter(sheet, resources, "wounded" if part.hurt else None)


_VARY: Mapping[str, Callable[[str, Part, Sheet, Random], Fighter]] = {
    "gurps": _gurps,
    "ffg": _ffg,
    "d6": _d6,
    "d6_pi": _d6,
}
