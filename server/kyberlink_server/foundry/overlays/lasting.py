"""What stays on a token: its statuses, who holds it, and what it sustains."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from kyberlink_rules.core import effects
from kyberlink_rules.core.game import Status, Upkeep
from kyberlink_rules.core.records import Character, Effect, Token

from ... import faults
from ..looks import STEPS_DRAWN, Look, look_of, step_of
from .endings import Ending, ending_of
from .viewers import Viewer


class Credit(NamedTuple):
    name: str  # empty for the subject's own doing
    power: str
    token: str = ""  # which the viewer must see to be told this


class Entry(NamedTuple):
    status: Status
    look: Look
    ending: Ending
    credits: tuple[Credit, ...]
    hidden: bool
    progress: str  # "2/5"


class Hold(NamedTuple):
    user: str  # a token
    hidden: bool


class Sustained(NamedTuple):
    title: str
    upkeep: Upkeep
    hidden: bool


@dataclass(frozen=True)
class Overlay:
    token: str
    name: str
    entries: tuple[Entry, ...]
    holds: tuple[Hold, ...]
    sustained: tuple[Sustained, ...]
    aloft: bool
    done: float | None  # the share of its concentration
    iconless: bool  # Foundry shows none of its statuses, since its effects would give it away


def overlays(viewer: Viewer, subjects: Iterable[str]) -> dict[str, Overlay]:
    """By token."""
    found = {}
    for who in subjects:
        known = list(filter(viewer.knows, viewer.play.effects_on(who)))
        for token in viewer.tokens(who) if known else ():
            overlay = _overlay(viewer, token, known)
            if overlay.entries or overlay.holds or overlay.sustained:
                found[token.id] = overlay
    return found


def _overlay(viewer: Viewer, token: Token, known: Sequence[Effect]) -> Overlay:
    play = viewer.play
    alike: dict[tuple[str, bool], list[Effect]] = {}
    for effect in known:
        if status := play.status_of(effect):
            alike.setdefault((status, effect.hidden), []).append(effect)
    here = [effect for effect in known if effect.token in (None, token.id)]
    character = play.character(token.character)
    return Overlay(
        token.id,
        character.name,
        tuple(_entry(viewer, token, status, group) for (status, _), group in alike.items()),
        tuple(dict.fromkeys(_holds(viewer, token, here))),
        tuple(_sustained(viewer, known)),
        aloft=any(play.game.conditions[effect.condition].aloft for effect in here),
        done=_done(viewer, known),
        iconless=token.hidden and character.npc,
    )


def _entry(viewer: Viewer, token: Token, status: str, group: Sequence[Effect]) -> Entry:
    play, who, first = viewer.play, token.character, group[0]
    credits = dict.fromkeys(filter(None, (_credit(viewer, token, effect) for effect in group)))
    counted = first.progress if viewer.knows_numbers(who) else None
    return Entry(
        play.game.statuses[status],
        look_of(play, who, status, gm=viewer.gm),
        ending_of(viewer, group),
        tuple(credits),
        first.hidden,
        f"{counted[0]}/{counted[1]}" if counted else "",
    )


def _credit(viewer: Viewer, token: Token, effect: Effect) -> Credit | None:
    play, cause = viewer.play, effect.cause
    user = play.draft.get(Character, effect.source or (cause.who if cause else ""))
    power = play.game.powers.get(effect.power or "")
    if user is None or not viewer.knows_hold(effect):
        return None
    if user.id == token.character:
        return Credit("", power.name) if power else None
    means = power.name if power else cause.title if cause else ""
    if viewer.was_told_of(effect):
        return Credit(user.name, means)
    holder = _user_at(viewer, token, effect)
    return Credit(user.name, means, holder.id) if holder else None


def _user_at(viewer: Viewer, token: Token, effect: Effect) -> Token | None:
    """The token of whoever holds it, on the same scene."""
    parent = viewer.play.draft.get(Effect, effect.parent or "")
    tokens = viewer.tokens(effect.source or "", token.scene)
    return max(tokens, key=lambda one: bool(parent and parent.token == one.id), default=None)


def _holds(viewer: Viewer, token: Token, here: Sequence[Effect]) -> Iterator[Hold]:
    for effect in here:
        held = effect.parent or viewer.play.game.conditions[effect.condition].aloft
        by_another = held and effect.source != effect.subject and viewer.knows_hold(effect)
        if by_another and (user := _user_at(viewer, token, effect)):
            yield Hold(user.id, effect.hidden)


def _sustained(viewer: Viewer, known: Sequence[Effect]) -> Iterator[Sustained]:
    play, game = viewer.play, viewer.play.game
    for effect in known:
        upkeep = game.conditions[effect.condition].upkeep
        if upkeep and _is_evident(viewer, effect):
            power = game.powers.get(effect.power or "")
            cost = Upkeep("")
            if viewer.knows_numbers(effect.subject):
                cost = faults.or_none(partial(upkeep, play, effect)) or cost
            yield Sustained(f"{game.sustaining} {power.name}" if power else "", cost, effect.hidden)


def _is_evident(viewer: Viewer, sustaining: Effect) -> bool:
    """An NPC's upkeep would tell the players that there is someone whom they cannot see."""
    play = viewer.play
    if viewer.gm or not play.character(sustaining.subject).npc:
        return True
    holds = effects.children(play, sustaining)
    return any(not h.hidden and play.status_of(h) and viewer.tokens(h.subject) for h in holds)


def _done(viewer: Viewer, known: Sequence[Effect]) -> float | None:
    for effect in known:
        if effect.progress:
            done, needed = effect.progress
            if viewer.knows_numbers(effect.subject):
                return round(min(1, done / max(1, needed)), 2)
            return step_of(done, needed) / STEPS_DRAWN  # no more than its icon tells
    return None
