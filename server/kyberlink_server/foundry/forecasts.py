"""A table's forecast. It works on a snapshot, in other processes, so play goes on meanwhile."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import SystemRandom
from threading import Event, Thread

from msgspec import structs

from kyberlink_rules.core.errors import NotAllowed
from kyberlink_rules.core.records import Character, Token
from kyberlink_rules.tactics.fight import Encounter, encounter_of
from kyberlink_rules.tactics.forecast import Forecast

from .. import forecasting
from ..forecasting.absentees import sideless, without_the_shut_away
from ..forecasting.findings import LIMITS, Findings, findings
from ..replies import Json
from ..tables import log, reply_for
from . import forms
from .npcs import conduct, tracker
from .pages import render
from .requests import Request
from .stage import Stage

MOST_AT_ONCE = 2  # on the whole server
RUNS_OFFERED = (50, forecasting.USUAL_RUNS, 1000, 5000)
MAX_SEED = 40  # characters


@dataclass(eq=False)
class Job:
    """Only the event loop writes it, but for `stop` and `absent`."""

    request: str
    seq: int  # the table's, at the snapshot
    runs: int
    seed: str
    subject: str
    absent: Sequence[str]
    stop: Event = field(default_factory=Event)
    found: Findings | None = None
    problem: str = ""

    @property
    def running(self) -> bool:
        return not self.stop.is_set()


_jobs: set[Job] = set()  # every table's, while their threads last


class Forecasts:
    def __init__(self, notify: Callable[[], None]) -> None:
        self._notify = notify
        self._job: Job | None = None

    def show(self, stage: Stage, request: Request) -> Json:
        request.require_gm()
        runs = request.text("runs") or str(self._job.runs if self._job else forecasting.USUAL_RUNS)
        html = render(
            "forecast",
            job=self._job,
            stale=self._job is not None and self._job.seq != stage.state.seq,
            runs=forms.Control("runs", "Fights", runs, {str(n): f"{n:,}" for n in RUNS_OFFERED}),
            seed=forms.Control("seed", "Seed", "", placeholder="any"),
            limits=LIMITS,
        )
        return {"title": "Kyberlink: forecast", "html": html}

    def start(self, stage: Stage, request: Request) -> Json:
        request.require_gm()
        if self._job and request.id and request.id == self._job.request:
            return {"ok": True}
        if self._job and self._job.running:
            raise NotAllowed("A forecast is running already. Wait for it, or cancel it.")
        if sum(job.running for job in list(_jobs)) >= MOST_AT_ONCE:
            raise NotAllowed("Other tables' forecasts are running. Try again in a moment.")
        typed = request.text("runs") or str(forecasting.USUAL_RUNS)
        runs = int(forms.number(typed, "Fights", 1, forecasting.MAX_RUNS, whole=True))
        seed = request.text("seed") or str(SystemRandom().randrange(1_000_000))
        if len(seed) > MAX_SEED:
            raise NotAllowed(f"A seed has at most {MAX_SEED} characters.")
        encounter, subject, absent = _snapshot(stage, request.scene)
        job = self._job = Job(request.id, stage.state.seq, runs, seed, subject, absent)
        _jobs.add(job)
        loop = asyncio.get_running_loop()
        Thread(target=self._work, args=(job, encounter, loop), daemon=True).start()
        return {"ok": True}

    def cancel(self, stage: Stage, request: Request) -> Json:
        request.require_gm()
        self.close()
        return {"ok": True}

    def close(self) -> None:
        if self._job:
            self._job.stop.set()

    def _work(self, job: Job, encounter: Encounter, loop: asyncio.AbstractEventLoop) -> None:
        """On a thread of its own, which does little but wait for the workers and count."""

        def post(found: Findings | None, problem: str = "", *, last: bool = True) -> None:
            try:
                loop.call_soon_threadsafe(self._hear, job, found, problem, last)
            except RuntimeError:  # the server has shut down
                job.stop.set()

        def progress(so_far: Forecast) -> None:
            post(findings(encounter, so_far), last=False)

        try:
            encounter, shut_away = without_the_shut_away(encounter)
            job.absent = [*job.absent, *shut_away]
            forecast = forecasting.run(
                encounter, job.runs, job.seed, gently=True, stop=job.stop, progress=progress
            )
            post(findings(encounter, forecast) if forecast.runs else None)
        except forecasting.Fault as fault:
            log.error("%s\n%s", fault, fault.details)
            post(None, f"{fault} Kyberlink's own window has the details.")
        except Exception as error:
            post(None, reply_for(error)["error"]["message"])
        finally:
            _jobs.discard(job)

    def _hear(self, job: Job, found: Findings | None, problem: str, last: bool) -> None:
        job.found, job.problem = found, problem
        if last:
            job.stop.set()
        self._notify()


def _snapshot(stage: Stage, scene: str) -> tuple[Encounter, str, list[str]]:
    """The encounter, what to call it, and who is left out of it and why."""
    state, mirror = stage.state, stage.mirror
    subject, tokens, ordered = _subject(stage, scene)
    known = [token for token in tokens if state.get(Token, token)]
    if not known:
        raise NotAllowed("A forecast needs tokens. Put two sides on the map.")
    encounter = encounter_of(state, stage.table.game, order=known)
    try:
        forecasting.require_a_fight(encounter)
    except NotAllowed as refusal:
        if len(encounter.sides) > forecasting.MAX_FIGHTERS:
            raise
        raise NotAllowed(f"{refusal} A token's disposition is its side.") from None
    for one in state.all(Character):
        if conduct.is_npc(stage, one.id):
            changed = structs.replace(one, temperament=conduct.temperament_of(stage, one.id))
            encounter.state.apply({(Character, one.id): changed})
    unread = {mirror.tokens[id].name for id in tokens if id in mirror.tokens and id not in known}
    absent = [f"{name} (neutral)" for name in sideless(state, encounter, known)]
    absent += [f"{name} (unreadable sheet)" for name in sorted(unread)]
    return encounter if ordered else encounter._replace(order=[]), subject, absent


def _subject(stage: Stage, scene: str) -> tuple[str, list[str], bool]:
    """What to call it, its tokens, and whether they are in their order of turns."""
    here = {uuid for uuid, token in stage.mirror.tokens.items() if token.scene == scene}
    order, viewed = tracker.fighters(stage), stage.mirror.scenes.get(scene)
    if viewed and here.isdisjoint(order):
        return f"Everyone on “{viewed.name}”", sorted(here), False
    # Until a combat has begun, its order may be only the alphabet's.
    return "The combat", order, tracker.moment(stage) is not None
