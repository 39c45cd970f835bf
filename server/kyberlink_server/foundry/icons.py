"""Statuses as ActiveEffects. The map is made to match the rules by difference."""

from collections.abc import Iterator
from html import escape
from typing import NamedTuple

from msgspec import structs

from kyberlink_rules.core import effects
from kyberlink_rules.core.commands import Dismiss, Impose
from kyberlink_rules.core.game import Status
from kyberlink_rules.core.play import Play
from kyberlink_rules.core.records import Character, Token

from .. import faults
from ..ledger import Account
from ..replies import Json
from ..systems.values import at
from ..tables import Work
from . import lending, wounds
from .facts import ActorFact, EffectFact
from .looks import Look, look_of
from .stage import Stage


class Showing(NamedTuple):
    """How the Force shows on an actor."""

    statuses: dict[str, str | None]  # each with the game system's own id, or None for our icon
    loans: list[lending.Loan]  # the modifiers that no status of the game system's carries


def _public(play: Play, who: str) -> dict[str, int | None]:
    """A hidden effect has no icon, so nothing that is done to the icons is about it."""
    return effects.statuses(play, who, public=True)


def on_show(stage: Stage, who: str) -> tuple[frozenset[str], frozenset[str]]:
    """The statuses that an actor shows: those that we put there, and those that others did."""
    actor = stage.mirror.actors[who]
    ours = frozenset(effect.ours for effect in actor.effects if effect.ours and not effect.disabled)
    return ours, frozenset(status for _, status in _native(stage, actor))


def take_hand_edits(stage: Stage, work: Work, account: Account) -> None:
    """Deleting or disabling an effect ends it, and the game system's own statuses count too."""
    who, actor = account.id, stage.mirror.actors[account.id]
    if actor.editing:
        return
    ours, native = on_show(stage, who)
    echoes = _echoes(stage, who)
    for status in sorted(((account.shown - ours) | (account.native - echoes)) - native):
        if status in _public(stage.table.browse(), who):
            work.run(Dismiss(who, status, by_hand=True))
    # Of those icons, death's alone can also be set by hand.
    for status in sorted(native - account.native - (echoes - {*stage.system.wounds[-1:]})):
        if not (wounds.is_outranked(stage, who, status) or _stands_alone(stage, who, status)):
            work.run(Impose(who, status, by_hand=True), reported=True)
    work.note(structs.replace(account, native=native, posed=_follow_stance(stage, work, account)))


def _stands_alone(stage: Stage, who: str, status: str) -> bool:
    """One that is timed, or that a power holds, would end and take the GM's with it."""
    return any(
        not (effect.hidden or effect.ends or effect.parent or effect.tied_to or effect.sustained)
        for effect in effects.with_status(stage.table.browse(), who, status)
    )


def _follow_stance(stage: Stage, work: Work, account: Account) -> bool:
    """Taking another stance gives the status up, once the first has been seen to take."""
    stance, who = stage.system.stance, account.id
    if stance is None or stance.status not in _public(stage.table.browse(), who):
        return False
    now = at(stage.mirror.actors[who].system, stance.path)
    if not now or now == stance.value or now in stance.idle:
        return account.posed or now == stance.value
    if account.posed:
        work.run(Dismiss(who, stance.status, by_hand=True))
    return False


def _echoes(stage: Stage, who: str) -> set[str]:
    """Statuses whose icons the game system swaps a moment after each change of wound level."""
    reading = stage.mirror.readings.get(who)
    drawn = reading and reading.track and reading.track.drawn
    return set(stage.system.wounds if drawn else ())


def _is_revealed(play: Play, who: str) -> bool | None:
    """Effects reach every browser, so someone hidden gets none. None: they are on no known map."""
    character = play.draft.get(Character, who)
    if character is None:
        return False
    tokens = play.draft.owned(Token, who)
    if not character.npc or any(not token.hidden for token in tokens):
        return True
    return False if tokens else None


def _left_to_the_system(account: Account) -> set[str | None]:
    return {*account.native, account.wound.drawn if account.wound else None}


def wanted(play: Play, account: Account) -> frozenset[str]:
    revealed = _is_revealed(play, account.id)
    if revealed is False:
        return frozenset()
    statuses = frozenset(_public(play, account.id)) - _left_to_the_system(account)
    return statuses if revealed else statuses & account.shown


