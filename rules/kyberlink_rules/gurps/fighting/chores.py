"""Getting up, picking a weapon up, and letting go of what does no more good."""

from collections.abc import Iterator

from ...core import effects
from ...core.commands import Dismiss, Release
from ...core.play import Figure, Play
from ...core.prospects import FOR_GOOD, Chore, Mend, Prospect, Result, Sway
from ...core.records import Effect
from ..ailments import is_lame
from ..conditions import can_act, kind_of
from ..electronics import covers
from .mettle import DOWN, LOW_POSTURES, armed_share, change, company_of, form_of, relief

TIDY = 0.002  # toughness a head: enough that it is done when there is nothing better to do
ON_FOOT = 0.5  # the menace that walking adds, for someone who must reach their foes


def chores_of(play: Play, user: Figure) -> Iterator[Chore]:
    if play.effects_on(user.id) and can_act(play, user.id):
        yield from _recoveries(play, user)
        yield from _releases(play, user)


def _tidiness(play: Play, user: Figure) -> Mend:
    return Mend(user.id, TIDY * (1 + len(company_of(play, user).friends)))


def _recoveries(play: Play, user: Figure) -> Iterator[Chore]:
    who, form = user.id, form_of(play, user.character)
    actor, tidy = user.token.id if user.token else who, _tidiness(play, user)
    if play.has(who, "disarmed") and any(one.held for one in form.prowess.offences):
        regained = armed_share(play, user)
        prospect = Prospect("Pick up the weapon", 1, [Sway(who, 1, FOR_GOOD, regained), tidy])
        yield Chore(Dismiss(actor, "disarmed"), prospect, "Takes the turn to arm again.")
    lame = is_lame(play, who)
    for posture in () if lame or form.is_pinned else LOW_POSTURES:
        if low := effects.with_status(play, who, posture):
            menace, toughness = relief(form, low)
            menace += ON_FOOT * form.prowess.leading[0].is_close
            risen: list[Result] = [Sway(who, 1, FOR_GOOD, menace, toughness), tidy]
            reason = "Takes the turn to get up, to defend and move as usual."
            yield Chore(Dismiss(actor, posture), Prospect("Stand up", 1, risen), reason)


def _is_idle(play: Play, user: Figure, hold: Effect) -> str:
    """Why a hold does no more good in this fight, if it does not."""
    subject, company = play.figure_of(hold), company_of(play, user)
    if "blackout" in hold.data:
        inside = (one for one in play.figures_around(user) if one.token and covers(hold, one.token))
        foes = any(not one.character.is_ally_of(user.character) for one in inside)
        return "" if foes or not company.foes else "No foe is inside it any more."
    if subject.id == user.id or subject.character.kind == "object":
        return ""
    if play.has(subject.id, *DOWN):
        return f"{subject.name} is out of the fight."
    if kind_of(play, hold).saps and subject in company.friends:
        return f"{subject.name} is on this side now."
    return ""


def _releases(play: Play, user: Figure) -> Iterator[Chore]:
    who, form = user.id, form_of(play, user.character)
    for maintained in effects.sustained_by(play, who):
        holds, power = effects.children(play, maintained), play.game.power(str(maintained.power))
        reasons = [_is_idle(play, user, hold) or _is_moot(play, user, hold) for hold in holds]
        if not (reasons and all(reasons)):
            continue
        eased = change(form, form._replace(upkeep=min(0, form.upkeep + 1)))
        results: list[Result] = [Sway(who, 1, FOR_GOOD, *eased), _tidiness(play, user)]
        target = None if holds[0].subject == who else holds[0].subject
        release = Release(user.token.id if user.token else who, power.id, target)
        prospect = Prospect(f"Release {power.name}", 1, results, turns=0)
        yield Chore(release, prospect, reasons[0])


def _is_moot(play: Play, user: Figure, hold: Effect) -> str:
    """A boon that does nothing in a fight, while its upkeep hinders one. A disguise stays."""
    kind, form = kind_of(play, hold), form_of(play, user.character)
    inert = hold.subject == user.id and not (kind.on_end or kind.lingers or kind.on_move)
    wanted = "masks_by" in hold.data or not (form.upkeep and company_of(play, user).foes)
    if inert and not wanted and not any(relief(form, [hold])):
        return "Its upkeep hinders every skill, and it is no help in a fight."
    return ""
