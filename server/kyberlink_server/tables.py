"""A live table: commands run in order, and are on the disk before anyone hears of them."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from random import Random

import msgspec
from msgspec import structs

from kyberlink_rules import GAMES
from kyberlink_rules.core import commands, engine, roster
from kyberlink_rules.core.engine import Outcome
from kyberlink_rules.core.errors import Invalid, NotAllowed, Refusal
from kyberlink_rules.core.events import Redone, Undone
from kyberlink_rules.core.game import Game
from kyberlink_rules.core.house.rulebook import game_at
from kyberlink_rules.core.play import Play
from kyberlink_rules.core.reading import Id, read, require_storable
from kyberlink_rules.core.records import Deed, Record
from kyberlink_rules.core.state import Changes, State
from kyberlink_rules.core.trials import trial

from . import faults, replies, stories
from .importers.format import Contents
from .journal import Batch, Journal, JournalDamaged, JournalFailed, is_damage
from .ledger import LedgerRecord
from .loading import records_of
from .replies import Json
from .upgrading import orphans, upgraded

READS_REMEMBERED = 64
# Refusing one of these for a power's fault would stop the table, or leave no way to end the power.
UNAVOIDABLE = (
    *(commands.Turn, commands.Wait, commands.Rest, commands.EndCombat, commands.Reach),
    *(commands.Release, commands.Dismiss, commands.EndEffect, roster.Enrol, roster.Survey),
)

log = logging.getLogger("kyberlink")


class LiveTable:
    def __init__(self, name: str, journal: Journal, rng: Random) -> None:
        self.name, self.journal, self.rng = name, journal, rng
        self.on_change: Callable[[], None] = lambda: None
        self.before_saving: Callable[[Work], None] = lambda work: None
        self.dropped: dict[str, Contents] = {}  # a file to choose from, by whom it is meant for
        self.refused_file = ""  # why the last file of house rules was not loaded
        self._lock = asyncio.Lock()
        self._reads: dict[str, Json] = {}
        self._orphans: Changes = {}
        self._load()

    @property
    def game(self) -> Game:
        if self.state.ruleset is None:
            raise NotAllowed('This table is empty. Send "setup" first.')
        return self.game_named(self.state.ruleset)

    @property
    def at_work(self) -> bool:
        return self._lock.locked()

    def game_named(self, ruleset: str) -> Game:
        """With this table's house rules for it, whether or not it is the one in play."""
        return game_at(self.state, GAMES[ruleset])

    def browse(self) -> Play:
        return trial(self.state, self.game)

    def stories(
        self, first: int, last: int, limit: int = 1, *, newest: bool = False
    ) -> list[stories.Story]:
        rows = self.journal.stories(self.name, first, last, limit, newest=newest)
        return [stories.decode(body, undone=bool(undone)) for _, body, undone in rows]

    def first_reply(self, id: str) -> Json | None:
        stored = self.journal.reply_to(self.name, id)
        return msgspec.json.decode(stored, type=Json) if stored else self._reads.get(id)

    def remember_read(self, id: str, reply: Json) -> None:
        """A look can be huge and costs no dice, so only the latest few are kept, in memory."""
        self._reads[id] = reply
        if len(self._reads) > READS_REMEMBERED:
            del self._reads[next(iter(self._reads))]

    async def command(self, raw: object) -> Json:
        async with self.turn_to_write() as work:
            return work.answer(id_of(raw), raw, lambda: replies.read_command(raw))

    @asynccontextmanager
    async def turn_to_write(self) -> AsyncIterator["Work"]:
        """All that is done inside reaches the disk together, or not at all."""
        async with self._lock:
            if not self._loaded:
                self._load()
            work, seq = Work(self), self.state.seq
            work.write(self._orphans)
            try:
                yield work
                self.before_saving(work)
                if work.batch.records or work.batch.replies or work.batch.head:
                    await self.journal.commit(work.batch)
                self._orphans = {}
            except Exception:
                if work.batch.records or work.batch.head:
                    self._load()
                raise
            if self.state.seq != seq:
                self.on_change()

    def _load(self) -> None:
        self._loaded = False  # if this fails, nothing may be built on what is in memory
        stored = self.journal.load(self.name)
        try:
            records = records_of(stored)
        except msgspec.DecodeError as error:
            raise JournalDamaged(str(error)) from None
        self.state, self.ledger = State(), State()
        self.state.ruleset, self.state.seq = stored.ruleset, stored.seq
        for record in records:
            if isinstance(record, LedgerRecord):
                self.ledger.apply({(type(record), record.id): record})
            else:
                self.state.apply({(type(record), record.id): upgraded(record, self.game)})
        self._orphans = orphans(self.state)  # they leave the disk with the next change
        self.state.apply(self._orphans)
        self._loaded = True


