"""One legal use of a power. Its preview, its odds and its roll all read the same pool and stake."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from ..core import effects, flashes
from ..core.attempt import Attempt
from ..core.errors import NotAllowed
from ..core.game import Plan, Preview
from ..core.names import listed
from ..core.play import Figure
from ..core.prospects import Prospect
from ..core.records import Due, Effect, Value
from . import checks, destiny, force, harm, pips, places, terms, word
from .conditions import HELPLESS, FfgCondition, Task, conditions_on, require_able, score
from .dice import Symbols, counted
from .fights.reckoning import prospect_of
from .fights.tolls import affordable_pips, spare_strain
from .pips import Pips, Purse, Stake
from .previews import headline_of, preview_of
from .sheet import settings_of, sheet_of, type_of
from .skills import Characteristic, title_of
from .use import ANY_PIPS, NO_DUES, Dues, Fuel, Mode, Price, Result


class Feat(Plan):
    def __init__(self, attempt: Attempt, mode: Mode, power: str, title: str) -> None:
        """`power` is the one whose upgrades count."""
        self.attempt, self.mode, self.power, self.title = attempt, mode, power, title
        self.play, self.actor, self.options = attempt.play, attempt.actor, attempt.options
        self.sheet = sheet_of(self.actor.character)
        self.overreaches = False  # the GM has allowed more than its upgrades buy
        self.secret = bool(self.options.get("secret"))
        self.blocks = [part for block in mode.blocks for part in block.parts(self)]
        self.effort = next(filter(None, (b.effort(self) for b in self.blocks)), mode.effort)
        require_able(self.play, self.actor, self.effort)
        if attempt.targets and not mode.aim.takes_targets:
            raise NotAllowed(f"{title} takes no target.")
        self.named = tuple(mode.aim.named(self))
        hearing = self.play.hearing  # which is not for someone who only reacts to the action
        self.hearing = hearing if hearing and hearing.actor == self.actor.id else None
        self.forced = self.hearing.succeeds if self.hearing else None
        self.subjects = tuple(f for f in self.named if self.forced or mode.aim.affects(self, f))
        for block in self.blocks:
            block.require(self)
        bought = (price for block in self.blocks for price in block.prices(self))
        self.prices = [price for price in (Price("basic", mode.points), *bought) if price.points]
        self.points = sum(price.points for price in self.prices)
        owed = [dues for block in self.blocks if any(dues := block.dues(self))]
        self.dues = Dues(*map(sum, zip(*owed, strict=True))) if owed else NO_DUES
        self._require_means()
        self.task = self._task()
        self.fuel = next((f for b in self.blocks if (f := b.fuel(self)) is not None), None)
        self.purse = Purse.of(self.play, self.actor.character, self.dues.flips)
        self.stake = self._stake()
        self.pool = self._pool()
        self._hold: Effect | None = None

    def owned(self, upgrade: str) -> int:
        return self.sheet.owned(self.power, upgrade)

    def require_owned(self, upgrade: str, what: str) -> None:
        if not self.owned(upgrade):
            self.play.forbid(f"{self.actor.name} lacks the upgrade for that: {what}.")

    def score(self, characteristic: Characteristic) -> int:
        return score(self.play, self.actor.character, characteristic)

    def ranks(self, skill: str) -> int:
        return checks.ranks(self.play, self.actor.character, skill)

    def name_of(self, figure: Figure) -> str:
        """Players may see the user's question, so it never names someone concealed."""
        secret = self.play.concealed(figure.id) and not self.play.has_secret_numbers(self.actor.id)
        return "someone unseen" if secret else figure.name

    @property
    def names(self) -> str:
        return listed(map(self.name_of, self.named))

    def bought_with(self, result: Result | None) -> str:
        """What it does, in words. Before the roll, there is no result to settle its riders."""
        blocks = [part for block in self.blocks for part in block.given(self, result)]
        return listed(filter(None, (block.describe(self) for block in blocks)))

    def _require_means(self) -> None:
        play, character = self.play, self.actor.character
        if self.points or self.dues.dice:
            force.require_dice(play, character, max(1, self.dues.dice))
        if destiny.left_to(play, character) < self.dues.flips:
            self.play.forbid(f"Too few {destiny.sides(character)[0]} Destiny Points are left.")
        if self.dues.strain and not harm.can_spend_strain(character):
            self.play.forbid("Minions cannot choose to suffer strain.")

    def _task(self) -> Task | None:
        task = next(filter(None, (block.task(self) for block in self.blocks)), None)
        foes = [figure for figure in self.named if self._resists(figure)] if self.points else []
        if not foes or (task and not task.optional):
            return task
        if task and task.target:
            return task._replace(optional=False)
        return checks.opposed(self.attempt, "discipline", foes, "discipline")

    def _resists(self, figure: Figure) -> bool:
        """Under the house rule. To a player, any NPC might be a nemesis."""
        character = figure.character
        if not settings_of(self.play).oppose_powers or character.kind == "object":
            return False
        willing = not self.mode.hostile and self.actor.character.is_ally_of(character)
        important = type_of(character) in ("pc", "nemesis") or not self.attempt.knows(figure.id)
        aware = figure.id != self.actor.id and not self.play.has(figure.id, *HELPLESS)
        return important and aware and not willing

    def _stake(self) -> Stake:
        least = ANY_PIPS
        for block in self.blocks:
            if any(colour := block.colour(self, self.points)):
                least = Pips(*map(max, least, colour))
        needed = self.task is not None and not self.task.optional
        return Stake(self.sheet.dark_side, self.points, least, needed, *(self.fuel or Fuel()))

    def _pool(self) -> terms.Pool | None:
        parts: list[terms.Term] = []
        if self.task:
            parts += checks.terms_of(self.attempt, self.task)
            parts += [term for block in self.blocks for term in block.terms(self)]
        if self.points or self.fuel is not None:
            parts += force.force_terms(self.play, self.actor.character)
            parts += places.terms_at(self.play, self.actor)
        label = title_of(self.task.skill) if self.task else "Force power check"
        if self.hearing and parts:
            parts += word.terms_said(self.hearing, label, skilled=self.task is not None)
        return terms.assemble(self.actor.id, label, parts) if parts else None

    @property
    def _reaches_nobody(self) -> bool:
        return bool(self.named and not self.subjects)

    def chance(self, most: int, stake: Stake | None = None) -> Fraction:
        if self.pool is None or self._reaches_nobody:
            return Fraction(not self._reaches_nobody)
        automatic = self.pool.automatic.net_success
        return pips.chance(stake or self.stake, self.pool.dice, automatic, most)

    def preview(self) -> Preview:
        return preview_of(self)

    @property
    def headline(self) -> str:
        return headline_of(self)

    def prospect(self) -> Prospect | None:
        return prospect_of(self)

    def carry_out(self) -> bool:
        with self.play.covertly(self.secret):
            others = tuple(figure.id for figure in self.named if figure.id != self.actor.id)
            self.play.announce(self.actor.id, self.title, others)
            for block in self.blocks:
                block.attempted(self)
            for _ in range(self.dues.flips):
                destiny.flip(self.play, self.actor.character)
            rolled = self._roll()
            return self.conclude(rolled, self._spend(rolled), declined=self.forced is False)

    def _roll(self) -> Symbols:
        if self.pool is None:
            return Symbols()
        reached = checks.influences(self.attempt, self.task) if self.task else []
        decisive = self.stake.must_succeed or bool(self.task and self.points)
        settled = not (self.stake.buys or self.stake.sway)
        if self.hearing and (decree := self.hearing.decree(self.actor.id, self.pool.label)):
            self.hearing.proclaim(self.actor.id, self.pool.label)
            rolled = word.decreed(decree, self.stake)
        else:
            rolled = terms.roll(self.play, self.pool, judged=decisive and settled)
        checks.use_up(self.play, reached)
        return rolled

    def _successes(self, rolled: Symbols) -> int:
        return rolled.net_success + self.stake.swayed((rolled.light, rolled.dark))

    def _spend(self, rolled: Symbols) -> Pips | None:
        spent = self.stake.spend((rolled.light, rolled.dark), self._successes(rolled))
        if spent is None or self._reaches_nobody or self.forced is False:
            return None
        number = self.stake.opposite(spent)
        if not number or self.forced:
            return spent
        buys = self.bought_with(Result(self._successes(rolled), spent=spent))
        needs = f"It takes {counted(sum(spent), 'Force point')} to {buys}."
        coloured = [
            f"At least {n} must be {c}." for c, n in self.stake.least._asdict().items() if n
        ]
        notes = [*self.purse.showing(rolled), needs, *coloured]
        stakes: dict[str, Value] = {"successes": self._successes(rolled), **spent._asdict()}
        stakes |= {"shields": self.named[0].id} if self.mode.reacts else {}
        stakes["fells"] = number > affordable_pips(self, spare_strain(self))
        agreed = number <= self.purse.limit and self.purse.agrees(number, buys, notes, stakes)
        return spent if agreed else None

    def conclude(self, rolled: Symbols, spent: Pips | None, *, declined: bool = False) -> bool:
        """Pay, and bring about the effect if any pips were enough for it."""
        play, who, shown = self.play, self.actor.id, Pips(rolled.light, rolled.dark)
        watching = [(e, k.on_action) for e, k in conditions_on(play, who) if k.on_action]
        strain = play.resource(who, "strain") + play.resource(who, "wounds")
        result = Result(self._successes(rolled), rolled.net_advantage, rolled.triumph, shown)
        result.spent = spent or Pips()
        result.spare = self.stake.split(shown)[0] - self.stake.split(result.spent)[0]
        harm.strain(play, who, self.dues.strain, self.title, reckons=False)
        self.purse.pay(self.stake.opposite(result.spent))
        if spent and self.points:
            points, secret = counted(self.points, "Force point"), play.has_secret_numbers(who)
            play.note("{0} spends {points}.", who, points=points, tone="good", secret=secret)
        paid = strain != play.resource(who, "strain") + play.resource(who, "wounds")
        for block in self.blocks:
            block.improve(self, result, spent is not None)
        if spent is None:
            self._fall_short(result, declined)
        elif self.mode.flash:
            flashes.show(play, self.actor, self.mode.flash)
        for block in self.blocks:
            (block.failed if spent is None else block.apply)(self, result)
        for figure in self.named:
            if figure not in self.subjects:
                play.note("{0} is immune to that.", figure.id, secret=True)
        force.check_tethers(play)  # it may have moved someone
        if paid:
            harm.reckon(play, who)
        if watching and self.effort == "action":
            effects.act(play, *watching[0])
        return spent is not None

    def _fall_short(self, result: Result, declined: bool) -> None:
        if self.points:
            failed = self.stake.must_succeed and result.successes < 1
            failed = failed or declined or self._reaches_nobody
            text = "{0}'s {title} has no effect" + ("." if failed else ": too few Force points.")
        else:
            text = "{0} misses." if self.task and self.task.attack else "{0} fails."
        self.play.note(text, self.actor.id, title=self.title, tone="bad")

    def begin(
        self,
        kind: FfgCondition,
        subject: Figure,
        ends: Due | None = None,
        data: Mapping[str, Value] | None = None,
        *,
        pulse: Due | None = None,
        apart: bool = False,
        brief: bool = False,
        along: FfgCondition | None = None,
    ) -> None:
        """An ongoing effect, which lasts as long as any dice that are committed to it.

        It takes the place of the user's last one, unless each stands `apart`. A `brief` one
        ignores the dice. One that goes `along` with another, just begun, ends with that.
        """
        play, who, facts = self.play, self.actor.id, dict(data or {})
        held = bool(self.dues.dice) and not (brief or along or kind.lasts_until)
        anchor = effects.of_kind(play, subject.id, along)[-1] if along else None
        if held and self._hold is None:
            self._hold = force.commit(play, self.actor, self.power, self.dues.dice)
        if held and (reach := self._tether) is not None:
            facts["tether"] = reach
        earlier = [e for e in effects.of_kind(play, subject.id, kind) if e.source == who]
        effects.begin(
            *(play, kind, subject),
            source=who,
            power=self.power or None,
            parent=self._hold if held else None,
            ends=None if held else ends,
            pulse=pulse,
            data=facts,
            tied_to=anchor,
        )
        replaced: Sequence[Effect] = [e for e in earlier if held or not e.parent]
        effects.end(play, () if apart else replaced, "expired", quietly=True)

    @property
    def _tether(self) -> int | None:
        # The GM's word on the distance means that the map's is not to be trusted.
        on_map = self.attempt.command.distance is None and not self.overreaches
        return self.mode.aim.reach(self) if self.mode.tethered and on_map else None
