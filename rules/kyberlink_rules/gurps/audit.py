"""The sheet check: what a character's Force traits and skills cost, and what is amiss."""

from collections.abc import Iterator, Sequence

from ..core.game import SheetCheck
from ..core.play import Play
from ..core.records import Character
from .force import FULL_CORRUPTION, MOST_SUSCEPTIBILITY
from .sheet import HIGHEST_BEAST_IQ, IN_FORCE_SENSITIVE, GurpsSheet, sheet_of, title_of
from .skill import Skill

POINTS_A_LEVEL = {
    "force_sensitive": 100,
    "force_talent": 15,
    "force_resistance": 3,
    "force_susceptibility": -3,
    "dark_side_penalty": -3,
}
# The level, relative to its attribute, that one point buys.
FIRST_POINT = {"Average": -1, "Hard": -2, "Very Hard": -3}


def check_sheet(play: Play, character: Character, skills: Sequence[Skill]) -> SheetCheck:
    sheet = sheet_of(character)
    known = [skill for skill in skills if sheet.skills.get(skill.id)]
    penalty = play.resource(character.id, "dark_side_penalty")
    levels = {trait: sheet.trait(trait) for trait in POINTS_A_LEVEL}
    levels |= {"force_sensitive": min(1, levels["force_sensitive"]), "dark_side_penalty": penalty}
    costs = {title_of(id): n * POINTS_A_LEVEL[id] for id, n in levels.items() if n}
    if penalty >= FULL_CORRUPTION:
        costs["Glowing yellow eyes"] = -1
    for skill in known:
        costs[skill.name] = _skill_cost(sheet, skill)
        costs |= {title_of(id): n for id in skill.techniques if (n := sheet.techniques.get(id))}
    problems = [
        *_trait_problems(character, bool(known)),
        *(problem for skill in known for problem in _skill_problems(sheet, skill, known)),
        *_technique_problems(sheet, skills),
    ]
    if forfeited := play.resource(character.id, "forfeited_points"):
        problems.append(f"The dark side has claimed {forfeited} points, to come off the sheet.")
    return SheetCheck(costs, problems, list(_notes(sheet, penalty)))


def _steps(sheet: GurpsSheet, skill: Skill) -> int:
    """Levels above what the first point buys. Force Talent is part of the sheet's level."""
    relative = sheet.skills[skill.id] - sheet.trait("force_talent") - sheet.score(skill.based_on)
    return relative - FIRST_POINT[skill.difficulty]


def _at_default(sheet: GurpsSheet, skill: Skill) -> bool:
    parent, penalty = skill.default or ("", 0)
    return (
        sheet.skills.get(parent, 0) > 0 and sheet.skills[skill.id] <= sheet.skills[parent] + penalty
    )


def _skill_cost(sheet: GurpsSheet, skill: Skill) -> int:
    steps = _steps(sheet, skill)
    if steps < 0 or _at_default(sheet, skill):
        return 0
    return (1, 2)[steps] if steps < 2 else 4 * (steps - 1)


def _trait_problems(character: Character, has_skills: bool) -> Iterator[str]:
    trait = sheet_of(character).trait
    sapient = character.kind not in ("beast", "object")
    if trait("force_sensitive") and not (sapient and sheet_of(character).iq > HIGHEST_BEAST_IQ):
        yield "Only a sapient being can be Force Sensitive."
    if trait("force_sensitive") > 1:
        yield "Force Sensitive has no levels."
    if trait("force_talent") and not trait("force_sensitive"):
        yield "Force Talent needs Force Sensitive."
    if has_skills and not trait("force_sensitive"):
        yield "Force skills need Force Sensitive."
    for other in ("force_sensitive", "force_susceptibility"):
        if trait("force_resistance") and trait(other):
            yield f"Force Resistance cannot be combined with {title_of(other)}."
    if has_skills and trait("force_resistance"):
        yield "Nobody with Force Resistance can use Force skills."
    limits = {"force_susceptibility": MOST_SUSCEPTIBILITY, "dark_side_penalty": FULL_CORRUPTION}
    for id, most in limits.items():
        if trait(id) > most:
            yield f"{title_of(id)} stops at {most} levels."


def _skill_problems(sheet: GurpsSheet, skill: Skill, known: Sequence[Skill]) -> Iterator[str]:
    needs, name = skill.needs, skill.name
    ids = {other.id for other in known}
    others = [other for other in known if other.id not in (skill.id, *needs.all_of)]
    dark = sum(other.side == "dark" for other in others)
    for id in needs.all_of:
        if id not in ids:
            yield f"{name} needs {title_of(id)}."
    if needs.one_of and not ids & set(needs.one_of):
        yield f"{name} needs {' or '.join(map(title_of, needs.one_of))}."
    if len(others) < needs.others:
        yield f"{name} needs {needs.others} other Force skills, and has {len(others)}."
    if dark < needs.dark_others:
        yield f"{name} needs {needs.dark_others} other Dark Side skills, and has {dark}."
    if sheet.iq < needs.iq:
        yield f"{name} needs IQ {needs.iq}."
    if not skill.default and not sheet.trait("trained_by_a_master"):
        yield f"{name} has no default, so learning it needs Trained By A Master."
    if _steps(sheet, skill) < 0 and not _at_default(sheet, skill):
        yield f"{name} is {-_steps(sheet, skill)} below the level that one point buys."


def _technique_problems(sheet: GurpsSheet, skills: Sequence[Skill]) -> Iterator[str]:
    owners = {id: skill for skill in skills for id in skill.techniques}
    for id, levels in sheet.techniques.items():
        if (skill := owners.get(id)) is None:
            yield f"{title_of(id)} is no Force technique."
        elif not sheet.skills.get(skill.id):
            yield f"{title_of(id)} needs {skill.name}."
        elif levels > (most := sheet.bought_off(id, skill.techniques[id])):
            yield f"{title_of(id)} can buy off at most {most}."


def _notes(sheet: GurpsSheet, penalty: int) -> Iterator[str]:
    if sheet.trait("force_sensitive"):
        yield f"Force Sensitive includes {', '.join(map(title_of, IN_FORCE_SENSITIVE))}."
    if talent := sheet.trait("force_talent"):
        yield (
            f"The skills' levels are taken to include Force Talent's +{talent}. It also cuts the"
            f" time to learn them by {min(100, 10 * talent)}%."
        )
    if penalty != sheet.trait("dark_side_penalty"):
        yield (
            f"Kyberlink has the Dark Side Penalty at {penalty}, and the sheet lists"
            f" {sheet.trait('dark_side_penalty')}."
        )
