"""The roll that starts a Force skill, and each subject's roll against it."""

from collections.abc import Sequence
from fractions import Fraction
from math import prod
from typing import TYPE_CHECKING, NamedTuple

from ..core.events import Note
from ..core.play import Figure, Play
from ..core.rolling.checks import Check, Modifier
from . import force
from .ability import force_check
from .force import EXTRA_EFFORT
from .rolls import (
    Result,
    chance_of,
    margins_of,
    possible_results,
    require_possible,
    roll,
)
from .sheet import settings_of
from .skill import Win
from .word import heeded

if TYPE_CHECKING:
    from .feat import Feat

RULE_OF_16 = 16
CAP = "Rule of 16"


class Contest(NamedTuple):
    """The user's one roll, as it counts against one subject."""

    subject: Figure
    user: Check
    resistance: Check | None


def capped(play: Play, check: Check, resistance: Check | None) -> Check:
    """The Rule of 16. In parts, since a cap would tell players a Will or a secret modifier."""
    excess = known = check.target - RULE_OF_16
    for modifier in check.modifiers:
        known -= modifier.value * modifier.secret
    if (excess <= 0 and known <= 0) or not settings_of(play).rule_of_16:
        return check
    excess, known = max(0, excess), max(0, known)
    room = max(0, resistance.target - RULE_OF_16) if resistance else 0
    rival = resistance.actor if resistance else None
    secret = rival is not None and (play.has_secret_numbers(rival) or play.concealed(rival))
    return check.plus(
        Modifier(CAP, -known),
        Modifier("Cap raised to the subject's resistance", min(known, room), secret),
        Modifier(f"{CAP}, on what is secret", max(0, known - room) - max(0, excess - room), True),
    )


