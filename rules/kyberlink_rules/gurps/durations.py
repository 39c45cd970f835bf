"""Blocks that leave a condition: for the margin, for a set time, or while it is maintained."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from ..core import effects
from ..core.errors import NotAllowed
from ..core.play import Figure
from ..core.prospects import FOR_GOOD, Idea, Toll
from ..core.records import Effect, Value
from . import force
from .aims import holds_of
from .conditions import (
    GONE,
    STUNNED,
    GurpsCondition,
    disturb,
)
from .feat import Feat
from .fighting.feats import Occasion, eased
from .fighting.lasting import Lasting
from .fighting.mettle import change, form_of
from .fighting.odds import Wins
from .fighting.outlook import Outlook
from .fighting.suffering import ROUNDS_AHEAD
from .injury import stun
from .maintenance import MAINTAINING, MINUTE, fell, in_sight
from .skill import Win


def lay_on(
    feat: Feat,
    condition: GurpsCondition,
    subject: Figure,
    seconds: int | None,
    data: Mapping[str, Value],
) -> None:
    """A condition, with what it does to the Force that its subject is using."""
    if condition is STUNNED:
        stun(feat.play, subject, seconds, feat.actor.id)
        return
    feat.begin(condition, subject, seconds, data)
    if condition.stops_actions:
        fell(feat.play, subject.id)


@dataclass(frozen=True)
class Inflict(Lasting):
    """A condition that lasts by the margin."""

    condition: GurpsCondition
    seconds_per_point: int

    def conditions(self) -> Iterable[GurpsCondition]:
        return [self.condition]

    def describe(self, feat: Feat) -> str:
        unit = {1: "a second", 60: "a minute"}.get(self.seconds_per_point)
        time = unit or f"{self.seconds_per_point} seconds"
        margin = "success" if feat.subjects == [feat.actor] else "victory"
        return f"{self.condition.name} for {time} per point of {margin}."

    def chance(self, feat: Feat, win: Win) -> Fraction:
        return Fraction(win.margin > 0 or not feat.knows(win.subject.id))

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        play = feat.play
        for win in wins:
            seconds = win.margin * self.seconds_per_point
            if not seconds:
                feat.worked = False
                play.note("With no margin, it lasts no time at all.", win.subject.id)
            elif not play.has(win.subject.id, *GONE):
                self.lay(feat, win, seconds)

    def lay(self, feat: Feat, win: Win, seconds: int | None) -> None:
        lay_on(feat, self.condition, win.subject, seconds, self.remember(feat, win))

    def rounds(self, margin: float) -> float:
        return margin * self.seconds_per_point

    def takes(self, wins: Wins) -> float:
        return sum(chance for margin, chance in wins.margins if margin)

    def expect(self, feat: Feat, outlook: Outlook) -> None:
        super().expect(feat, outlook)
        wins, *others = outlook.wins.values() or [None]
        if wins and wins.chance and not others:
            outlook.after = min(outlook.after, self.takes(wins) / wins.chance)


@dataclass(frozen=True)
class Grant(Lasting):
    """A condition that needs no maintaining, and takes the place of an earlier one like it."""

    condition: GurpsCondition
    lasts: int | None = None

    def conditions(self) -> Iterable[GurpsCondition]:
        return [self.condition]

    def describe(self, feat: Feat) -> str:
        return self.condition.status.summary if self.condition.status else ""

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        for win in wins:
            earlier = effects.of_kind(feat.play, win.subject.id, self.condition)
            effects.end(feat.play, earlier, "dismissed", quietly=True)
            self.lay(feat, win, self.duration(feat))

    def lay(self, feat: Feat, win: Win, seconds: int | None) -> None:
        feat.begin(self.condition, win.subject, seconds, self.remember(feat, win))

    def duration(self, feat: Feat) -> int | None:
        return self.lasts

    def rounds(self, margin: float) -> float:
        return self.lasts or FOR_GOOD


@dataclass(frozen=True)
class Maintain(Lasting):
    """A continuing effect: one upkeep for the user, and a hold on each subject."""

    condition: GurpsCondition
    roll_each_minute: bool = True
    needs_sight: bool = False
    needs_concentration: bool = False  # then an attack by the user ends it
    grabs: bool = False

    def conditions(self) -> Iterable[GurpsCondition]:
        return [self.condition]

    def require(self, feat: Feat) -> None:
        held = {hold.subject for hold in holds_of(feat)}
        for subject in feat.subjects:
            if subject.id in held:
                on = "" if subject.id == feat.actor.id else f" on {subject.name}"
                raise NotAllowed(f"{feat.actor.name} is already maintaining {feat.skill.name}{on}.")

    def describe(self, feat: Feat) -> str:
        what = self.condition.status.summary if self.condition.status else ""
        return f"{what} Maintained{', with a roll each minute' * self.roll_each_minute}."

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        play, who = feat.play, feat.actor.id
        assert feat.activation is not None
        openness = min(feat.openness(win.subject) for win in wins)
        maintained = effects.begin(
            play,
            MAINTAINING,
            feat.actor,
            source=who,
            power=feat.skill.id,
            sustained=True,
            pulse=effects.after(play, MINUTE, who) if self.roll_each_minute else None,
            data={
                "skill": feat.level,
                "based_on": feat.skill.based_on,
                "modifier": feat.activation.lasting + openness,
                "side": feat.skill.side,
                "needs_sight": self.needs_sight,
                "needs_concentration": self.needs_concentration,
            },
        )
        holds = []
        for win in wins:
            data = {"success": win.success, "effective": win.skill, **self.remember(feat, win)}
            hold = effects.begin(
                play,
                self.condition,
                win.subject,
                source=who,
                power=feat.skill.id,
                parent=maintained,
                data=data,
            )
            effects.amend(play, hold, in_sight=in_sight(play, maintained, hold))
            holds.append(hold)
        for hold in holds:
            if self.grabs:
                disturb(play, hold.subject)
            if current := play.draft.get(Effect, hold.id):
                self.take_hold(feat, current)

    def take_hold(self, feat: Feat, hold: Effect) -> None:
        """What happens to the subject at once."""

    def shape(self, occasion: Occasion, idea: Idea) -> Iterable[Idea]:
        play, mine = occasion.play, (occasion.user.id, occasion.skill.id)

        def is_free(one: Figure) -> bool:
            return not any(
                e.parent and (e.source, e.power) == mine for e in play.effects_on(one.id)
            )

        if occasion.mode.aim.on_self:
            return super().shape(occasion, idea) if is_free(occasion.user) else ()
        return [eased(idea, is_free)]

    def expect(self, feat: Feat, outlook: Outlook) -> None:
        self.expect_hold(feat, outlook)
        area = force.force_level(feat.play, feat.skill.side, feat.actor.token).value
        if outlook.results and feat.level + area < force.EFFORTLESS:
            form = form_of(feat.play, feat.actor.character)
            upkeep = change(form, form._replace(upkeep=form.upkeep - 1))
            chance = outlook.before * max(wins.chance for wins in outlook.wins.values())
            # What saps is let go when its victim falls, and an attack ends concentration.
            rounds = ROUNDS_AHEAD if self.condition.saps else FOR_GOOD
            outlook.sway(feat.actor, chance, 1 if self.needs_concentration else rounds, upkeep)
            outlook.tolls.append(Toll("−1 to skills while it lasts"))

    def expect_hold(self, feat: Feat, outlook: Outlook) -> None:
        super().expect(feat, outlook)
