"""Events in words. The terminal and the chat cards both tell them from here."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from msgspec import structs

from kyberlink_rules.core import events as heard
from kyberlink_rules.core.events import Event
from kyberlink_rules.core.game import Game
from kyberlink_rules.core.names import listed, signed
from kyberlink_rules.core.rolling.checks import Check, PoolCheck, Tone

from . import faults

TIME_UNITS = (("d", 86_400), ("h", 3600), ("min", 60), ("s", 1))
_SINGULARS = {"dice": "die", "ies": "y", "s": ""}


@dataclass(frozen=True)
class Line:
    event: Event
    text: str
    tone: Tone = "plain"

    @property
    def kind(self) -> str:
        return type(self.event).__name__.lower()

    @property
    def secret(self) -> bool:
        return self.event.audience != "all"


def narrate(events: Iterable[Event], names: Mapping[str, str], game: Game) -> list[Line]:
    return [line for event in _totalled(events) if (line := _told(event, names, game))]


def _told(event: Event, names: Mapping[str, str], game: Game) -> Line | None:
    """A card that could not be written would hold up every card after it."""
    try:
        return _line(event, names, game)
    except Exception as fault:
        faults.report(fault)
        return Line(event, "Kyberlink hit a fault of its own in telling this part.")


def _totalled(events: Iterable[Event]) -> list[Event]:
    """A minute under Force Grip is one loss, and not sixty lines."""
    told: list[Event] = []
    running: set[heard.Started] = set()
    for event in events:
        if isinstance(event, heard.Ended):
            running = {e for e in running if (e.who, e.status) != (event.who, event.status)}
        elif isinstance(event, heard.Started) and not event.seconds:
            if event in running:
                continue
            running.add(event)
        match told[-1] if told else None, event:
            case heard.Changed() as before, heard.Changed(by=by) if (
                structs.replace(before, by=by) == event and before.by * by > 0
            ):
                told[-1] = structs.replace(before, by=before.by + by)
            case _:
                told.append(event)
    return told


def minus(number: float) -> str:
    return f"{number:,.10g}".replace("-", "−")


def capitalised(text: str) -> str:
    """Leaves the rest as it is, since "HP" is no "Hp"."""
    return text[:1].upper() + text[1:]


def amount(number: int, plural: str) -> str:
    ending = next((end for end in _SINGULARS if number == 1 and plural.endswith(end)), "")
    return f"{number} {plural.removesuffix(ending)}{_SINGULARS.get(ending, '')}"


def percent(chance: float) -> str:
    """Never rounds a mere likelihood to a certainty."""
    if 0 < chance < 0.01:
        return "under 1%"
    return "over 99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def duration(seconds: int) -> str:
    parts = []
    for unit, length in TIME_UNITS:
        count, seconds = divmod(seconds, length)
        if count:
            parts.append(f"{count:,} {unit}")
    return " ".join(parts) or "0 s"


def described(check: Check | PoolCheck) -> str:
    if isinstance(check, Check):
        return f"{check.label}, needing {check.target}"
    pool = f" ({check.pool})" if check.pool else ""
    return (
        check.label
        + pool
        + (f", needing {minus(check.difficulty.target)}" if check.difficulty else "")
    )


def working(check: Check | PoolCheck) -> str:
    """How the check's dice and its target came about."""
    if isinstance(check, PoolCheck):
        shares = [f"{share.label}: {share.dice}" for share in check.shares]
        against = working(check.difficulty) if check.difficulty else ""
        parts = ("; ".join(shares) if len(shares) > 1 else "", against and f"difficulty: {against}")
        return "; ".join(filter(None, parts))
    terms = [f"{modifier.label} {signed(modifier.value)}" for modifier in check.modifiers]
    return ", ".join([f"base {check.base}"] * bool(check.base) + terms) if terms else ""


def _line(event: Event, names: Mapping[str, str], game: Game) -> Line | None:
    match event:
        case heard.Began(actor=actor, title=title, targets=targets):
            on = f" on {listed(names[target] for target in targets)}" if targets else ""
            return Line(event, f"{names[actor]} uses {title}{on}.")
        case heard.Rolled():
            check = event.pooled or event.check
            roll = described(check) if check else f"{event.label} ({event.pool})"
            verdict = f", {event.verdict}" if event.verdict else ""
            text = f"{names[event.actor]} rolls {roll}: {event.reading or event.total}{verdict}."
            return Line(event, text, event.tone)
        case heard.Note(text=text, values=values, tone=tone):
            return Line(event, text.format(*(names[who] for who in event.about), **values), tone)
        case heard.Changed(who=who, resource=resource, by=by, cause=cause):
            verb = game.verbs.get(resource, ("gains", "loses"))[by < 0]
            change = f"{verb} {amount(abs(by), game.resources[resource])}"
            return Line(event, f"{names[who]} {change}{f' ({cause})' if cause else ''}.")
        case heard.Started(who=who, status=status, seconds=seconds):
            lasting = f" for {duration(seconds)}" if seconds else ""
            return Line(event, f"{names[who]} {game.statuses[status].begins}{lasting}.")
        case heard.Ended(who=who, status=status):
            return Line(event, f"{names[who]} {game.statuses[status].ends}.")
        case heard.Passed(seconds=seconds):
            return Line(event, f"Time passes: {duration(seconds)}.")
        case heard.Asked(query=query):
            return Line(event, query.prompt)
        case heard.Offered(text=text):
            return Line(event, text)
        case heard.Undone(label=label):
            return Line(event, f"The GM takes back {label}.")
        case heard.Redone(label=label):
            return Line(event, f"The GM puts back {label}.")
    return None
