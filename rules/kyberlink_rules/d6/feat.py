"""One use of a Force power."""

import math
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from ..core import effects, flashes
from ..core.attempt import Attempt
from ..core.errors import NotAllowed
from ..core.places import voids
from ..core.play import Figure
from ..core.prospects import Prospect, Result, Toll
from ..core.rolling.checks import Modifier
from . import keeping, odds, outlook, pacing, rounds
from .ability import Ability, Step, Win
from .actions import Action
from .conditions import Task, conditions_on, game_of, require_alive
from .contests import Contest, opposed
from .dark_side import ledger
from .defenses import Exchange
from .foresight import Approach
from .sheet import sheet_of
from .skills import title_of

LEAST_LIKELY_MARGIN = 3
HOPELESS = 0.01  # a chance at which nobody would try


class Feat(Action):
    def __init__(self, attempt: Attempt, ability: Ability) -> None:
        self.mode = mode = ability.mode(attempt.options)
        self.despite, self.hostile = mode.despite, mode.hostile
        self.repeats, self.dark = mode.hostile, mode.dark
        super().__init__(attempt)
        self._require_knowledge(ability)
        if self.keeps_up and not mode.keepable:
            this_use = " in that use" * (len(ability.modes) > 1)
            raise NotAllowed(f"{ability.name} cannot be kept up{this_use}.")
        self.covert = ability.covert and self.actor.character.npc
        self.worked = True
        self.exchange: Exchange | None = None  # for a block that attacks
        self.work = pacing.due(attempt)
        aimed_at = mode.aim.subjects(self)
        touched = () if any(block.physical for block in mode.blocks) else aimed_at
        voids.require_force(self.play, self.actor, touched)
        self.targets = [one for one in aimed_at if not pacing.has_resisted(self.work, one.id)]
        self.subjects = self.targets or [self.actor]
        self.whole = len(self.targets) == len(aimed_at)  # nobody has resisted in an earlier round
        self.done = int(self.work.data["rolled"]) if self.work else 0
        self.going_on = any(block.needs_no_roll(self) for block in mode.blocks)
        steps = () if self.going_on else mode.steps[self.done :]
        self.spaced = attempt.options.get("pace") == "rounds"
        rolls = min(1, len(steps)) if self.spaced else len(steps)
        self.actions = (
            rolls + sum(block.actions for block in mode.blocks) + mode.with_another_action
        )
        for block in mode.blocks:
            block.require(self)
        fresh = mode.hostile and not self.work
        self.approaches = [Approach(self, target) for target in self.targets if fresh]
        self.rolls = [self._contest(step, self._task(step, n)) for n, step in enumerate(steps)]
        self.later = [contest for block in mode.blocks for contest in block.later_contests(self)]

    def _require_knowledge(self, ability: Ability) -> None:
        user, sheet = self.actor, sheet_of(self.actor.character)
        if ability.id not in sheet.powers:
            self.play.forbid(f"{user.name} does not know {ability.name}.")
        require_alive(self.play, user)
        for step in self.mode.steps:
            if not sheet.knows(step.skill):
                self.play.forbid(
                    f"{ability.name} takes {title_of(step.skill)}, which {user.name} lacks."
                )

    def _task(self, step: Step, index: int) -> Task:
        """In combat, a roll that waits for a later turn has none of this round's dice."""
        task = self.task(step.skill)
        if not self.play.clock.combat:
            return task
        if self.mode.seconds and not self.work:
            return replace(task, rounds_ahead=self.mode.seconds // rounds.SECONDS - 1)
        if self.spaced and index and not self.mode.seconds:
            return replace(task, rounds_ahead=index, force_point=False)
        return task

    def _contest(self, step: Step, task: Task) -> Contest:
        check = opposed(self.actor.id)
        for term in step.terms:
            check = term.weigh(self, check)
        if step is self.mode.steps[0]:
            check = check.plus(*self._shield())
        rivals = [rival for term in step.terms for rival in term.rivals(self)]
        return Contest(self.roll_for(task), check, self.opposition(*rivals))

    def _shield(self) -> list[Modifier]:
        shields = [
            Modifier(kind.name, kind.shields(effect), self.play.has_secret_numbers(target.id))
            for target in self.targets
            for effect, kind in conditions_on(self.play, target.id)
            if kind.shields and target.id != self.actor.id
        ]
        return sorted(shields, key=lambda shield: shield.value)[-1:]

    @property
    def takes(self) -> int:
        return self.actions - self.mode.with_another_action

    @property
    def subject(self) -> Figure:
        """The one target, or else the user."""
        return self.subjects[0]

    @property
    def keeps_up(self) -> bool:
        return bool(self.attempt.options.get("keep_up"))

    def is_willing(self, subject: Figure) -> bool:
        """Unless the GM says, those on the user's side are."""
        attitude = self.attempt.options.get("attitude", "by_side")
        by_side = attitude == "by_side" and self.actor.character.is_ally_of(subject.character)
        return subject.id == self.actor.id or attitude == "willing" or by_side

    def turns(self) -> int:
        if self.work or self.going_on or not self.play.clock.combat:
            return 1
        return self.mode.seconds // rounds.SECONDS or (len(self.rolls) if self.spaced else 1)

    def contests(self) -> Sequence[Contest]:
        first = (contest for approach in self.approaches for contest in approach.contests)
        return [*first, *self.rolls, *self.later]

    def is_forestalled(self) -> bool:
        return any(approach.is_foreseen for approach in self.approaches)

    def costs(self) -> Mapping[str, int]:
        costs = dict(super().costs())
        for block in self.mode.blocks:
            for resource, amount in block.price(self).items():
                costs[resource] = costs.get(resource, 0) + amount
        return {resource: amount for resource, amount in costs.items() if amount}

    def notes(self) -> Sequence[str]:
        upkeep = game_of(self.play).upkeep(self.play, self.attempt.power.id)
        notes = [
            *(note for approach in self.approaches for note in approach.notes()),
            "It is up already, and needs no new roll." * self.going_on,
            *(block.describe(self) for block in self.mode.blocks),
            f"Kept up, it is {keeping.ACTIONS[upkeep]} in every round, until a stun or worse."
            * (self.keeps_up and not self.going_on),
            "Unless it is kept up, it lasts only for this round."
            * (self.mode.keepable and not self.keeps_up and not self.going_on),
            f"It takes {self.turns()} turns." * (self.turns() > 1),
            ledger.warning(self.play) * self.mode.dark,
        ]
        return list(filter(None, notes))

    def likelihood(self, subject: Figure, margin: int = 0) -> float:
        """That it works on them, with at least this margin on the last roll."""
        last = self.rolls[-1:]
        chance = math.prod(contest.by_margin(0, subject.id) for contest in self.rolls[:-1])
        return chance * math.prod(contest.by_margin(margin, subject.id) for contest in last)

    def likely_win(self, subject: Figure) -> Win:
        """With about the margin that it has when it works."""
        if not self.rolls:
            return Win(subject, 0, 0)
        last = self.rolls[-1]
        rivals = (odds.mean(one.shape) for one in last.rivals if one.who == subject.id)
        needed = last.difficulty.target + round(sum(rivals))
        total = max(needed + LEAST_LIKELY_MARGIN, round(odds.mean(last.effort.shape)))
        return Win(subject, total, total - needed)

    def results(self) -> Sequence[Result]:
        results = [result for block in self.mode.blocks for result in block.expect(self)]
        if results and self.keeps_up and all(one.who != self.actor.id for one in results):
            chance = max(map(self.likelihood, self.subjects))
            results.append(outlook.upkeep(self.play, self.actor, chance))
        return results

    def prospect(self) -> Prospect | None:
        prospect = super().prospect()
        return prospect if prospect and prospect.chance >= HOPELESS else None

    def tolls(self) -> Sequence[Toll]:
        play, user = self.play, self.actor
        tolls = [outlook.dark_side_toll(play, user.id)] if self.mode.dark else []
        for block in self.mode.blocks:
            if block.price(self).get("force_points"):
                tolls.append(outlook.force_point_toll(play, user, self.likelihood(self.subject)))
        tolls += [outlook.KEEPING] * self.keeps_up
        return tolls + [Toll(f"{self.turns()} turns")] * (self.turns() > 1)

    def goes_now(self) -> float:
        return math.prod(approach.likelihood for approach in self.approaches)

    def wording(self) -> str:
        return self.title + "".join(block.wording(self) for block in self.mode.blocks)

    def carry_out(self) -> bool | None:
        if not self.mode.seconds or self.turns() == 1:
            return super().carry_out()
        play, who = self.play, self.actor.id
        with play.covertly(self.covert):
            play.announce(who, self.title, tuple(target.id for target in self.named()))
            rounds.take_actions(play, who, 1, self.declared)
            pacing.begin(self.attempt, self.turns(), calm=True)
        return None

    def perform(self) -> bool | None:
        play = self.play
        if not all(approach.goes_ahead() for approach in self.approaches):
            return False
        for term in (term for step in self.mode.steps for term in step.terms):
            term.used(self)
        one_now = self.spaced and play.clock.combat and not self.mode.seconds
        now = self.rolls[:1] if one_now else self.rolls
        wins = self._roll(now)
        if wins and len(now) < len(self.rolls):
            work = self.work or pacing.begin(self.attempt, len(self.rolls), calm=False)
            beaten = {win.subject.id for win in wins}
            pacing.rolled(
                play, work, self.done + 1, [s.id for s in self.subjects if s.id not in beaten]
            )
            return None
        effects.end(play, [self.work] if self.work else [], "expired", quietly=True)
        self._conclude(wins)
        return self.worked and self.whole and len(wins) == len(self.subjects)

    def _roll(self, contests: Sequence[Contest]) -> list[Win]:
        """The first roll that fails for everyone ends it."""
        wins = [Win(subject, 0, 0) for subject in self.subjects]
        for contest in contests:
            left = {win.subject.id for win in wins}
            rivals = tuple(rival for rival in contest.rivals if rival.who in left)
            result = replace(contest, rivals=rivals).play_out(self.play)
            tried = [Win(w.subject, result.total, result.over(w.subject.id)) for w in wins]
            wins = [win for win in tried if win.margin >= 0]
            for win in tried:
                if win.margin < 0 <= result.over(""):
                    self.play.note("{0} resists.", win.subject.id)
            if not wins:
                break
        return wins

    def _conclude(self, wins: Sequence[Win]) -> None:
        play = self.play
        if not wins:
            play.note("{0}'s {power} fails.", self.actor.id, power=self.title)
        elif self.mode.flash:
            flashes.show(play, self.actor, self.mode.flash)
        for block in self.mode.blocks:
            block.attempted(self)
            if wins:
                block.apply(self, wins)
            else:
                block.failed(self)
        if self.mode.dark:
            ledger.answer_for(play, self.actor, self.title, worked=bool(wins))