class Activation:
    def __init__(self, feat: "Feat") -> None:
        self.feat, self.play, self.mode = feat, feat.play, feat.mode
        mode = self.mode
        self.repeats = mode.repeats and not (feat.skill.passive or mode.passive or mode.reaction)
        self.costs: dict[str, int] = {}  # FP, by what they pay for
        self.is_repeat = False
        self.lasting = 0  # the modifiers that later rolls to keep the effect still carry
        self.contests: list[Contest] = []
        self.check = self._describe()

    def _describe(self) -> Check:
        feat, play = self.feat, self.play
        resistances = [self._resistance(subject) for subject in feat.subjects]
        repeats = {
            subject.id: force.repeats(
                play, self._feat_id(subject), self._always_repeats(resistance)
            )
            if self.repeats
            else (0, False)
            for subject, resistance in zip(feat.subjects, resistances, strict=True)
        }
        noticed = {subject.id for subject in feat.subjects if not self._unnoticed(subject)}
        self.is_repeat = any(repeats[id][1] for id in noticed)
        if self.is_repeat:
            self.costs["a repeated attempt"] = 1
        worst = max((repeats[id][0] for id in noticed), default=0)
        check = Check(feat.actor.id, feat.skill.name, feat.level).plus(
            *[one for block in self.mode.having["modifiers"] for one in block.modifiers(feat)],
            Modifier("Repeated attempt", -worst),
        )
        self.lasting = check.target - feat.level
        standing = force_check(play, feat.actor, feat.skill, defense=self.mode.defense)
        check = heeded(play, check.plus(*standing.modifiers))
        if feat.options["extra_effort"]:
            self.costs["Extra Effort"] = 1
            check = check.plus(EXTRA_EFFORT)
        for subject, resistance in zip(feat.subjects, resistances, strict=True):
            # Someone unnoticed who has heard it more often keeps that edge, in secret.
            edge = min(0, worst - repeats[subject.id][0])
            user = check.plus(Modifier("Repeated on this subject", edge, secret=True))
            self.contests.append(
                Contest(subject, self._against(user, subject, resistance), resistance)
            )
        versions = [contest.user for contest in self.contests if contest.subject.id in noticed]
        versions = versions or [capped(play, check, None)]
        best = max(version.target for version in versions)
        if not (self.mode.defense or self.mode.subject_must_win):
            require_possible(play, feat.skill.name, best)
        shared = versions[0].modifiers
        for version in versions[1:]:
            shared = tuple(modifier for modifier in shared if modifier in version.modifiers)
        return Check(check.actor, check.label, check.base, shared)

    def _always_repeats(self, resistance: Check | None) -> bool:
        return resistance is not None and settings_of(self.play).contests_always_repeat

    def _unnoticed(self, subject: Figure) -> bool:
        """Caught in an area without the players' knowing, so the user's roll must not show it."""
        in_the_open = not self.play.has_secret_numbers(self.feat.actor.id)
        return self.mode.aim.area and in_the_open and self.play.concealed(subject.id)

    def _resistance(self, subject: Figure) -> Check | None:
        feat, having, check = self.feat, self.mode.having, None
        for block in having["resistance"]:
            check = check or block.resistance(feat, subject)
        check = check and heeded(self.play, check, "resistance")
        if check is None or self.mode.reaction:
            return check
        resistance, susceptibility = force.resistance_levels(subject.character)
        return check.plus(
            *[one for block in having["resisting"] for one in block.resisting(feat, subject)],
            Modifier("Force Resistance", 0 if self.mode.aim.area else resistance),
            Modifier("Force Susceptibility", -susceptibility),
        )

    def _against(self, check: Check, subject: Figure, resistance: Check | None) -> Check:
        known = self.feat.knows(subject.id)
        check = check.plus(*self.feat.traits_of(subject)) if known else check
        if resistance is None or self.mode.reaction:
            return check
        return capped(self.play, check, resistance if known else None)

    def _feat_id(self, subject: Figure) -> str:
        name = self.feat.skill.id + f".{self.mode.id}" * self.mode.own_feat
        return force.feat_id(self.feat.actor.id, name, subject.character)

    def _win(self, contest: Contest, rolled: Result, resisted: Result | None) -> Win | None:
        result = rolled.at(contest.user.target)
        must_win, defense = self.mode.subject_must_win, self.mode.defense
        won = margins_of(result, resisted, subject_must_win=must_win, defense=defense)
        return Win(contest.subject, *won, result.skill) if won else None

    def checks(self) -> list[Check]:
        return [self.check, *(c.resistance for c in self.contests if c.resistance)]

    def notes(self) -> list[str]:
        at_cap = any(modifier.label == CAP for modifier in self.check.modifiers)
        wasted = at_cap and self.feat.options["extra_effort"]
        warning = ["The Rule of 16 takes away some or all of the Extra Effort."] if wasted else []
        return [*(self._differences(contest) for contest in self.contests), *warning]

    def chance(self) -> Fraction:
        """That it works on every named subject, or on anyone at all in an area."""
        if not self.contests:  # an empty area, though a player cannot be sure of that
            return chance_of(self.check) if self.feat.attempt.by_player else Fraction(0)
        chance = Fraction(0)
        for result, likelihood in possible_results(self.check.target):
            each = [self._chance_against(contest, result) for contest in self.contests]
            nobody = prod(1 - one for one in each)
            chance += likelihood * (1 - nobody if self.mode.aim.area else prod(each))
        return chance

    def _chance_against(self, contest: Contest, rolled: Result) -> Fraction:
        rolls: Sequence[tuple[Result | None, Fraction]] = [(None, Fraction(1))]
        if contest.resistance and self.feat.knows(contest.subject.id):
            rolls = possible_results(contest.resistance.target)
        wins = ((self._win(contest, rolled, resisted), odds) for resisted, odds in rolls)
        return sum((odds * self.feat.chance_after(win) for win, odds in wins if win), Fraction(0))

    def _differences(self, contest: Contest, *, secrets: bool = True) -> str:
        """Where the one roll counts differently against one of several subjects."""
        user = contest.user if secrets else contest.user.without_secrets()
        own = [m for m in user.modifiers if m not in self.check.modifiers]
        listed = ", ".join(f"{modifier.label} {modifier.value:+}" for modifier in own)
        return f"Against {contest.subject.name} it is {user.target}: {listed}." if own else ""

    def _tell_differences(self, contest: Contest) -> None:
        play, about = self.play, (self.feat.actor.id, contest.subject.id)
        whole, known = self._differences(contest), self._differences(contest, secrets=False)
        if play.has_secret_numbers(self.feat.actor.id):
            known = ""
        if whole and whole == known:
            play.note("{how}", *about, how=whole)
        elif whole:
            cover = Note("{how}", {"how": known}, about=about) if known else None
            play.tell(Note("{how}", {"how": whole}, about=about, audience="gm", cover=cover))

    def roll(self) -> tuple[Result, list[Win]]:
        play, who = self.play, self.feat.actor.id
        result, wins = roll(play, self.check), []
        # A roll that is replayed after a question counts as it did when it was made.
        since = Modifier("As when it was rolled", result.skill - self.check.target)
        for contest in self.contests:
            subject, resistance = contest.subject, contest.resistance
            self._tell_differences(contest)
            resisted = roll(play, resistance, against=(who,)) if resistance else None
            win = self._win(contest._replace(user=contest.user.plus(since)), result, resisted)
            if self.repeats:
                feat_id, contested = self._feat_id(subject), self._always_repeats(resistance)
                force.note_attempt(play, feat_id, contested=contested, success=bool(win))
            if win:
                wins.append(win)
                if resisted and resisted.success and not self.mode.subject_must_win:
                    text = "{0} loses the contest: the better success wins."
                    play.note(text, subject.id, who, secret=play.has_secret_numbers(subject.id))
            elif not self.mode.tells_failure:
                self._tell_failure(contest, result)
            if resisted and not win:
                self._explain_loss(subject, result.at(contest.user.target), resisted)
        return result, wins

    def _explain_loss(self, subject: Figure, result: Result, resisted: Result) -> None:
        """Where the two rolls alone would not show why the subject has won."""
        about = subject.id, self.feat.actor.id
        secret = any(map(self.play.has_secret_numbers, about))
        if result.success and result.margin == resisted.margin:
            self.play.note("A tie goes to {0}.", *about, secret=secret)
        elif self.mode.subject_must_win and not resisted.success:
            self.play.note("{0} wins the contest by failing less badly.", *about, secret=secret)

    def _tell_failure(self, contest: Contest, rolled: Result) -> None:
        play, who, subject = self.play, self.feat.actor.id, contest.subject.id
        if subject == who:
            play.note("Nothing happens.", who)
            return
        # Judged by what the players know, or the wording would tell them the rest.
        overcome = rolled.at(contest.user.without_secrets().target).success
        overcome = overcome and not play.has_secret_numbers(who)
        play.note("{0} resists." if overcome else "{0} is unaffected.", subject, who)
