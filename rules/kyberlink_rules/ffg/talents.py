"""The talents that Kyberlink plays: the Force Sensitive Exile's, and those that meet an attack."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ..core.records import Character
from .sheet import sheet_of, type_of
from .skills import title_of
from .terms import Term

SWAYING = ("charm", "coercion", "deception")
STRAIN_TO_DEFLECT = 3  # with Parry or Reflect


class Talent(NamedTuple):
    force: bool = False  # it does nothing without a Force rating
    ranked: bool = False
    skills: tuple[str, ...] = ()  # those on which each rank adds…
    boost: int = 0
    setback: int = 0
    needs_a_mind: bool = False  # in the check's target
    on_the_sheet: str = ""  # what it does, where that never reaches a roll


TALENTS: Mapping[str, Talent] = {
    "uncanny_senses": Talent(force=True, ranked=True, skills=("perception",), boost=1),
    "uncanny_reactions": Talent(force=True, ranked=True, skills=("vigilance",), boost=1),
    "sense_emotions": Talent(force=True, skills=SWAYING, boost=1, needs_a_mind=True),
    "convincing_demeanor": Talent(ranked=True, skills=("deception", "skulduggery"), setback=-1),
    "street_smarts": Talent(ranked=True, skills=("streetwise", "knowledge_underworld"), setback=-1),
    "insight": Talent(force=True, on_the_sheet="makes Perception and Discipline career skills"),
    "quick_draw": Talent(on_the_sheet="draws or holsters a weapon as an incidental, once a round"),
    "dedication": Talent(ranked=True, on_the_sheet="is taken to be in the characteristics already"),
    "overwhelm_emotions": Talent(force=True),
    "sense_danger": Talent(force=True),
    "touch_of_fate": Talent(force=True),
    "balance": Talent(force=True),
    "force_rating": Talent(force=True, ranked=True),
    "forager": Talent(),
    "intense_focus": Talent(),
    "sixth_sense": Talent(),
    "superior_reflexes": Talent(),
    "adversary": Talent(ranked=True),
    "parry": Talent(ranked=True),
    "reflect": Talent(force=True, ranked=True),
    "durable": Talent(ranked=True),
    "lethal_blows": Talent(ranked=True),
}


def talent(character: Character, id: str) -> int:
    """The ranks that count."""
    sheet, rules = sheet_of(character), TALENTS[id]
    if rules.force and not sheet.force_rating:
        return 0
    ranks = sheet.talents.get(id, 0)
    return ranks if rules.ranked else min(1, ranks)


def deflection(character: Character, knack: str) -> int:
    """What Parry or Reflect takes off a hit. A minion cannot pay for it."""
    ranks = talent(character, knack)
    return 2 + ranks if ranks and type_of(character) != "minion" else 0


_OF_SKILLS = {id: rules for id, rules in TALENTS.items() if rules.skills}


def talent_terms(character: Character, skill: str, *, mindless: bool) -> Iterator[Term]:
    for id, rules in _OF_SKILLS.items():
        if skill in rules.skills and not (rules.needs_a_mind and mindless):
            each = Term(title_of(id), boost=rules.boost, setback=rules.setback)
            yield each.times(talent(character, id))
