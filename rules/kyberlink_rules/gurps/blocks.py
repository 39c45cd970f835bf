"""Blocks that say how a subject resists, and what a win brings about."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from ..core.errors import NotAllowed
from ..core.fields import Field, Flag, Text
from ..core.play import Figure
from ..core.prospects import Idea
from ..core.records import Character, Option, Query
from ..core.rolling.checks import Check
from . import force
from .activation import RULE_OF_16
from .aims import Seen
from .checks import attribute_check, can_defend
from .conditions import (
    HELPLESS,
    are_friends,
    assail,
    is_alive,
    side_of,
)
from .feat import Feat
from .fighting.feats import Occasion, eased
from .fighting.odds import wins as contest
from .fighting.outlook import Outlook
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
