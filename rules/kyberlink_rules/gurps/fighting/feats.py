"""A Force skill's ideas and prospects, put together from what its blocks say."""

from collections.abc import Callable, Iterator
from math import inf, prod
from typing import TYPE_CHECKING

from msgspec import Struct, structs

from ...core.play import Figure, Play
from ...core.prospects import Idea, Prospect, Toll
from ..ability import abstains, force_check, hindrance
from ..concentration import STEP
from ..sheet import sheet_of
from ..skill import Mode, Skill, Win
from . import odds
from .mettle import Company, company_of, form_of
from .outlook import Outlook

if TYPE_CHECKING:
    from ..feat import Feat

A_LATER_TRY = 0.02  # of the user's worth: it will be at −1, and cost 1 FP


class Occasion(Struct, frozen=True):
    """Someone is wondering whether to make one use of a skill."""

    play: Play
    user: Figure
    skill: Skill
    mode: Mode
    company: Company

    @property
    def level(self) -> int:
        return force_check(self.play, self.user, self.skill).target


def eased(idea: Idea, factor: Callable[[Figure], float]) -> Idea:
    """With its guess multiplied by another."""
    ease = idea.ease
    both = factor if ease is None else lambda one: (first := ease(one)) and first * factor(one)
    return Idea(idea.options, idea.aim, idea.reach, idea.most, idea.extras, both)


def each_win(subject: Figure, outlook: Outlook) -> list[tuple[float, Win]]:
    """With its chance, for what follows from the margin of the user's own roll."""
    wins = outlook.wins[subject.id]
    return [(odds, Win(subject, 0, success, wins.skill)) for success, odds in wins.successes]


def ideas_for(play: Play, user: Figure, skill: Skill) -> Iterator[Idea]:
    modes = skill.tactics
    if not modes:
        return
    company = company_of(play, user)
    if not company.foes:
        modes = [mode for mode in modes if any(block.heals for block in mode.inspiring)]
    if not modes or hindrance(play, user, skill) or abstains(play, user.id):
        return
    for mode in modes:
        occasion, ideas = Occasion(play, user, skill, mode, company), list[Idea]()
        for block in mode.inspiring:
            ideas = ideas or list(block.ideas(occasion))
        if not ideas:
            continue
        for block in mode.having["shape"]:
            ideas = [shaped for idea in ideas for shaped in block.shape(occasion, idea)]
        named = {"mode": mode.id} if len(skill.modes) > 1 else {}
        effort = [{"extra_effort": True}] * mode.rolled
        for idea in ideas:
            if idea.reach == inf or _is_worth_the_walk(occasion, idea):
                options, extras = {**named, **idea.options}, [*idea.extras, *effort]
                yield structs.replace(idea, options=options, extras=extras)


def _is_worth_the_walk(occasion: Occasion, idea: Idea) -> bool:
    """They go more than a Move only for their best skill of its sort."""
    play, user, skill = occasion.play, occasion.user, occasion.skill
    far = occasion.company.nearest - idea.reach - STEP
    if idea.aim != "foe" or far <= sheet_of(user.character).basic_move:
        return True
    return any(one.id == skill.id for one in form_of(play, user.character).prowess.leading)


def _wins(feat: "Feat") -> dict[str, odds.Wins]:
    if feat.activation is None:
        return {win.subject.id: odds.certain(win.skill, win.success) for win in feat.sure_wins}
    return {
        subject.id: odds.wins(user.target, against and against.target, feat.mode.subject_must_win)
        for subject, user, against in feat.activation.contests
    }


def _together(feat: "Feat", each: list[odds.Wins]) -> float:
    """One roll of the user's meets every subject's."""
    if len(each) < 2 or feat.activation is None:
        return each[0].chance if each else 0
    by_total = zip(odds.TOTALS, *(wins.by_total for wins in each), strict=True)
    if feat.mode.aim.area:
        return sum(roll[1] * (1 - prod(1 - n for n in given)) for roll, *given in by_total)
    return sum(roll[1] * prod(given) for roll, *given in by_total)


def prospect_of(feat: "Feat") -> Prospect | None:
    if not feat.is_action:
        return None
    outlook = Outlook(feat.play, feat.actor, feat.title)
    outlook.wins, outlook.turns = _wins(feat), max(1, feat.seconds)
    for block in feat.mode.having["expect"]:
        block.expect(feat, outlook)
    if not outlook.results:
        return None
    works = _together(feat, list(outlook.wins.values()))
    if feat.activation and feat.activation.is_repeat:
        outlook.details.append("repeated attempt")
    if feat.options["extra_effort"]:
        if feat.activation is None:
            return None
        outlook.details.append("Extra Effort")
    cost = sum(feat.costs.values())
    if feat.price:
        outlook.tire(cost + feat.price, outlook.before * works)
    if cost:
        paid = outlook.before * (1 - works if feat.price else 1)
        outlook.tire(cost, paid, "" if feat.price else None)
    if feat.activation and feat.activation.repeats:
        outlook.tolls.append(Toll("", A_LATER_TRY * (1 - works)))
    if feat.skill.side == "dark":
        outlook.tolls.append(Toll("a Dark Side skill", dark=1))
    return outlook.prospect(outlook.before * works * outlook.after)
