"""What one command told the table, as the journal keeps it."""

import time
from collections.abc import Mapping, Sequence

import msgspec
from msgspec import Struct, structs

from kyberlink_rules.core import events as heard
from kyberlink_rules.core.events import Event, heard_by_players

AnyEvent = (
    heard.Began
    | heard.Rolled
    | heard.Note
    | heard.Ruled
    | heard.Changed
    | heard.Started
    | heard.Ended
    | heard.Passed
    | heard.Asked
    | heard.Answered
    | heard.Offered
    | heard.Undone
    | heard.Redone
)


class Story(Struct, frozen=True):
    seq: int
    events: list[AnyEvent]  # all of them, for the GM
    public: list[AnyEvent]
    names: dict[str, str]
    undone: bool = False
    ruleset: str | None = None  # in whose words it is told; None for the table's own
    label: str = ""  # what its deed is called, for the GM alone
    at: int = 0  # seconds since 1970, in the real world

    def abridged(self) -> list[Event]:
        """The events of which the players heard something, but not all."""
        theirs: dict[object, list[Event]] = {}
        for event in self.public:
            theirs.setdefault(_gist(event), []).append(event)
        theirs.pop(None, None)
        return [event for event in self.events if event not in theirs.get(_gist(event), [event])]


def _gist(event: Event) -> object:
    """What an event shares with the players' shorter telling of it."""
    match event:
        case heard.Began():
            return event.actor, event.title
        case heard.Rolled():
            return event.actor, event.label, event.total, event.reading
        case heard.Started():
            return "started", event.who, event.status
    return None


def encode(
    seq: int, events: Sequence[Event], names: Mapping[str, str], ruleset: str, label: str = ""
) -> bytes:
    def plain(told: Sequence[Event]) -> list[Event]:
        return [structs.replace(event, cover=None) if event.cover else event for event in told]

    public = plain(heard_by_players(events))
    told = {"seq": seq, "events": plain(events), "public": public, "names": names}
    return msgspec.json.encode(told | {"ruleset": ruleset, "label": label, "at": int(time.time())})


def decode(body: bytes, *, undone: bool) -> Story:
    return structs.replace(msgspec.json.decode(body, type=Story), undone=undone)