class Work:
    """One holder's turn at a table."""

    def __init__(self, table: LiveTable) -> None:
        self.table = table
        self.batch = Batch(table.name)
        self.actors: set[str] = set()  # those whose actions somebody has declared

    def answer(
        self,
        id: str,
        raw: object,
        make: Callable[[], commands.Command],
        *,
        by_player: bool = False,
        final: bool = True,
    ) -> Json:
        """Run a command once. Its id gets the same reply ever after, even a `final` refusal."""
        if first := self.table.first_reply(id):
            return first
        sent = _storable(raw)
        try:
            command = make()
            outcome = self.run(command, by_player=by_player)
            reply = replies.accepted(self.table.state, command, outcome)
            if isinstance(command, commands.READING):
                self.table.remember_read(id, reply)
                return reply
            if isinstance(command, commands.Use):
                self.actors.add(command.actor)
        except Refusal as refusal:
            reply = replies.refused(refusal)
            if not final or isinstance(refusal, faults.Fault):
                return reply
        self.batch.replies.append((id, sent, msgspec.json.encode(reply)))
        return reply

    def once(self, id: str, do: Callable[[], Json]) -> Json:
        """For what is no single command. A second try would be refused for the first's success."""
        if first := self.table.first_reply(id):
            return first
        reply = do()
        if self.batch.replies:  # it was one after all, and has an id of its own
            return reply
        if self.batch.records:
            self.batch.replies.append((id, b"null", msgspec.json.encode(reply)))
        else:  # such as a pause, which must work on a full disk
            self.table.remember_read(id, reply)
        return reply

    def run(
        self, command: commands.Command, *, reported: bool = False, by_player: bool = False
    ) -> Outcome:
        """A reported command describes what everyone has seen, so its first event is no news."""
        state = self.table.state
        outcome = self._resolve(command, by_player, reported or isinstance(command, UNAVOIDABLE))
        if not outcome.alters(state):
            return outcome
        self.write(outcome.changes)
        outcome.apply_to(state)
        self.batch.head = (outcome.game.id, state.seq)
        events = list(outcome.events)
        if reported and events:
            echo, *news = events
            events = [structs.replace(echo, audience="gm", cover=None), *news] if news else []
        made = (new for new in outcome.changes.values() if isinstance(new, Deed))
        deeds = sorted((d for d in made if d.seq == state.seq), key=lambda deed: deed.id)
        # An action that tells nothing, such as a walk, still has its place in the history.
        if events or any(deed.action for deed in deeds):
            label = deeds[-1].label if deeds else ""
            story = stories.encode(state.seq, events, outcome.names, outcome.game.id, label)
            self.batch.stories.append((state.seq, story))
        turned = (event for event in events if isinstance(event, Undone | Redone))
        self.batch.undone |= {event.seq: isinstance(event, Undone) for event in turned}
        return outcome

    def _resolve(self, command: commands.Command, by_player: bool, unavoidable: bool) -> Outcome:
        """Going step by step is slow, so it is only a second try. Nobody saw the first's dice."""
        resolve = partial(engine.resolve, self.table.state, command, self.table.rng, GAMES)
        try:
            with faults.as_refusal():
                return resolve(by_player=by_player)
        except faults.Fault:
            if not unavoidable:
                raise
        with faults.as_refusal():
            return resolve(by_player=by_player, on_fault=faults.report)

    def note(self, record: LedgerRecord) -> None:
        if record != self.table.ledger.get(type(record), record.id):
            self._revise_ledger({(type(record), record.id): record})

    def forget(self, kind: type[Record], id: str) -> None:
        self._revise_ledger({(kind, id): None})

    def _revise_ledger(self, changes: Changes) -> None:
        self.write(changes)
        self.table.ledger.apply(changes)

    def write(self, changes: Changes) -> None:
        for (kind, id), record in changes.items():
            self.batch.records[kind.__name__, id] = msgspec.json.encode(record) if record else None


def id_of(raw: object) -> str:
    if not isinstance(raw, dict):
        raise Invalid('A command is an object with "do" and "id" fields.')
    if "id" not in raw:
        raise Invalid('missing required field "id"')
    return read(raw["id"], Id, "id")


def _storable(raw: object) -> bytes:
    try:
        return msgspec.json.encode(raw)
    except (UnicodeError, RecursionError):
        require_storable(raw)  # refuses it by its field's name
        raise


def reply_for(error: Exception) -> Json:
    """Every request gets an answer, whatever went wrong."""
    if isinstance(error, Refusal):
        return replies.refused(error)
    if isinstance(error, JournalFailed):
        log.error("The journal could not be written: %s", error)
        message = f"Kyberlink could not save this, so it did not happen: {error}."
        return replies.failed("not_saved", message)
    if is_damage(error):
        message = "Kyberlink's journal is damaged. Start Kyberlink again to go back to a backup."
        log.error("%s (%s)", message, error)
        return replies.failed("not_saved", message)
    log.error("A request failed.", exc_info=error)
    return replies.refused(faults.Fault())
