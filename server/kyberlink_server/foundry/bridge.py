"""A table's paired GM tabs. The first to join leads: it alone reports and applies."""

from collections.abc import Callable, Mapping
from functools import partial

from msgspec import structs

from kyberlink_rules.core.errors import Invalid, NotAllowed, Refusal, unknown
from kyberlink_rules.core.events import Asked, Began, Offered
from kyberlink_rules.core.reading import require_storable

from .. import replies
from ..replies import Json
from ..systems import system_of
from ..tables import LiveTable, Work
from . import actions, cards, reconcile, redoing, routes, sheet_edits
from .attention import Attention
from .facts import Hello, Mirror, Report, received
from .forecasts import Forecasts
from .gm_panel.table import unknown_units
from .interruptions import marks, window
from .interruptions.interruption import Interruption
from .npcs import turn_window
from .npcs.autopilot import Autopilot
from .overlays.board import Board
from .requests import Request, Unavailable, in_plain_words
from .stage import Stage
from .time_limit import Sleep, TimeLimit

TOKENS_SOUGHT = 20


class Bridge:
    def __init__(
        self, table: LiveTable, send: Callable[[str, str, Json], None], sleep: Sleep
    ) -> None:
        self.table, self._send = table, send
        self._tabs: list[str] = []
        self._mirror = Mirror()
        self._attention = Attention()
        self._board = Board(table)
        self._stage: Stage | None = None  # set while the rules have the mirror's map
        self._interruption = interruption = Interruption()
        self._sought: list[str] = []  # tokens that a window has asked about
        self._looked_for: frozenset[str] = frozenset()
        self._units: set[str] = set()  # unknown ones that the leader has been asked about
        self._told = 0  # the seq of the last secret that the GMs were told of
        self._time_limit = TimeLimit(table, self._in_play, sleep)
        self._pilot = pilot = Autopilot(table, lambda: self._stage, self._refresh, sleep)
        self._called: turn_window.Call | None = None
        self._forecasts = forecasts = Forecasts(self._refresh)
        self._views: Mapping[str, Callable[[Stage, Request], Json]] = {
            **routes.VIEWS,
            "npc_turn": lambda stage, request: turn_window.show(stage, request, pilot),
            "forecast": forecasts.show,
            window.VIEW: interruption.show,
        }
        self._others: Mapping[str, Callable[[Stage, Work, Request], Json]] = {
            **routes.OTHERS,
            window.ANSWER: interruption.answer,
            "play_choice": pilot.play_choice,
            "pause_npcs": pilot.pause,
            "resume_npcs": pilot.resume,
            "undo_turn": pilot.undo,
            "redo": lambda stage, work, request: redoing.press(stage, work, request, pilot),
            "start_forecast": lambda stage, _, request: forecasts.start(stage, request),
            "cancel_forecast": lambda stage, _, request: forecasts.cancel(stage, request),
        }
        table.on_change, table.before_saving = self._changed, self._follow

    @property
    def served(self) -> list[str]:
        """The name of every request that it answers."""
        return [*self._views, *routes.COMMANDS, *self._others, *routes.ATTACKS]

    def close(self) -> None:
        self._pilot.close()
        self._forecasts.close()

    def _refresh(self) -> None:
        self._tell_all("changed", {})

    def _changed(self) -> None:
        self._refresh()
        self._time_limit.review()

    def _follow(self, work: Work) -> None:
        if self._stage:
            self._pilot.follow(self._stage, work)

    def _call_the_gm(self, stage: Stage) -> None:
        before, self._called = self._called, turn_window.call(stage, self._pilot)
        if self._called and self._called != before:
            self._tell_all("turn", {})

    def _ask_about_units(self, stage: Stage) -> Json | None:
        unasked = unknown_units(stage).keys() - self._units
        self._units |= unasked
        return {"view": "gm_screen", "tab": "table"} if unasked else None

    def _in_play(self) -> bool:
        """The mirror is empty while no GM's tab is reporting."""
        world = self._mirror.world
        return world is not None and not (world.paused or self._interruption.waiting)

    async def join(self, sid: str, raw: object) -> Json:
        hello, journal = received(raw, Hello), self.table.journal.id
        if hello.journal not in ("", journal):
            return {"ok": True, "journal": journal}
        if parted := marks.parting(self.table, hello, led=bool(self._tabs)):
            own_table = await marks.branch_off(self.table, hello, parted)
            return {"ok": True, "journal": journal, "table": own_table}
        if sid not in self._tabs:
            self._tabs.append(sid)
            self._called = None
            if sid != self._tabs[0]:  # the leader's next report opens the new tab's turn window
                self._send(self._tabs[0], "changed", {})
        leader, wanted = self._tabs[0] == sid, system_of(hello.system).wanted()
        return {"ok": True, "leader": leader, "journal": journal, "wanted": wanted}

    def leave(self, sid: str) -> None:
        if sid not in self._tabs:
            return
        led = self._tabs[0] == sid
        self._tabs.remove(sid)
        if led:
            self._mirror, self._stage = Mirror(self._mirror.threats), None
            self._units = set()
            self._interruption.begin()
            self._pilot.interrupt()
            for heir in self._tabs[:1]:
                self._send(heir, "lead", {})

    async def sync(self, sid: str, raw: object) -> Json:
        report = received(raw, Report)
        async with self.table.turn_to_write() as work:
            if self._tabs[:1] != [sid]:
                raise NotAllowed("Another tab leads this table.")
            if report.fresh:
                self._mirror, self._board = Mirror(self._mirror.threats), Board(self.table)
            mirror, board, self._stage = self._mirror, self._board, None
            self._interruption.waiting = None
            mirror.take(report)
            if report.more:
                return {"ok": True}
            if mirror.world is None:
                raise Invalid("world: the first report must have it.")
            system = system_of(mirror.world.system)
            stage = Stage(self.table, mirror, mirror.world, system, self._attention)
            reconcile.open_table(stage, work)
            self._attention.begin(self.table, mirror)
            # A token that was never looked for must not pass for a deleted one.
            watch = reconcile.watch_list(stage) | marks.watch_list(stage)
            if watch - report.watched - mirror.tokens.keys() - mirror.actors.keys():
                return {"ok": True, "watch": sorted({*watch, *self._sought}), "again": True}
            asked, refusals = self._interruption.question, self._interruption.take_in(stage, work)
            if self._interruption.question != asked:
                self._refresh()
            if self._interruption.waiting:
                return {"ok": True, "watch": sorted(watch), "open": self._interruption.call()}
            orders = reconcile.orders(stage, work)
            reconcile.conclude(stage, orders, refusals)
            mirror.turns, self._stage, self._looked_for = [], stage, report.watched
        if self._stage is stage:
            self._interruption.end()
        # Stories are read back from the journal, so that no card goes out for an unsaved roll.
        async with self.table.turn_to_write() as work:
            delivery = cards.deliver(stage, work, report.carded)
            self._tell_secrets(stage, delivery)
            self._time_limit.review()
            self._call_the_gm(stage)
            return orders | {
                "ok": True,
                "mark": marks.order(stage, work, shows=any((delivery.cards, *orders.values()))),
                "tracker": self._pilot.order(),
                "overlays": board.news(stage),
                "cards": delivery.cards,
                "carded": delivery.through,
                "again": delivery.through < stage.state.seq,
                "watch": sorted({*reconcile.watch_list(stage), *self._sought}),
                "open": self._ask_about_units(stage),
                "warnings": refusals,
            }

    async def request(self, raw: object) -> Json:
        require_storable(raw)
        request = received(raw, Request)
        try:
            if request.do == "drop_file":
                request = await sheet_edits.with_file_read(request)
            async with self.table.turn_to_write() as work:
                reply = self._serve(work, request)
        except Refusal as refusal:
            reply = replies.refused(refusal)
        if not reply["ok"]:
            error = reply["error"]
            return replies.failed(error["code"], in_plain_words(error["message"]))
        # A command's own reply has every roll in it, secret or not.
        passed = ("ok", "title", "html", "data", "file", "reach")
        return {key: reply[key] for key in passed if key in reply}

    def _serve(self, work: Work, request: Request) -> Json:
        id = request.once
        if request.do in routes.COMMANDS and (first := self.table.first_reply(id)):
            return first
        if waiting := self._interruption.waiting:
            return self._serve_meanwhile(waiting, work, request)
        stage = self._stage_with(request.token)
        if request.do in self._views:
            return {"ok": True} | self._views[request.do](stage, request)
        if request.do in routes.ATTACKS:
            if news := routes.ATTACKS[request.do](stage, request):
                work.actors.update(filter(None, [news.pop("attacker", None)]))
                self._tell_all("attack", news)
            return {"ok": True}
        if request.do in self._others:
            do = partial(self._others[request.do], stage, work, request)
            reply = work.once(f"{request.do} {id}", do) if request.id else do()
            self._refresh()
            return reply
        if request.do not in routes.COMMANDS:
            raise unknown("do", request.do, self.served)
        if not request.id:
            raise Invalid('missing required field "id"')
        make = routes.COMMANDS[request.do]
        if request.do == "undo" and (warning := actions.undo_warning(stage, make(stage, request))):
            return warning
        raw = structs.asdict(request)
        return work.answer(id, raw, lambda: make(stage, request), by_player=not request.gm)

    def _serve_meanwhile(self, stage: Stage, work: Work, request: Request) -> Json:
        """Nothing is played until the GM has answered for an interruption."""
        if request.do == window.ANSWER:
            reply = self._interruption.answer(stage, work, request)
            self._refresh()
            return reply
        if request.do in (window.VIEW, "gm_screen"):
            return {"ok": True} | self._interruption.show(stage, request)
        if request.do == "card":
            return {"ok": True} | routes.card(stage, request)
        if request.do in routes.UNASKED:
            return {"ok": True}
        raise NotAllowed(window.GM_MUST_ANSWER if request.gm else window.WAIT_FOR_THE_GM)

    def _stage_with(self, token: str) -> Stage:
        stage = self._stage
        if stage and (not token or token in stage.mirror.tokens or token in self._looked_for):
            return stage
        if token and token not in self._sought:
            self._sought = [*self._sought, token][-TOKENS_SOUGHT:]
            self._refresh()
        raise Unavailable("Kyberlink has not got the map from the GM's browser yet.")

    def _tell_secrets(self, stage: Stage, delivery: cards.Delivery) -> None:
        for story in delivery.secrets:
            if story.seq > self._told and not cards.is_routine(story):
                self._told = story.seq
                urgent = any(isinstance(event, Began | Asked | Offered) for event in story.events)
                self._tell_all("secret", {"text": cards.headline(stage, story), "urgent": urgent})

    def _tell_all(self, event: str, data: Json) -> None:
        for sid in self._tabs:
            self._send(sid, event, data)
