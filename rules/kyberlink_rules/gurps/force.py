"""The supplement's general rules: Force level, upkeep and repeated attempts."""

from typing import Literal

from ..core import effects, zones
from ..core.checks import Modifier
from ..core.play import Play
from ..core.records import Character, Tally, Token, Zone
from .sheet import settings_of, sheet_of

Side = Literal["light", "dark", "neither"]

EXTRA_EFFORT = Modifier("Extra Effort", 3)
EFFORTLESS = 15  # from this skill up, a maintained effect carries no upkeep
ATTEMPTS_FORGOTTEN = 300
MOST_SUSCEPTIBILITY = 5
MOST_FORCE_LEVEL = 5
FULL_CORRUPTION = 10


def is_void(play: Play) -> bool:
    return settings_of(play).force_level == "none"


def force_level(play: Play, side: str, at: Token | None) -> Modifier:
    """The table's own level, and that of every marked place that reaches the token."""
    return play.keep((force_level, side, at), lambda: _force_level(play, side, at))


def _force_level(play: Play, side: str, at: Token | None) -> Modifier:
    settings = settings_of(play)
    sources = [
        (0 if settings.force_level == "none" else settings.force_level, settings.aspect),
        *((zones.level_at(zone, at), zone.aspect) for zone in play.draft.all(Zone) if at),
    ]
    level = sum(n for n, aspect in sources if n < 0 or {aspect, side} != {"light", "dark"})
    level = max(-MOST_FORCE_LEVEL, min(level, MOST_FORCE_LEVEL))
    return Modifier("Strong in the Force" if level > 0 else "Weak in the Force", level)


def corruption(play: Play, who: str, side: str) -> Modifier:
    penalty = play.resource(who, "dark_side_penalty") if side == "light" else 0
    return Modifier("Dark Side Penalty", -penalty)


def upkeep(play: Play, who: str) -> list[Modifier]:
    return [
        Modifier(f"Maintaining {play.game.powers[str(effect.power)].name}", -1, effect.hidden)
        for effect in effects.sustained_by(play, who)
        if int(effect.data["skill"])
        + force_level(play, str(effect.data["side"]), play.figure_of(effect).token).value
        < EFFORTLESS
    ]


def resistance_levels(subject: Character) -> tuple[int, int]:
    """Force Resistance and Force Susceptibility."""
    sheet = sheet_of(subject)
    susceptibility = min(sheet.trait("force_susceptibility"), MOST_SUSCEPTIBILITY)
    return sheet.trait("force_resistance"), susceptibility


def feat_id(who: str, skill: str, subject: Character) -> str:
    """Like objects are one subject, whatever their numbers; two people never are."""
    if subject.kind != "object":
        return f"attempt {skill} {who} {subject.id}"
    name = subject.name.casefold().rstrip("0123456789 #()")
    return f"attempt {skill} {who} {name} {sheet_of(subject).weight_kg:g}"


def repeats(play: Play, feat: str, contested: bool) -> tuple[int, bool]:
    """The penalty for trying this feat now, and whether it costs FP."""
    tally = play.tally(feat)
    if tally is None:
        return 0, False
    if tally.settled and not contested:
        return tally.count, False
    return tally.count + 1, True


def note_attempt(play: Play, feat: str, *, contested: bool, success: bool) -> None:
    tally = play.tally(feat)
    if tally is None and success and not contested:
        return
    settled = not contested and (success or bool(tally and tally.settled))
    until = play.clock.now + ATTEMPTS_FORGOTTEN
    play.draft.put(Tally(feat, repeats(play, feat, contested)[0], until, settled))


def note_loss(play: Play, feat: str) -> None:
    """Restarting an effect that slipped away is a repeated attempt."""
    play.draft.put(Tally(feat, play.tallied(feat), play.clock.now + ATTEMPTS_FORGOTTEN))
