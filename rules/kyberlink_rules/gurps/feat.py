"""One use of a Force skill: its checks are described once, then shown, weighed or rolled."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from math import prod
from typing import Any, TypeVar, cast

from ..core import effects, flashes
from ..core.attempt import Attempt
from ..core.errors import NotAllowed
from ..core.events import Offered
from ..core.game import Plan, Preview
from ..core.places import voids
from ..core.play import Figure
from ..core.prospects import Prospect
from ..core.records import Effect, Value
from ..core.rolling.checks import Modifier
from . import concentration, force
from .ability import break_abstinence, hindrance, is_locked_out, level_of, working_level
from .activation import Activation
from .checks import can_defend
from .conditions import HELPLESS, Clash, GurpsCondition, kinds_on, require_able, require_free
from .dark_side import ledger
from .fighting.feats import prospect_of
from .injury import rolls_to_act, summons_strength, tire
from .maintenance import check_surroundings, lose_all
from .rolls import Result, chance_of
from .sheet import settings_of
from .skill import Skill, Win

T = TypeVar("T")


class Feat(Plan):
    def __init__(self, attempt: Attempt, skill: Skill) -> None:
        self.attempt, self.skill = attempt, skill
        self.play, self.actor, self.options = attempt.play, attempt.actor, attempt.options
        self.mode = skill.mode(self.options)
        self.blocks = (self.mode.aim, *self.mode.blocks)
        self.is_action = not (self.mode.passive or self.mode.reaction)
        self.result: Result | None = None  # of the user's roll, once it is made
        self.worked = False
        self._kept: dict[object, Any] = {}
        self._require_use()
        self.level = level_of(self.actor, skill)
        self.working_level = working_level(self.play, self.actor, skill)
        self.subjects = self.mode.aim.subjects(self)
        self._require_subjects()
        self.held = self.mode.aim.already_won(self)
        having = self.mode.having
        for block in having["require"]:
            block.require(self)
        self.activation = Activation(self) if self.mode.rolled and not self.held else None
        own = sum(block.cost(self) for block in having["cost"])
        self.costs = ({skill.name: own} if own else {}) | (
            self.activation.costs if self.activation else {}
        )
        self.price = sum(block.price(self) for block in having["price"])
        self.seconds = max([1, *(block.seconds(self) for block in having["seconds"])])

    @property
    def title(self) -> str:
        plain = self.mode is self.skill.modes[0]
        return self.skill.name if plain else f"{self.skill.name}: {self.mode.label}"

    @property
    def subject(self) -> Figure:
        (only,) = self.subjects
        return only

    @property
    def botched(self) -> bool:
        return self.result is not None and self.result.botched

    def knows(self, who: str) -> bool:
        return self.attempt.knows(who)

    def keep(self, key: object, make: Callable[[], T]) -> T:
        """Blocks are shared, so what one works out for this use is kept here."""
        if key not in self._kept:
            self._kept[key] = make()
        return cast(T, self._kept[key])

    def begin(
        self,
        condition: GurpsCondition,
        subject: Figure,
        seconds: int | None = None,
        data: Mapping[str, Value] | None = None,
    ) -> Effect:
        """An effect of this use that needs no maintaining."""
        play, who = self.play, self.actor.id
        ends = effects.after(play, seconds, who) if seconds else None
        return effects.begin(
            play, condition, subject, source=who, power=self.skill.id, ends=ends, data=data
        )

    def traits_of(self, subject: Figure) -> list[Modifier]:
        """What the subject's Force Resistance and Susceptibility do to the user's skill."""
        if self.mode.aim.area or self.mode.reaction or subject.id == self.actor.id:
            return []
        resisting, susceptible = force.resistance_levels(subject.character)
        return [
            Modifier("Subject's Force Resistance", -resisting),
            Modifier("Subject's Force Susceptibility", susceptible),
        ]

    def openness(self, subject: Figure) -> int:
        return sum(modifier.value for modifier in self.traits_of(subject))

    def _require_use(self) -> None:
        play, actor = self.play, self.actor
        if why := hindrance(play, actor, self.skill):
            play.forbid(why)
            if force.is_void(play, actor.token):
                voids.forbid(play, voids.NO_FORCE)
        if self.options["extra_effort"] and (self.mode.passive or not self.mode.rolled):
            kind = "is passive" if self.mode.passive else "has no roll to start it"
            raise NotAllowed(f"{self.title} {kind}, and so takes no Extra Effort.")
        if self.is_action:
            require_able(play, actor)
            for mark in kinds_on(play, actor.id):
                if mark.stops_concentration:
                    play.forbid(f"{actor.name} cannot concentrate: {mark.name.lower()}.")
        elif self.mode.reaction and not can_defend(play, actor.character):
            play.forbid(f"{actor.name} is in no state to react.")
        elif play.has(actor.id, *HELPLESS):
            require_able(play, actor)

    def _require_subjects(self) -> None:
        play, actor = self.play, self.actor
        voids.require_force(play, actor, self.subjects)
        hostile = any(block.hostile for block in self.blocks)
        for subject in self.subjects if self.is_action and not self.mode.aim.area else ():
            if subject.id != actor.id:
                require_free(play, Clash(actor, subject, hostile))
            if is_locked_out(play, actor.id, self.skill.id, subject.id):
                play.forbid(
                    f"After a critical failure, {self.skill.name} cannot touch {subject.name} yet."
                )

    def preview(self) -> Preview:
        gates = rolls_to_act(self.play, self.actor.character) if self.is_action else []
        checks = [
            *gates,
            *(check for block in self.blocks for check in block.earlier_checks(self)),
            *(self.activation.checks() if self.activation else ()),
            *(check for block in self.blocks for check in block.later_checks(self)),
        ]
        notes = [
            *(self.activation.notes() if self.activation else ()),
            *(block.describe(self) for block in self.blocks),
            self._time_taken(),
        ]
        chances = [
            *map(chance_of, gates),
            *(block.chance_before(self) for block in self.blocks),
            *(
                [self.activation.chance()]
                if self.activation
                else map(self.chance_after, self.sure_wins)
            ),
        ]
        return Preview(
            self.title,
            [check for check in checks if self.knows(check.actor)],
            prod(chances, start=Fraction(1)),
            {"fp": fp} if (fp := sum(self.costs.values()) + self.price) else {},
            [note for note in notes if note],
            partial=not all(self.knows(check.actor) for check in checks),
        )

    def prospect(self) -> Prospect | None:
        return prospect_of(self)

    def _time_taken(self) -> str:
        if self.seconds <= 1:
            return ""
        if self.play.clock.combat:
            return f"Takes {self.seconds:,} turns of concentration, counting this one."
        return f"Takes {self.seconds:,} seconds of concentration."

    @property
    def sure_wins(self) -> Sequence[Win]:
        """The wins of a use that has no roll."""
        return self.held or [Win(subject, 0, 0, self.level) for subject in self.subjects]

    def chance_after(self, win: Win) -> Fraction:
        return self.keep(
            (win.subject.id, *win[1:]),
            lambda: prod((block.chance(self, win) for block in self.blocks), start=Fraction(1)),
        )

    def carry_out(self) -> bool | None:
        play, who = self.play, self.actor.id
        with play.covertly(self.skill.covert and self.actor.character.npc):
            named = tuple(figure.id for figure in self.mode.aim.named(self) if figure.id != who)
            with play.covertly(self.mode.passive):
                play.announce(who, self.title, named)
            if not self.mode.passive:
                break_abstinence(play, who)
            if self.is_action:
                ready = concentration.collect(self.attempt)
                if play.clock.combat and self.seconds > 1 and not ready:
                    still = any(block.still for block in self.blocks)
                    concentration.begin(self.attempt, self.seconds, still=still)
                    return None
                concentration.abandon(play, who)
                with play.overtly():
                    if not summons_strength(play, self.actor.character):
                        return False
            if all(block.before(self) for block in self.blocks):
                self._resolve()
        if play.has(who, *HELPLESS):
            lose_all(play, who)
        check_surroundings(play)
        if self.skill.side == "dark" and not self.actor.character.npc and not self.held:
            self._weigh_evil()
        return self.worked

    def _weigh_evil(self) -> None:
        play, who = self.play, self.actor.id
        ruling = settings_of(play).dark_skills_earn_a_point
        if ruling == "always":
            ledger.earn(play, who, 1, self.skill.name)
        elif ruling == "ask":
            award = {"do": "adjust", "actor": who, "resource": "dark_side_points", "by": 1}
            award["reason"] = f"an evil use of {self.skill.name}"
            text = f"{self.skill.name} is a Dark Side skill. Was this use of it evil?"
            play.tell(Offered(text, "Award a Dark Side Point", award, audience="gm"))

    def _resolve(self) -> None:
        play, wins = self.play, self.sure_wins
        if self.activation:
            with play.covertly(self.mode.passive or self.mode.secret):
                self.result, wins = self.activation.roll()
        elif not self.held:
            self._recognise_traits()
        self.worked = bool(wins) and (self.mode.aim.area or len(wins) == len(self.subjects))
        if self.costs:
            self._pay(sum(self.costs.values()), " and ".join(self.costs))
        if self.result is None or (self.result.success and not self.mode.secret):
            self._flash()
        for block in self.blocks:
            block.attempted(self)
        for block in self.blocks:
            if wins:
                block.apply(self, wins)
            else:
                block.failed(self)
        if wins and self.price:
            self._pay(self.price, self.skill.name)

    def _flash(self) -> None:
        aim, flourish = self.mode.aim, self.mode.flash
        rings = aim.rings(self.attempt, self.skill) if aim.area else ()
        if rings:
            flashes.show(self.play, self.actor, flourish or "wave", rings[-1].metres)
        elif flourish:
            flashes.show(self.play, self.actor, flourish)

    def _pay(self, fp: int, cause: str) -> None:
        with self.play.overtly():
            tire(self.play, self.actor.id, fp, cause)

    def _recognise_traits(self) -> None:
        """A roll would show these among its modifiers."""
        secret = self.play.has_secret_numbers(self.actor.id)
        for subject in self.subjects:
            levels = force.resistance_levels(subject.character) if self.traits_of(subject) else ()
            for name, level in zip(("Resistance", "Susceptibility"), levels, strict=False):
                if level:
                    text, about = "{0} has Force {name} {level}.", (subject.id, self.actor.id)
                    self.play.note(text, *about, name=name, level=level, secret=secret)
