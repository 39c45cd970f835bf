"""How someone stands in a fight, and what a condition does to that."""

import math
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple, cast

from ...core.fighting import are_foes
from ...core.places import space, zones
from ...core.play import Figure, Play
from ...core.prospects import FOR_GOOD, Mettle
from ...core.records import Character, Effect
from .. import force
from ..ailments import is_lame
from ..checks import ground_move
from ..concentration import STEP
from ..conditions import DEAD, GONE, STUNNED_STATUS, GurpsCondition, conditions_on, liege_of
from ..injury import CERTAIN_DEATH
from ..sheet import max_fp, max_hp, sheet_of
from .odds import succeeds
from .prowess import SOLDIER, Form, Offence
from .suffering import ROUNDS_AHEAD, body_of

if TYPE_CHECKING:
    from ..game import Gurps

DOWN = frozenset(("unconscious", "coma", "heart_attack", "mortally_wounded", *GONE))
PRESSING = 10  # metres
LOW_POSTURES = ("prone", "crawling", "sitting", "kneeling")


def stops(effect: Effect, kind: GurpsCondition) -> bool:
    return kind.stops_actions or (kind.pacifies and bool(effect.data.get("peace", True)))


def form_of(play: Play, who: Character) -> Form:
    """What passes within a turn or two is left out: it says little of the rest of the fight."""

    def work() -> Form:
        marks = [
            (effect, kind)
            for effect, kind in conditions_on(play, who.id)
            if kind.status and not (kind.on_turn or kind.stops_actions)
        ]
        reeling = 3 * play.resource(who.id, "hp") < max_hp(who)
        tired = who.is_living and 3 * play.resource(who.id, "fp") < max_fp(who)
        prowess = cast("Gurps", play.game).prowess(who)
        # It would tell the skills of someone whose sheet is only guessed at.
        upkeep = sum(one.value for one in force.upkeep(play, who.id)) if sheet_of(who).skills else 0
        at = play.figure(who.id, "").token if zones.any_marked(play) else None
        return Form(who, prowess, marks, upkeep, reeling + tired, force.is_void(play, at))

    return play.keep_about(who.id, Form, work)


class Change(NamedTuple):
    """Each as a share of what there was."""

    menace: float = 0
    toughness: float = 0


def change(before: Form, after: Form) -> Change:
    was, now = before.rating, after.rating
    return Change(now.menace / was.menace - 1, now.guard / was.guard - 1)


def onset(form: Form, effect: Effect, kind: GurpsCondition) -> Change:
    worse = change(form, Form(form.who, form.prowess, [*form.marks, (effect, kind)], *form[3:]))
    return Change(-1, worse.toughness) if stops(effect, kind) else worse


def relief(form: Form, ended: Sequence[Effect]) -> Change:
    return change(form, form._replace(marks=[mark for mark in form.marks if mark[0] not in ended]))


def armed_share(play: Play, who: Figure) -> float:
    """Of their menace, that which they would drop."""
    form = form_of(play, who.character)
    return 1 - form.menace(lambda one: not one.held) / form.rating.menace


def best_of(play: Play, who: Figure) -> Offence:
    """Their best attack, in an ordinary fight."""
    return form_of(play, who.character).prowess.leading[0]


def rounds_left(play: Play, effect: Effect) -> float:
    """A stun with no time of its own lasts until an HT roll."""
    if effect.ends:
        return max(1, effect.ends.at - play.clock.now) + ("recovery" in effect.data)
    if play.status_of(effect) == STUNNED_STATUS.id or "recovery" in effect.data:
        return to_recover(sheet_of(play.character(effect.subject)).ht)
    return FOR_GOOD


def to_recover(ht: int) -> float:
    return min(8, 1 / succeeds(ht, True))


def _paces(play: Play, form: Form) -> tuple[float, float]:
    """A step, and a full Move."""
    who, move = form.who, ground_move(play, form.who)
    if form.marks:
        if form.is_pinned or play.has(who.id, "grappled"):
            return 0, 0
        if play.has(who.id, *LOW_POSTURES) or is_lame(play, who.id):
            return 0, min(move, max(STEP, move / 3))
    step = max(STEP, math.ceil(move / 10)) if move else 0
    return step, max(step, move)


