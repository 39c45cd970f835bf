"""Building a character's checks, with all that their state adds."""

from collections.abc import Iterable, Mapping
from math import ceil

from ..core import effects
from ..core.play import Play
from ..core.records import Character, Effect
from ..core.rolling.checks import Check, Modifier
from .conditions import SHOCK, Task, conditions_on, is_reeling, is_tired, kinds_on
from .force import upkeep
from .hindrances import MOST_SHOCK, SHOCKS
from .sheet import ATTRIBUTES, Attribute, is_skill, sheet_of, title_of

# For sheets that do not say. Any other skill counts as IQ-based.
BASED_ON: Mapping[Attribute, str] = {
    "dx": "acrobatics aerobatics beam_weapons boxing brawling broadsword climbing driving filch"
    " force_sword guns innate_attack judo jumping karate knife knot_tying pickpocket piloting"
    " riding sleight_of_hand staff stealth sumo_wrestling throwing wrestling",
    "ht": "carousing hiking lifting running sex_appeal singing swimming",
    "per": "body_language detect_lies lip_reading observation scrounging search survival tracking",
    "will": "intimidation",
}


def based_on(character: Character, skill: str) -> Attribute:
    usual = (
        attribute
        for attribute, skills in BASED_ON.items()
        if any(is_skill(skill, name) for name in skills.split())
    )
    return sheet_of(character).based_on.get(skill) or next(usual, "iq")


def attribute_check(
    play: Play, who: Character, attribute: Attribute, why: str = "", purpose: str = ""
) -> Check:
    check = Check(who.id, f"{ATTRIBUTES[attribute]} {why}".strip(), sheet_of(who).score(attribute))
    if attribute == "st" and is_tired(play, who):
        check = check.plus(_halved("Tired", check.target))
    if attribute in ("dx", "iq"):
        check = check.plus(*upkeep(play, who.id), _felt_shock(play, who.id))
    return check.plus(*marks(play, who.id, Task(attribute, purpose=purpose)))


def skill_check(
    play: Play, who: Character, name: str, default: tuple[Attribute, int], purpose: str = ""
) -> Check:
    """An ordinary skill: as it is known, as a condition lends it, or at its default."""
    sheet, (attribute, penalty) = sheet_of(who), default
    score, known = sheet.score(attribute), sheet.best(name)
    if known and sheet.skills[known] > score + penalty:
        check = Check(who.id, title_of(known), sheet.skills[known])
    else:
        lent = any(is_skill(str(e.data.get("lends")), name) for e, _ in conditions_on(play, who.id))
        check = Check(who.id, f"{title_of(name)} by {ATTRIBUTES[attribute]}", score)
        check = check.plus(Modifier("Default", 0 if lent else penalty))
    return check.plus(*skill_modifiers(play, who.id, Task(attribute, known or name, purpose)))


def skill_modifiers(play: Play, who: str, task: Task) -> list[Modifier]:
    if not play.effects_on(who):
        return []
    hurt = [] if task.based_on in ("st", "ht", None) else [_felt_shock(play, who)]
    return [*upkeep(play, who), *hurt, *marks(play, who, task)]


def marks(play: Play, who: str, task: Task) -> list[Modifier]:
    if not (conditions := conditions_on(play, who)):
        return []
    # Keyed by name: being held aloft by two people is no worse than by one.
    character, found = play.character(who), {}
    for effect, kind in conditions:
        if bonus := kind.bonus(character, effect, task):
            found[kind.name] = Modifier(kind.name, bonus, effect.hidden)
    return list(found.values())


def use_up(play: Play, who: Character, task: Task) -> None:
    """End what was good for one roll, and has now had it."""
    spent = [
        effect
        for effect, kind in conditions_on(play, who.id)
        if kind.used_up
        and (kind.bonus(who, effect, task) or is_skill(str(effect.data.get("lends")), task.skill))
    ]
    effects.end(play, spent, "expired")


def can_defend(play: Play, who: Character) -> bool:
    return who.kind != "object" and not any(k.stops_defenses for k in kinds_on(play, who.id))


def combat_reflexes(who: Character) -> Modifier:
    return Modifier("Combat Reflexes", int(sheet_of(who).trait("combat_reflexes") > 0))


def natural_dodge(who: Character) -> int:
    sheet = sheet_of(who)
    usual = (sheet.dx + sheet.ht) // 4 + 3 + combat_reflexes(who).value
    return usual if sheet.dodge is None else sheet.dodge


def dodge_check(play: Play, who: Character) -> Check | None:
    """None for someone who cannot defend."""
    if not can_defend(play, who):
        return None
    check = Check(who.id, "Dodge", natural_dodge(who))
    for label, applies in (("Reeling", is_reeling), ("Tired", is_tired)):
        if applies(play, who):
            check = check.plus(_halved(label, check.target))
    return check.plus(*marks(play, who.id, Task(None)))


def ground_move(play: Play, who: Character) -> int:
    move = sheet_of(who).basic_move
    for applies in (is_reeling, is_tired):
        move = ceil(move / 2) if applies(play, who) else move
    return move


def _halved(label: str, score: int) -> Modifier:
    return Modifier(f"{label}: halved", ceil(score / 2) - score)


def _felt_shock(play: Play, who: str) -> Modifier:
    suffered = play.effects_on(who)
    return shock([e for e in suffered if not e.hidden] if play.for_players else suffered)


def shock(suffered: Iterable[Effect]) -> Modifier:
    total, secret = 0, False
    for effect in suffered:
        own = effect.condition == SHOCK.id
        if penalty := int(effect.data["penalty"]) if own else SHOCKS.get(effect.condition, 0):
            total, secret = total + penalty, secret or effect.hidden
    return Modifier("Shock", -min(total, MOST_SHOCK), secret)
