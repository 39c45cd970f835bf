"""A Force power as the core sees it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache, partial

from msgspec import structs

from ..core.attempt import Attempt
from ..core.fields import Field
from ..core.game import Plan, Power, Reach
from ..core.play import Figure, Play
from ..core.prospects import Idea, Options
from ..core.records import Character, Value
from . import ideas, points, rounds
from .ability import MINUTE, Ability, Block, Mode, Way
from .conditions import hindrance
from .feat import Feat
from .sheet import sheet_of
from .skills import title_of

AT_ONCE: Options = {"pace": "at_once"}
SLOWLY: Options = {"pace": "rounds"}


class ForcePower(Power):
    def __init__(self, ability: Ability, names: Mapping[str, str]) -> None:
        self.ability, self.required = ability, [names[id] for id in ability.requires]
        self.id, self.name, self.summary = ability.id, ability.name, ability.summary
        self.manual, self.seldom_aimed = ability.manual, ability.seldom_aimed
        self._fields = lru_cache(maxsize=256)(lambda chosen: tuple(ability.fields(dict(chosen))))
        first, *more = ability.skills
        self.group = "Combined powers" if more else f"{title_of(first)} powers"

    def facts(self) -> Mapping[str, str]:
        modes = self.ability.modes
        seconds = max(mode.seconds for mode in modes)
        facts = {
            **{mode.label if len(modes) > 1 else "Rolls": _rolls(mode) for mode in modes},
            "Requires": ", ".join(self.required),
            "Takes": f"{seconds // MINUTE} min" * bool(seconds),
        }
        return {label: fact for label, fact in facts.items() if fact}

    def rating(self, character: Character) -> str | None:
        sheet = sheet_of(character)
        if self.id not in sheet.powers:
            return None
        return " / ".join(str(sheet.code(skill)) for skill in self.ability.skills)

    def fields(self, character: Character, options: Mapping[str, Value]) -> Sequence[Field]:
        return self._fields(frozenset(options.items()))

    def takes_targets(self, options: Mapping[str, Value]) -> bool:
        return self.ability.mode(options).aim.takes_targets

    def plan(self, attempt: Attempt) -> Plan:
        return Feat(attempt, self.ability)

    def reach(self, attempt: Attempt) -> Reach:
        return self.ability.mode(attempt.options).aim.on_the_map(attempt)

    def ideas(self, play: Play, user: Figure) -> Iterator[Idea]:
        for mode in self.ability.modes:
            # In a combat, minutes of calm would bind the user long after a foe had come in sight.
            if mode.seconds and (play.clock.combat or ideas.foes_of(play, user)):
                continue
            found = [(way, block) for block in mode.blocks for way in block.ways(play, user, mode)]
            for n, (way, _) in enumerate(found if found and _can_try(play, user, mode) else ()):
                # Several blocks may serve in one way.
                if all(way != earlier for earlier, _ in found[:n]):
                    blocks = [block for same, block in found if same == way]
                    yield from self._ideas(play, user, mode, way, blocks)

    def _ideas(
        self, play: Play, user: Figure, mode: Mode, way: Way, blocks: Sequence[Block]
    ) -> Iterator[Idea]:
        options = {**({"mode": mode.id} if len(self.ability.modes) > 1 else {}), **way.options}
        ease, aim = partial(_ease, play, user, mode, way, blocks), mode.aim
        idea = Idea(options, way.aim, aim.reach, aim.most, (), ease)
        actions = len(mode.steps) + sum(block.actions for block in mode.blocks)
        declared = ideas.has_declared(play, user.id)
        if declared and way.readies and ideas.can_strike_now(play, user):
            return  # what is left of the round was kept for an attack
        if not mode.with_another_action:
            yield from _paced(play, user, mode, idea, actions)
        if way.readies and not declared and ideas.can_strike_now(play, user):
            total = rounds.ACTIONS.taken(play, user.id) + actions + 1
            yield structs.replace(idea, options={**options, "actions": total})


def _paced(play: Play, user: Figure, mode: Mode, idea: Idea, actions: int) -> Iterator[Idea]:
    """Someone who has too few dice to make all of its rolls at once takes time, or a point."""
    dice = min(sheet_of(user.character).code(step.skill).dice for step in mode.steps)
    extras = ideas.extras(play, user, dice, actions=actions * mode.hostile, forceful=True)
    divisible = len(mode.steps) > 1 and play.clock.combat
    if divisible:  # more dice for this round are of use only to rolls that are made in it
        extras = [one if "dark_bonus" in one else {**one, **AT_ONCE} for one in extras]
    if dice - (actions - 1) > ideas.FEWEST_DICE:
        yield structs.replace(idea, extras=[SLOWLY, *extras] if divisible else extras)
        return
    if divisible:
        yield structs.replace(idea, options={**idea.options, **SLOWLY}, extras=[AT_ONCE, *extras])
    else:
        yield structs.replace(idea, extras=extras)
    if (mode.hostile or mode.dark) and points.can_surge(play, user.id):
        yield structs.replace(idea, options={**idea.options, "force_point": True}, extras=extras)


def _can_try(play: Play, user: Figure, mode: Mode) -> bool:
    knows = sheet_of(user.character).knows
    able = user.character.is_living and hindrance(play, user.id, mode.despite) is None
    return able and all(knows(step.skill) for step in mode.steps)


def _ease(
    play: Play, user: Figure, mode: Mode, way: Way, blocks: Sequence[Block], subject: Figure
) -> float:
    aim = mode.aim
    if (aim.living and not subject.character.is_living) or (
        subject.id == user.id and aim.takes_targets and not aim.user_too
    ):
        return 0
    if not any(block.suits(play, subject) for block in blocks):
        return 0
    return ideas.ease_of_mind(subject) if way.aim == "foe" and not way.readies else 1


def _rolls(mode: Mode) -> str:
    return "; ".join(
        f"{title_of(step.skill)}, {' + '.join(term.words for term in step.terms)}"
        for step in mode.steps
    )
