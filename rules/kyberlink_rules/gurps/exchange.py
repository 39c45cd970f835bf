"""One roll to hit, and its victims' defences. Every kind of attack goes through this."""

from collections.abc import Sequence
from fractions import Fraction
from math import prod
from typing import NamedTuple

from ..core import effects
from ..core.attempt import Attempt
from ..core.play import Figure
from ..core.rolling.checks import Check
from . import defenses, sight
from .checks import use_up
from .conditions import Clash, Task, assail, require_free
from .defenses import Defense, Threat
from .rolls import LOWEST_SKILL, is_made, possible_results, require_possible, roll
from .sheet import settings_of
from .word import heeded


class Landing(NamedTuple):
    victim: Figure
    stopped_by: Defense | None = None


class Exchange:
    def __init__(
        self,
        attempt: Attempt,
        victims: Sequence[Figure],
        task: Task,
        check: Check,
        threat: Threat,
        *,
        invisible: bool = False,  # the victims are
        aimed: bool = False,  # at a hit location
    ) -> None:
        self.attempt, self.play = attempt, attempt.play
        self.victims, self.check, self.threat = victims, heeded(self.play, check), threat
        self.task = task
        play, attacker = self.play, attempt.actor
        for victim in victims:
            require_free(play, Clash(attacker, victim, hostile=True))
        unseen = invisible or any(sight.overlooks(play, attacker, victim) for victim in victims)
        self.groping = sight.to_attack(
            play, attacker, invisible=unseen, melee=threat.melee, aimed=aimed
        )
        self.cases = self.groping.cases(self.check)
        require_possible(play, "The roll to hit", self.cases[0][1].target)

    def checks(self) -> list[Check]:
        """For a preview, in which every question takes its default."""
        chosen = (defenses.choose(self.play, victim, self.threat) for victim in self.victims)
        sensing = [self.groping.check] if self.groping.check else []
        return [
            *sensing,
            self.cases[0][1],
            *(defenses.as_it_stands(self.play, d, self.threat) for d in chosen if d),
        ]

    def chance(self) -> Fraction:
        """That every victim is hit."""
        play, threat = self.play, self.threat
        tried = [
            defense
            for victim in self.victims
            for defense in (
                defenses.choose(play, victim, threat),
                *defenses.cover(play, victim, threat),
            )
            if defense and self.attempt.knows(defense.who.id)
        ]
        undefended = prod(1 - defenses.chance(play, defense, threat) for defense in tried)
        return sum(
            (
                likelihood * odds * (1 if result.critical else undefended)
                for likelihood, check in self.cases
                for result, odds in possible_results(check.target)
                if result.success and check.target >= LOWEST_SKILL
            ),
            Fraction(0),
        )

    def play_out(self) -> list[Landing]:
        """Those whom the attack was good enough to hit, each with what stopped it, if anything."""
        play, threat = self.play, self.threat
        declared = {
            victim.id: defenses.choose(play, victim, threat, sure=False)
            for victim in self.victims
            if settings_of(play).declare_defenses_first and not defenses.foresees(play, victim.id)
        }
        check = self.groping.settle(self.check)
        result = roll(play, check) if is_made(play, check) else None
        landings = []
        for victim in self.victims:
            if result and result.success and not result.critical:
                early = victim.id in declared
                own = declared[victim.id] if early else defenses.choose(play, victim, threat)
                landings.append(Landing(victim, self._defend(victim, own)))
                continue
            if wasted := declared.get(victim.id):
                defenses.commit(play, wasted)
            if result and result.success:
                play.note("A critical hit: {0} gets no defence.", victim.id, tone="bad")
                landings.append(Landing(victim))
            else:
                play.note("{what} misses {0}.", victim.id, what=threat.name)
        for victim in self.victims:
            effects.end(play, defenses.feints_behind(play, victim, threat), "expired", quietly=True)
        assail(play, self.attempt.actor, self.victims)
        use_up(play, self.attempt.actor.character, self.task)
        return landings

    def hits(self) -> list[Figure]:
        return [landing.victim for landing in self.play_out() if not landing.stopped_by]

    def _defend(self, victim: Figure, own: Defense | None) -> Defense | None:
        play, threat = self.play, self.threat
        if own and defenses.stops(play, own, threat):
            return own
        covering = defenses.cover(play, victim, threat)
        return next((other for other in covering if defenses.stops(play, other, threat)), None)