def is_past_hope(play: Play, who: Character) -> bool:
    """HP that the GM has typed bring no status with them, but this far down death needs no roll."""
    hp = play.resource(who.id, "hp")
    return hp < 0 and hp <= -CERTAIN_DEATH * max_hp(who)


def mettle_of(play: Play, figure: Figure) -> Mettle:
    who = figure.character
    form, body, found = form_of(play, who), body_of(play, who), conditions_on(play, who.id)
    vigour = max(0, min(1, play.resource(who.id, "hp") / body.most))
    rating = form.rating
    menace, holds = rating.menace, [mark for mark in found if stops(*mark)]
    statuses = [play.status_of(effect) or "" for effect, _ in holds]
    if is_past_hope(play, who):
        return Mettle(menace, 0, 0, 0, 0, holder=DEAD.id, dead=True)
    if fate := next((status for status in reversed(statuses) if status in DOWN), ""):
        dead = any(status in GONE for status in statuses)
        return Mettle(menace, 0, vigour, 0, 0, holder=fate, dead=dead)
    # Whoever may collapse on any turn has only so many of the next few.
    menace *= sum(body.stays_up ** (n + 1) for n in range(ROUNDS_AHEAD)) / ROUNDS_AHEAD or 0.01
    times = [rounds_left(play, effect) for effect, _ in holds]
    held = max(times, default=0)
    return Mettle(
        menace,
        max(0.001, rating.guard * body.health / SOLDIER.health),
        vigour,
        *_paces(play, form),
        reach=rating.reach,
        held=held,
        holder=statuses[times.index(held)] if holds else "",
        fragile=bool(holds) and all(kind.fragile or kind.ends_when_hurt for _, kind in holds),
        master=next((effect.source for effect, kind in found if kind.enthralls), None),
    )


class Company(NamedTuple):
    """Those around someone who can still fight."""

    foes: list[Figure]
    friends: list[Figure]
    nearest: float  # foe, in metres


def is_out(play: Play, who: Character) -> bool:
    def work() -> bool:
        holds = (effect for effect, kind in conditions_on(play, who.id) if stops(effect, kind))
        return is_past_hope(play, who) or any(rounds_left(play, hold) > 10 for hold in holds)

    return play.keep_about(who.id, (is_out, play.clock.now), work)


def company_of(play: Play, user: Figure) -> Company:
    def work() -> Company:
        liege, foes, friends = liege_of(play, user.character), list[Figure](), list[Figure]()
        for other in play.figures_around(user):
            if other.character.kind != "object" and not is_out(play, other.character):
                theirs = liege_of(play, other.character)
                if liege.is_ally_of(theirs):
                    friends.append(other)
                elif are_foes(liege, theirs):
                    foes.append(other)
        return Company(foes, friends, min((metres_to(user, foe) for foe in foes), default=math.inf))

    return play.keep((Company, user.id), work)


def foes_share(play: Play, user: Figure, test: Callable[[Offence], bool]) -> float:
    """Of their menace, that of those whose best attack passes the test."""
    forms = [form_of(play, foe.character) for foe in company_of(play, user).foes]
    passing = sum(form.rating.menace for form in forms if test(form.prowess.leading[0]))
    return passing and passing / sum(form.rating.menace for form in forms)


def presses(user: Figure, foe: Figure) -> bool:
    """Near enough that one turn of theirs is worth one of the user's."""
    return metres_to(user, foe) <= PRESSING


def metres_to(one: Figure, other: Figure) -> float:
    return space.distance(one.token, other.token) if one.token and other.token else 0


def need_of_healing(play: Play, foes_left: bool, patient: Figure) -> float:
    """Healing wakes nobody, so those who are down must wait until no foe is left."""
    lost = 1 - play.resource(patient.id, "hp") / max_hp(patient.character)
    return 0 if foes_left and is_out(play, patient.character) else max(0, lost)
