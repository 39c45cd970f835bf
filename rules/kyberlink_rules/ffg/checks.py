"""A skill check's terms: the skill, talents, conditions, and what a target puts in the way."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import structs

from ..core import effects
from ..core.attempt import Attempt
from ..core.play import Figure, Play
from ..core.records import Character, Effect, Tally
from .conditions import FfgCondition, Task, conditions_on, kind_of, score
from .sheet import group_size, sheet_of, type_of, wounds_each
from .skills import title_of
from .talents import talent, talent_terms
from .terms import Term, hostile_dice

DIFFICULTIES = ("Simple", "Easy", "Average", "Hard", "Daunting", "Formidable")
SIMPLE, EASY, AVERAGE, HARD, DAUNTING, FORMIDABLE = range(len(DIFFICULTIES))
MOST_GROUP_RANKS = 5


class Influence(NamedTuple):
    """An effect that reaches a check."""

    effect: Effect
    term: Term


def difficulty(dice: int, label: str = "") -> Term:
    return Term(label or DIFFICULTIES[dice], difficulty=dice)


def standing(play: Play, character: Character, without: int = 0) -> int:
    """A minion group loses a member each time that one's share of the wounds is exceeded."""
    wounds = play.resource(character.id, "wounds") - without
    lost = max(0, wounds - 1) // max(1, wounds_each(character))
    return max(0, group_size(character) - lost)


def own_ranks(play: Play, character: Character, skill: str) -> int:
    sheet = sheet_of(character)
    if skill in sheet.group_skills and type_of(character) == "minion":
        return min(MOST_GROUP_RANKS, max(0, standing(play, character) - 1))
    return sheet.skills.get(skill, 0)


def ranks(play: Play, character: Character, skill: str) -> int:
    lent = (kind.ranks(e, skill) for e, kind in conditions_on(play, character.id) if kind.ranks)
    return max([own_ranks(play, character, skill), *lent])


def skill_term(play: Play, character: Character, skill: str) -> Term:
    based_on = sheet_of(character).characteristic_for(skill)
    natural, learned = score(play, character, based_on), ranks(play, character, skill)
    label = f"{based_on.title()} {natural}, {title_of(skill)} {learned}"
    secret = any(
        effect.hidden and (based_on in kind.raises or (kind.ranks and kind.ranks(effect, skill)))
        for effect, kind in conditions_on(play, character.id)
    )
    better, basic = min(natural, learned), abs(natural - learned)
    return Term(label, proficiency=better, ability=basic, secret=secret)


def has_no_mind(attempt: Attempt, figure: Figure) -> bool:
    """To the Force, and as far as the viewer knows."""
    immune = sheet_of(figure.character).force_immune and attempt.knows(figure.id)
    return immune or not figure.character.is_living


def opposed(attempt: Attempt, skill: str, foes: Sequence[Figure], with_skill: str) -> Task:
    """The best of the foes' pools becomes the difficulty."""
    play = attempt.play

    def resistance(foe: Figure) -> tuple[Term, ...]:
        if not attempt.knows(foe.id):
            return ()
        theirs = skill_term(play, foe.character, with_skill)
        label = f"Opposed by {title_of(with_skill)}"
        secret = theirs.secret or play.has_secret_numbers(foe.id)
        return (
            Term(label, challenge=theirs.proficiency, difficulty=theirs.ability, secret=secret),
        )

    best = max(foes, key=lambda foe: hostile_dice(resistance(foe))) if foes[1:] else foes[0]
    unknown = not all(attempt.knows(foe.id) for foe in foes)
    return Task(skill, resistance(best), best, unopposed=unknown)


def attack_on(attempt: Attempt, task: Task, targets: Sequence[Figure]) -> Task:
    """One roll serves for several targets, and is made against the hardest of them."""

    def against(target: Figure) -> Task:
        known, melee = attempt.knows(target.id), task.attack == "melee"
        terms = defences(attempt.play, target, melee=melee) if known else ()
        return task._replace(terms=(*task.terms, *terms), target=target)

    def hardness(aimed: Task) -> int:
        lasting = _incoming(attempt, aimed)
        return hostile_dice([*aimed.terms, *(influence.term for influence in lasting)])

    unknown = not all(attempt.knows(target.id) for target in targets)
    hardest = max(map(against, targets), key=hardness) if targets[1:] else against(targets[0])
    return hardest._replace(unopposed=unknown)


def defences(play: Play, target: Figure, *, melee: bool) -> Iterator[Term]:
    character, secret = target.character, play.has_secret_numbers(target.id)
    sheet, knack = sheet_of(character), "superior_reflexes" if melee else "sixth_sense"
    if defence := sheet.melee_defense if melee else sheet.ranged_defense:
        yield Term("Defence", setback=defence, secret=secret)
    if knacks := talent(character, knack):
        yield Term(title_of(knack), setback=knacks, secret=secret)
    if adversary := talent(character, "adversary"):
        yield Term("Adversary", difficulty_upgrades=adversary, secret=secret)


def own_terms(
    play: Play, character: Character, task: Task, *, mindless: bool = False
) -> list[Term]:
    """All but those of ongoing effects."""
    modifier = sheet_of(character).modifiers.get(task.skill)
    return [
        skill_term(play, character, task.skill),
        *task.terms,
        *([Term("On the sheet", **structs.asdict(modifier))] if modifier else []),
        *talent_terms(character, task.skill, mindless=mindless),
    ]


def terms_of(attempt: Attempt, task: Task) -> list[Term]:
    mindless = task.target is not None and has_no_mind(attempt, task.target)
    own = own_terms(attempt.play, attempt.actor.character, task, mindless=mindless)
    return own + [influence.term for influence in influences(attempt, task)]


def influences(attempt: Attempt, task: Task) -> list[Influence]:
    play, found = attempt.play, dict[str, Influence]()
    for effect, kind in conditions_on(play, attempt.actor.id):
        if kind.own and has_uses(play, effect, kind) and (term := kind.own(effect, task)):
            found.setdefault(kind.id, Influence(effect, term.hidden(effect.hidden)))
    return [*found.values(), *_incoming(attempt, task)]


def _incoming(attempt: Attempt, task: Task) -> list[Influence]:
    play, found = attempt.play, dict[str, Influence]()
    for effect, kind in conditions_on(play, task.target.id) if task.attack and task.target else ():
        # What the attacker put there is no secret of the target's.
        theirs = effect.source != attempt.actor.id
        if kind.incoming is None or (theirs and not attempt.knows(effect.subject)):
            continue
        if has_uses(play, effect, kind) and (term := kind.incoming(effect, attempt.actor)):
            secret = effect.hidden or (theirs and play.has_secret_numbers(effect.subject))
            found.setdefault(kind.id, Influence(effect, term.hidden(secret)))
    return list(found.values())


def _ration(play: Play, effect: Effect) -> str:
    # A combat begins with no time passing, and its first round is a fresh one.
    return f"{effect.condition} {play.clock.combat} {effect.subject}"


def has_uses(play: Play, effect: Effect, kind: FfgCondition) -> bool:
    return not kind.rationed or play.tallied(_ration(play, effect)) < int(effect.data["uses"])


def use_up(play: Play, reached: Sequence[Influence]) -> None:
    for effect, _ in reached:
        kind = kind_of(play, effect)
        if kind.rationed:
            id = _ration(play, effect)
            play.draft.put(Tally(id, play.tallied(id) + 1, until=play.clock.now + 1))
        if kind.used_up:
            effects.end(play, [effect], "expired", quietly=True)
