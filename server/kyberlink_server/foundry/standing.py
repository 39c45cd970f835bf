"""How a character stands, as far as the viewer may know it."""

from collections.abc import Iterator
from dataclasses import dataclass

from kyberlink_rules.core import effects
from kyberlink_rules.core.game import Status
from kyberlink_rules.core.play import Play
from kyberlink_rules.core.records import Character, Effect, Resources

from .looks import Look, look_of


@dataclass(frozen=True)
class Chip:
    status: Status
    look: Look
    seconds: int | None  # left
    secret: bool


def chips(play: Play, who: str, *, gm: bool) -> Iterator[Chip]:
    public = effects.statuses(play, who, public=True)
    for id, left in (effects.statuses(play, who) if gm else public).items():
        look = look_of(play, who, id, gm=gm)
        behind = (effect for effect in effects.with_status(play, who, id) if not effect.hidden)
        known = gm or all(is_length_public(play, effect) for effect in behind)
        yield Chip(play.game.statuses[id], look, left if known else None, id not in public)


def is_length_public(play: Play, effect: Effect) -> bool:
    """A set time is often a contest's margin, and so would give an NPC's roll away."""
    if effect.ends is None or effect.ends.after is not None:
        return True
    involved = filter(None, (effect.subject, effect.source))
    return all(
        play.draft.get(Character, who) and not play.has_secret_numbers(who) for who in involved
    )


def sustained(play: Play, who: str, *, gm: bool) -> list[Effect]:
    return [effect for effect in effects.sustained_by(play, who) if gm or not effect.hidden]


def maintained(play: Play, who: str, *, gm: bool) -> dict[str, bool]:
    """Each power that is kept up, and whether that is a secret."""
    public = {effect.power for effect in sustained(play, who, gm=False)}
    return {str(effect.power): effect.power not in public for effect in sustained(play, who, gm=gm)}


def counts(play: Play, who: str) -> Iterator[tuple[str, int, int | None]]:
    """Each count that is worth showing: its label, its value, and its limit."""
    limits = play.game.limits(play.character(who))
    for id, value in play.draft.need(Resources, who).values.items():
        if value or id in limits:
            yield play.game.resources[id], value, limits.get(id)
    for id, value in play.commons.items():
        yield play.game.commons[id], value, None
