"""The uses of a mode that are worth weighing in a fight, as its blocks describe them."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Literal, NamedTuple

from msgspec import structs

from ...core.places import space
from ...core.play import Figure, Play
from ...core.prospects import Idea, Options
from ...core.records import Value
from .. import force
from ..conditions import HELPLESS, Effort, hindrance
from ..notebook import noted
from ..ranges import band_between
from ..use import NO_HINTS, Block, Ease, Form, Hints, Means, Mode, Variant, has_say
from . import swaying

LIKELY_POINTS = 0.56  # for each die: a little under the average, since falling short buys nothing
A_BAND_FARTHER = 0.85


class Sketch(NamedTuple):
    """What the sheet and the free dice alone settle of an idea."""

    idea: Idea
    form: Form
    effort: Effort
    eases: Sequence[Ease]
    instead: float | None  # a cheaper reach, which serves if a maneuver brings a foe within it


def ideas_of(play: Play, user: Figure, power: str, mode: Mode, given: Options) -> Iterator[Idea]:
    """`power` is the one whose upgrades count, and `given` the options that choose the mode."""
    if not mode.bears or mode.reacts:
        return
    character = user.character
    dice = force.available(play, character) if power else 0
    occasions: Sequence[Options] = [given] if mode.points <= 2 * dice else []
    for block in mode.occasional if occasions else ():
        found = block.occasions(play, user, Form(character, power, given))
        occasions = [{**options, **more} for options in occasions for more in found]
    for options in occasions:
        key = "sketches", play.game, power, mode.id, dice, *options.items()
        sketch = partial(_sketches, Form(character, power, options), mode, dice)
        for idea, form, effort, eases, instead in noted(character, key, sketch):
            ease = partial(_ease, play, user, form, eases)
            if not (hindrance(play, user.id, effort) or any(map(ease, _near(play, user, instead)))):
                yield structs.replace(idea, ease=ease)


def _near(play: Play, user: Figure, reach: float | None) -> Iterator[Figure]:
    """The foes whom a maneuver in a straight line would bring within that reach."""
    if reach is None or not (here := user.token):
        return
    stride = swaying.stride_of(play, user.id)
    for other in swaying.opponents(play, user):
        far = space.gap(here, there) - reach if (there := other.token) else math.inf
        if there and (far <= 0 or (far <= stride and not play.is_barred(here, there))):
            yield other


def _sketches(form: Form, mode: Mode, dice: int) -> list[Sketch]:
    aim, blocks, sketches = mode.aim, mode.blocks, []
    at: Literal["nobody", "foe", "friend"] = "nobody"
    if aim.takes_targets:
        at = "foe" if mode.hostile or any(block.hostile for block in blocks) else "friend"
    eases = [block.ease for block in blocks if has_say(type(block), "ease")]
    whole = Means(dice, int(dice * LIKELY_POINTS) - mode.points, dice - mode.points)
    instead = None
    for reach, price in aim.reaches(form, whole):
        means = whole.less(price)
        usual, _, extras, others = _hints(blocks, form, means)
        most = aim.most(form, means)
        for other in (Variant({}), *others):
            if usual.keys() & other.options.keys():
                continue
            chosen = form._replace(options={**form.options, **usual, **other.options})
            within, effort = min(reach, other.reach), other.effort or mode.effort
            idea = Idea(chosen.options, at, within, most, extras, merciful=other.merciful)
            guesses = [aim.ease, other.ease] if other.ease else eases
            sketches.append(Sketch(idea, chosen, effort, guesses, instead))
        instead = reach if at == "foe" else None
    return sketches


def _hints(blocks: Sequence[Block], form: Form, means: Means) -> Hints:
    usual, extras, others = dict[str, Value](), list[Options](), list[Variant]()
    for block in blocks:
        if (hints := block.hints(form, means)) is not NO_HINTS:
            usual |= hints.usual
            means = means.less(hints.points)
            others += hints.others
            extras += hints.extras
    return Hints(usual, 0, extras, others)


def _ease(play: Play, user: Figure, form: Form, eases: Sequence[Ease], target: Figure) -> float:
    ease = play.keep(("nearness", user.id, target.id), lambda: _nearness(user, target))
    for guess in eases:
        if not (ease := ease * guess(play, form, target)):
            break
    return ease


def _nearness(user: Figure, target: Figure) -> float:
    here, there = user.token, target.token
    return A_BAND_FARTHER ** band_between(here, there) if here and there else 1


def is_up(play: Play, figure: Figure) -> bool:
    return not play.has(figure.id, *HELPLESS)
