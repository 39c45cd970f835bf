"""How much one sender may ask for. Past that, the answer is "busy", and it is given at once."""

from asyncio import Lock, sleep
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import NamedTuple

from kyberlink_rules.core.errors import Invalid, Refusal

from .replies import Json


class Busy(Refusal):
    """Nothing was done or noted, so the same id may be sent again."""

    code = "busy"


class Quota(NamedTuple):
    rate: int  # messages a second
    burst: int  # messages, after a pause
    pending: int  # messages that await their replies
    pending_size: int  # their characters


KEY_HOLDER = Quota(rate=5000, burst=10_000, pending=1000, pending_size=50_000_000)
PLAYER = Quota(rate=50, burst=200, pending=100, pending_size=2_000_000)
MAX_PLAYER_REQUEST = 200_000  # characters
PLAYERS_SHARE = 0.25  # of the server's time, for each
MOST_PLAYERS = 200  # who are told apart on one connection. Any others count as one
_LEEWAY = 2  # seconds of that share which they may use ahead
_DEAREST = 2  # for one request, whose time includes whatever others did while it waited


class Sender:
    def __init__(self, quota: Quota) -> None:
        self._quota = quota
        self._credit, self._credited = float(quota.burst), monotonic()
        self._pending = self._pending_size = 0

    async def serve(self, size: int, work: Callable[[], Awaitable[Json]]) -> Json:
        with self._admitting(size):
            return await work()

    @contextmanager
    def _admitting(self, size: int) -> Iterator[None]:
        quota, now = self._quota, monotonic()
        self._credit = min(quota.burst, self._credit + (now - self._credited) * quota.rate)
        self._credited = now
        if self._pending >= quota.pending or self._pending_size + size > quota.pending_size:
            raise Busy("Too many requests are waiting, so this one was not taken. Send it again.")
        if self._credit < 1:
            raise Busy("Requests are coming too fast, so this one was not taken. Send it again.")
        self._credit -= 1
        self._pending, self._pending_size = self._pending + 1, self._pending_size + size
        try:
            yield
        finally:
            self._pending, self._pending_size = self._pending - 1, self._pending_size - size


class Player(Sender):
    """Their requests come over the GM's connection, and must leave room for everyone else's."""

    def __init__(self) -> None:
        super().__init__(PLAYER)
        self._turn = Lock()  # so that only one is ever ahead of the GM at the table
        self._paid_up = 0.0  # when their share will have covered the work that they have had

    async def serve(self, size: int, work: Callable[[], Awaitable[Json]]) -> Json:
        if size > MAX_PLAYER_REQUEST:
            raise Invalid(f"A player's request may have {MAX_PLAYER_REQUEST:,} characters.")
        with self._admitting(size):
            async with self._turn:
                # While they wait, the rest of a flood is read and refused, and the GM's is reached.
                if (early := self._paid_up - monotonic() - _LEEWAY) > 0:
                    await sleep(early)
                begun = monotonic()
                try:
                    return await work()
                finally:
                    price = min((monotonic() - begun) / PLAYERS_SHARE, _DEAREST)
                    self._paid_up = max(self._paid_up, begun) + price


class Senders:
    """Those who share one connection."""

    def __init__(self) -> None:
        self._own = Sender(KEY_HOLDER)
        self._players: dict[str, Player] = {}

    def of(self, event: object, sent: object) -> Sender:
        player = sent.get("player") if event == "request" and isinstance(sent, dict) else None
        if not isinstance(player, str):
            return self._own
        if player not in self._players and len(self._players) >= MOST_PLAYERS:
            player = ""
        if player not in self._players:
            self._players[player] = Player()
        return self._players[player]
