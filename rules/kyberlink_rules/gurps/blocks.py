"""Blocks that say how a subject resists, and what a win brings about."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from ..core import effects
from ..core.checks import Check
from ..core.errors import NotAllowed
from ..core.fields import Field, Flag, Text
from ..core.play import Figure
from ..core.prospects import FOR_GOOD, Idea, Toll
from ..core.records import Character, Effect, Option, Query, Value
from . import force
from .activation import RULE_OF_16
from .aims import Seen, holds_of
from .checks import attribute_check, can_defend
from .conditions import (
    GONE,
    HELPLESS,
    STUNNED,
    GurpsCondition,
    are_friends,
    assail,
    disturb,
    is_alive,
    side_of,
)
from .feat import Feat
from .fighting.feats import Occasion, eased
from .fighting.lasting import Lasting
from .fighting.mettle import change, form_of
from .fighting.odds import Wins
from .fighting.odds import wins as contest
from .fighting.outlook import Outlook
from .fighting.suffering import ROUNDS_AHEAD
from .injury import stun
from .maintenance import MAINTAINING, MINUTE, fell, in_sight
from .sheet import Attribute, settings_of, sheet_of
from .skill import Block, Win


def _allows(feat: Feat, subject: Figure) -> bool:
    choices = (Option("allow", "Allow it"), Option("resist", "Resist"))
    prompt = f"{feat.skill.name} is about to be used on {subject.name}."
    with feat.play.overtly():  # nobody can consent to what they are not told of
        return feat.play.ask(Query("resist", subject.id, prompt, choices, "allow")) == "allow"


@dataclass(frozen=True)
class ResistedByWill(Block):
    living_only: bool = False
    by_choice: bool = False  # then a friend is asked, and the unconscious cannot
    attribute: Attribute = "will"  # a table's own skill may name another

    hostile = True

    def resistance(self, feat: Feat, subject: Figure) -> Check | None:
        play, character = feat.play, subject.character
        if subject.id == feat.actor.id:
            return None
        if self.living_only and not is_alive(play, character):
            return None
        if self.by_choice and play.has(subject.id, *HELPLESS):
            return None
        friendly = self.by_choice and are_friends(play, character, feat.actor.character)
        if friendly and _allows(feat, subject):
            return None
        why = f"against {feat.skill.name}"
        return attribute_check(play, character, self.attribute, why, "resolve")

    def shape(self, occasion: Occasion, idea: Idea) -> Iterable[Idea]:
        level, on_the_target = occasion.level, isinstance(occasion.mode.aim, Seen)
        cap = (
            RULE_OF_16
            if settings_of(occasion.play).rule_of_16
            else level + force.MOST_SUSCEPTIBILITY
        )

        def ease(one: Figure) -> float:
            if self.living_only and not one.character.is_living:
                return 1
            resistance, susceptibility = force.resistance_levels(one.character)
            will = sheet_of(one.character).score(self.attribute) + resistance - susceptibility
            skill = min(level - resistance + susceptibility, max(cap, will))
            return contest(skill, will).chance

        return [eased(idea, ease) if idea.aim == "foe" and on_the_target else idea]


@dataclass(frozen=True)
class Willing(Block):
    """Friends are taken to be willing, and anyone else is asked."""

    or_helpless: bool = False

    fields = (Flag("willing", "The subject is an enemy, but willing"),)

    def require(self, feat: Feat) -> None:
        sides = {side_of(feat.play, one.character) for one in (feat.actor, feat.subject)}
        if not self.or_helpless and feat.play.has(feat.subject.id, *HELPLESS):
            feat.play.forbid(f"{feat.subject.name} is in no state to agree.")
        if self._has_a_say(feat) and None not in sides and not feat.options["willing"]:
            feat.play.forbid(f"{feat.subject.name} is an enemy, and must be willing.")

    def _has_a_say(self, feat: Feat) -> bool:
        play, subject = feat.play, feat.subject
        helpless = self.or_helpless and not can_defend(play, subject.character)
        friend = are_friends(play, subject.character, feat.actor.character)
        return not (subject.id == feat.actor.id or helpless or friend)

    def chance_before(self, feat: Feat) -> Fraction:
        return Fraction(not self._has_a_say(feat) or _allows(feat, feat.subject))

    def before(self, feat: Feat) -> bool:
        agreed = bool(self.chance_before(feat))
        if not agreed:
            feat.play.note("{0} is not willing.", feat.subject.id)
        return agreed


class Attack(Block):
    """Counts as an attack, whether or not it works."""

    hostile = True

    def attempted(self, feat: Feat) -> None:
        assail(feat.play, feat.actor, feat.subjects)

    def expect(self, feat: Feat, outlook: Outlook) -> None:
        outlook.attacks()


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


@dataclass(frozen=True)
class ForTheGM(Block):
    """Hands the GM the margin and the question."""

    question: str  # `{0}` is the user, and `{1}` the subject

    def describe(self, feat: Feat) -> str:
        return "The GM is given the margin, and tells you what comes of it."

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        for win in wins:
            text = f"It works, by {{margin}}. {self.question}"
            feat.play.note(text, feat.actor.id, win.subject.id, margin=win.margin, secret=True)


@dataclass(frozen=True)
class Words(Block):
    """What the user says to the subjects."""

    label: str
    told: str  # `{0}` is the user, `{1}` the subject, and `{words}` what is said
    secret: bool = False

    def offers(self, user: Character) -> Sequence[Field]:
        return [Text("words", self.label)]

    def require(self, feat: Feat) -> None:
        if feat.held and not feat.attempt.text("words"):
            raise NotAllowed("Type what it is.")

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        for win in wins if (words := feat.attempt.text("words")) else ():
            about = feat.actor.id, win.subject.id
            feat.play.note(self.told, *about, words=f"“{words}”", secret=self.secret)