def showing(stage: Stage, play: Play, account: Account) -> Showing:
    who, actor = account.id, stage.mirror.actors[account.id]
    bearings = []
    if who in stage.mirror.readings:
        bearings = faults.or_none(lambda: list(play.game.bearings(play, who))) or []
    theirs = [effect for effect in actor.effects if not effect.ours]
    carried = _left_to_the_system(account)
    statuses: dict[str, str | None] = {}
    for status in sorted(wanted(play, account)):
        id = stage.system.showing(status, [b for b in bearings if b.status == status])
        # Foundry will not switch on a status that the actor has already, even disabled.
        rivals = [effect for effect in theirs if id in effect.statuses]
        usable = id in stage.facts.statuses and not rivals and status not in _echoes(stage, who)
        statuses[status] = id if usable else None
        if usable or any(not rival.disabled for rival in rivals):
            carried.add(status)
    left = (
        b for b in bearings if not (b.status and b.status in carried and stage.system.carries(b))
    )
    return Showing(statuses, lending.loans(stage, who, left))


def order(stage: Stage, work: Work, account: Account) -> Json | None:
    play, who, actor = stage.table.browse(), account.id, stage.mirror.actors[account.id]
    if actor.editing:
        return None
    due, loans = showing(stage, play, account)
    kept = {e.ours: e for e in actor.effects if e.ours and _serves(e, due)}
    remove = [effect.id for effect in actor.effects if effect.ours and effect not in kept.values()]
    # The game system swaps its own wound icons, but leaves the last one on someone who is healed.
    hurt = account.wound and account.wound.rung
    standing = _public(play, who).keys() | (_echoes(stage, who) if hurt else set())
    remove += [id for id, status in _native(stage, actor) if status not in standing]
    # Only what stays counts as shown, or our own removal would later pass for the GM's.
    work.note(structs.replace(account, shown=frozenset(kept), lending=bool(lending.on(actor))))
    looks = {status: look_of(play, who, status) for status, id in due.items() if id is None}
    add = [_effect(play.game.statuses[id], look) for id, look in looks.items() if id not in kept]
    update = [
        {"_id": kept[status].id, **look._asdict()}
        for status, look in looks.items()
        if status in kept and (kept[status].name, kept[status].img) != look
    ]
    revealed = _is_revealed(play, who)
    allowed = [n for n in loans if revealed or (revealed is None and n.label in lending.on(actor))]
    lent = lending.order(actor, allowed)
    changes = {
        "add": [*add, *lent["add"]],
        "update": [*update, *lent["update"]],
        "remove": [*remove, *lent["remove"]],
        "switch": [{"id": id, "status": s} for s, id in due.items() if id and s not in kept],
        "calls": list(_calls(stage, actor, due.keys() - kept.keys())),
    }
    return {"uuid": who, **changes} if any(changes.values()) else None


def _serves(effect: EffectFact, due: dict[str, str | None]) -> bool:
    if effect.disabled or effect.ours not in due:
        return False
    return (due[effect.ours] or f"kyberlink-{effect.ours}") in effect.statuses


def _calls(stage: Stage, actor: ActorFact, beginning: set[str]) -> Iterator[Json]:
    """It goes with the status's icon, so that a game system which ignores it is not pestered."""
    stance = stage.system.stance
    if not (stance and stance.status in beginning and stage.facts.combats):
        return
    if at(actor.system, stance.path) != stance.value:
        yield {"method": stance.method, "value": stance.value}


def _native(stage: Stage, actor: ActorFact) -> Iterator[tuple[str, str]]:
    """The game system's statuses that somebody else switched on."""
    for effect in actor.effects:
        for status in () if effect.disabled or effect.ours else effect.statuses:
            if status in stage.system.statuses:
                yield effect.id, stage.system.statuses[status]


def _effect(status: Status, look: Look) -> Json:
    # No duration: the server keeps the time. No changes: those are lent separately.
    return {
        **look._asdict(),
        "description": f"<p>{escape(status.summary)}</p>",
        "statuses": [f"kyberlink-{status.id}"],
        "flags": {"kyberlink": {"status": status.id}},
    }
