"""How the Force bears on rolls that are made outside Kyberlink. Every amount is in pips.

A bearing is `on` an attribute, a skill, or one of the ids below.
"""

from collections.abc import Iterator

from ..core import effects
from ..core.game import Bearing
from ..core.play import Play
from ..core.records import Effect
from . import rolls, rounds
from .codes import Code
from .conditions import D6Condition, Task, game_of, is_gone
from .sheet import sheet_of
from .skills import ATTRIBUTES, FORCE_SKILLS, title_of
from .wounds import STUNNED

ROLLS = "rolls"  # of every skill and attribute, but not damage or resisting it
FIGHTING = "fighting"  # attacks and defences
DOUBLING = "doubling"
INJURIES = "injuries"  # they take no dice
STUNS = "stuns"  # those that the sheet does not count yet
FORESEEN = "foreseen"  # attacks on the character
WORDS = "words"  # no figure would say it truly


def bearings(play: Play, who: str) -> Iterator[Bearing]:
    if is_gone(play, who):
        return
    kinds = game_of(play).conditions
    marks = [(e, kinds[e.condition]) for e in play.effects_on(who) if not e.hidden]
    yield from _upkeep(play, who)
    yield from _injuries(play, who, marks)
    for n, kind in enumerate(kind for _, kind in marks if kind.doubles):
        words = "skill and attribute dice are doubled" + " again" * bool(n)
        yield Bearing(kind.name, WORDS if n else DOUBLING, 0, f"{words}, and it is paid for")
    for effect, kind in marks:
        for name in (*ATTRIBUTES, *FORCE_SKILLS) if kind.alters else ():
            if kind.alters and (change := kind.alters(effect, (name,))):
                reach = title_of(name) + " and its skills" * (name in ATTRIBUTES)
                words = f"{told(play, who, change, 'a change')} to {reach}"
                yield Bearing(_cause(play, effect), name, change.in_pips, words)
        yield from kind.bears(play, effect) if kind.bears else ()


def _cause(play: Play, effect: Effect) -> str:
    game = game_of(play)
    return (
        game.powers[effect.power].name if effect.power else game.conditions[effect.condition].name
    )


def told(play: Play, who: str, code: Code, secret: str) -> str:
    """A figure, unless it is an NPC's."""
    return secret if play.has_secret_numbers(who) else code.signed()


def open_code(play: Play, who: str, skill: str) -> Code:
    """A skill's dice in this round, before penalties, and without what is hidden."""
    return rolls.total_of(one for one in rolls.ability(play, who, Task(skill)) if not one.secret)


def _upkeep(play: Play, who: str) -> Iterator[Bearing]:
    """A power raised in this round is one of the actions that its player declares."""
    game, now = game_of(play), rounds.name(play)
    kept = (e for e in effects.sustained_by(play, who) if e.data.get("round") != now)
    held = sum(game.upkeep(play, effect.power) for effect in kept if not effect.hidden)
    lost = Code(min(0, game.free_actions(play, who) - 1 - held))
    if lost:
        words = f"{lost.signed()} to skill and attribute rolls"
        yield Bearing("Powers kept up", ROLLS, lost.in_pips, words)


def _injuries(play: Play, who: str, marks: list[tuple[Effect, D6Condition]]) -> Iterator[Bearing]:
    counted = sheet_of(play.character(who)).stun_dice
    stuns = sum(kind is STUNNED for _, kind in marks)
    numbing = next((e for e, kind in marks if kind.numbs and kind.numbs(play, e)), None)
    steeled = next((e for e, kind in marks if kind.shrugs_stuns), None)
    if numbing:
        dice = sum(kind.penalty for _, kind in marks) + max(0, counted - stuns)
        if dice:
            words = "stuns and wounds take no dice"
            yield Bearing(_cause(play, numbing), INJURIES, Code(dice).in_pips, words)
    elif stuns > counted:
        words = f"{Code(-stuns).signed()} in all to skill and attribute rolls"
        yield Bearing("Stuns", STUNS, Code(counted - stuns).in_pips, words)
    elif steeled and counted > stuns:
        words = "stuns take no dice"
        yield Bearing(_cause(play, steeled), STUNS, Code(counted - stuns).in_pips, words)
