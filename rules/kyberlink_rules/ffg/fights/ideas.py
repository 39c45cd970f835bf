"""The uses of a mode that are worth weighing in a fight, as its blocks describe them."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from ...core.fighting import by_sheet
from ...core.play import Figure, Play
from ...core.prospects import Idea
from ...core.records import Character
from .. import force
from ..conditions import HELPLESS, Effort, hindrance
from ..ranges import band_between
from ..use import Block, Form, Means, Mode, Options

LIKELY_POINTS = 0.56  # for each die: a little under the average, since falling short buys nothing
A_BAND_FARTHER = 0.85
MOST_SKETCHES = 512

Ease = Callable[[Play, Form, Figure], float]


class Sketch(NamedTuple):
    """What the sheet and the free dice alone settle of an idea."""

    idea: Idea
    form: Form
    effort: Effort
    eases: Sequence[Ease]


@by_sheet
def _sketchbook(character: Character) -> dict[Hashable, list[Sketch]]:
    return {}


def ideas_of(play: Play, user: Figure, power: str, mode: Mode, given: Options) -> Iterator[Idea]:
    """`power` is the one whose upgrades count, and `given` the options that choose the mode."""
    character = user.character
    dice = force.available(play, character) if power else 0
    if not mode.bears or mode.reacts or mode.points > 2 * dice:
        return
    occasions: Sequence[Options] = [given]
    for block in mode.blocks_with("occasions"):
        found = block.occasions(play, user, Form(character, power, given))
        occasions = [{**options, **more} for options in occasions for more in found]
    book = _sketchbook(character)
    for options in occasions:
        key = power, id(mode), dice, *options.items()
        if key not in book:
            if len(book) >= MOST_SKETCHES:
                book.clear()
            book[key] = list(_sketches(Form(character, power, options), mode, dice))
        for idea, form, effort, eases in book[key]:
            if not hindrance(play, user.id, effort):
                yield idea._replace(ease=partial(_ease, play, user, form, eases))


def _sketches(form: Form, mode: Mode, dice: int) -> Iterator[Sketch]:
    aim, blocks = mode.aim, mode.blocks
    hostile = mode.hostile or any(block.hostile for block in blocks)
    at = "nobody" if not aim.takes_targets else "foe" if hostile else "friend"
    eases = [block.ease for block in mode.blocks_with("ease")]
    whole = Means(dice, int(dice * LIKELY_POINTS) - mode.points, dice - mode.points)
    for reach, price in aim.reaches(form, whole):
        means = whole.less(price)
        usual, others, extras = _hints(blocks, form, means)
        for other, effort in [({}, mode.effort), *others]:
            options = {**form.options, **usual, **other}
            idea = Idea(options, at, reach, aim.most(form, means), extras)  # type: ignore[arg-type]
            yield Sketch(idea, form._replace(options=options), effort or mode.effort, eases)


def _hints(
    blocks: Sequence[Block], form: Form, means: Means
) -> tuple[Options, list[tuple[Options, Effort | None]], list[Options]]:
    usual: Options = {}
    others, extras = list[tuple[Options, Effort | None]](), list[Options]()
    for block in blocks:
        hints = block.hints(form, means)
        usual, means = {**usual, **hints.usual}, means.less(hints.points)
        others += [(options, hints.effort) for options in hints.others]
        extras += hints.extras
    return usual, others, extras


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
