"""The supplement's general rules: Force level, upkeep and repeated attempts."""

from collections.abc import Sequence
from typing import Literal

from ..core import effects
from ..core.places import voids, zones
from ..core.play import Play
from ..core.records import Character, Effect, Tally, Token
from ..core.rolling.checks import Modifier
from .sheet import settings_of, sheet_of

Side = Literal["light", "dark", "neither"]

EXTRA_EFFORT = Modifier("Extra Effort", 3)
EFFORTLESS = 15  # from this skill up, a maintained effect carries no upkeep
ATTEMPTS_FORGOTTEN = 300
MOST_SUSCEPTIBILITY = 5
FULL_CORRUPTION = 10


def is_void(play: Play, at: Token | None) -> bool:
    return settings_of(play).force_level == "none" or voids.holds(play, at)


def force_level(play: Play, side: str, at: Token | None) -> zones.Level:
    """The table's own level, and that of every zone that the token is in."""
    return play.keep((force_level, side, at), lambda: _force_level(play, side, at))


def _force_level(play: Play, side: str, at: Token | None) -> zones.Level:
    settings = settings_of(play)
    everywhere = 0 if settings.force_level == "none" else settings.force_level
    return zones.level(play, at, side, (everywhere, settings.aspect))


def corruption(play: Play, who: str, side: str) -> Modifier:
    penalty = play.resource(who, "dark_side_penalty") if side == "light" else 0
    return Modifier("Dark Side Penalty", -penalty)


def _strain(play: Play, maintained: Effect) -> tuple[int, int]:
    """What maintaining it costs, and what it would cost with no secret zone."""
    data = maintained.data
    level = force_level(play, str(data["side"]), play.figure_of(maintained).token)
    short = EFFORTLESS - int(data["skill"])
    return int(level.value < short), int(level.known < short)


def is_effortless(play: Play, maintained: Effect) -> bool:
    """As far as the players know."""
    return not _strain(play, maintained)[1]


def upkeep(play: Play, who: str) -> Sequence[Modifier]:
    return play.keep_about(who, upkeep, lambda: _upkeep(play, who))


def _upkeep(play: Play, who: str) -> list[Modifier]:
    found = []
    for effect in effects.sustained_by(play, who):
        if effect.hidden and play.for_players:
            continue
        real, known = _strain(play, effect)
        name = play.game.powers[str(effect.power)].name
        if known:
            found.append(Modifier(f"Maintaining {name}", -1, effect.hidden))
        if real != known:
            found.append(Modifier(f"Maintaining {name} in a secret zone", known - real, True))
    return found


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
