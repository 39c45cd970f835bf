"""Blocks that bring a skill into the pool, and what may be added to it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from ..core.errors import NotAllowed
from ..core.fields import Field, Flag, Number, Pick
from ..core.play import Figure, Play
from ..core.prospects import Options
from ..core.targets import one_target
from . import checks, destiny
from .aims import require_fit
from .checks import DIFFICULTIES
from .conditions import Effort, Task
from .dice import Symbols, counted
from .dues import OnceASession
from .feat import Feat
from .sheet import settings_of, sheet_of
from .skills import SKILL_SPELLINGS, SKILLS, title_of
from .talents import talent
from .terms import Term
from .use import Aim, Block, Dues, Form, Fuel, Hints, Means, Result, offered

MOST_ADDED = 10
LEVELS = {name.lower(): dice for dice, name in enumerate(DIFFICULTIES)}
USUAL_OPPOSITION = {
    "charm": "cool",
    "negotiation": "negotiation",
    "stealth": "perception",
    "skulduggery": "perception",
    "perception": "stealth",
    "vigilance": "stealth",
    "athletics": "athletics",
    "brawl": "brawl",
}


def difficulty_field(first: str, *, opposed: bool, gm: bool = False) -> Pick:
    choices = {id: id.title() for id in LEVELS} | ({"opposed": "Opposed"} if opposed else {})
    numbers = {str(dice): id for id, dice in LEVELS.items()}
    listed = {first: choices[first]} | choices
    return Pick("difficulty", "Difficulty", listed, numbers, offered_to="gm" if gm else "all")


def skill_field(id: str, label: str, skills: Iterable[str]) -> Pick:
    return Pick(id, label, {skill: title_of(skill) for skill in skills}, SKILL_SPELLINGS)


@dataclass(frozen=True)
class Knack(Block):
    """A talent that the user calls on for one check."""

    id: str
    label: str
    term: Term
    once_a_session: bool = False

    def offers(self, form: Form) -> Iterable[Field]:
        known = offered(form.has_talent(self.id))
        return [Flag(self.id, self.label, offered_to=known, matters=self._unspent)]

    def _unspent(self, play: Play, who: str) -> bool:
        return not play.recall(self.id, who)

    def parts(self, feat: Feat) -> Iterable[Block]:
        if not feat.options[self.id]:
            return []
        if not talent(feat.actor.character, self.id):
            raise NotAllowed(f"{feat.actor.name} has no use of {title_of(self.id)}.")
        return [self, *[OnceASession(self.id, title_of(self.id))] * self.once_a_session]

    def terms(self, feat: Feat) -> Iterable[Term]:
        return [self.term]

    def hints(self, form: Form, means: Means) -> Hints:
        """One that needs no occasion of its own, such as foraging."""
        ready = self.once_a_session and form.has_talent(self.id)
        return Hints(extras=[{self.id: True}] * ready)

    def detail(self, feat: Feat) -> str:
        return title_of(self.id)


class Situation(Block):
    """The dice that the table agrees on, and a Destiny Point."""

    fields = (
        Number(
            "boost",
            "Boost dice",
            0,
            high=MOST_ADDED,
            whole=True,
            matters=lambda play, who: settings_of(play).players_add_boosts or not play.for_players,
        ),
        Number("setback", "Setback dice", 0, high=MOST_ADDED, whole=True),
        Number("upgrades", "Upgrades", 0, high=MOST_ADDED, whole=True, offered_to="gm"),
        Number(
            "difficulty_upgrades", "Difficulty upgrades", 0, 0, MOST_ADDED, True, offered_to="gm"
        ),
        Flag(
            "flip",
            "Flip a Destiny Point: upgrade",
            matters=lambda play, who: destiny.left_to(play, play.character(who)) > 0,
        ),
    )

    def require(self, feat: Feat) -> None:
        trusted = settings_of(feat.play).players_add_boosts or not feat.attempt.by_player
        if feat.options["boost"] and not trusted:
            raise NotAllowed("Only the GM adds Boost dice, until the GM's panel lets players.")

    def dues(self, feat: Feat) -> Dues:
        return Dues(flips=feat.attempt.whole("flip"))

    def terms(self, feat: Feat) -> Iterable[Term]:
        whole = feat.attempt.whole
        yield Term("Destiny Point", upgrades=whole("flip"))
        yield Term("In their favour", boost=whole("boost"), upgrades=whole("upgrades"))
        harder = whole("difficulty_upgrades")
        yield Term("Against them", setback=whole("setback"), difficulty_upgrades=harder)


SITUATION = (
    Situation(),
    Knack("sense_danger", "Sense Danger: −2 Setback", Term("Sense Danger", setback=-2), True),
    Knack("touch_of_fate", "Touch of Fate: +2 Boost", Term("Touch of Fate", boost=2), True),
)


@dataclass(frozen=True)
class Against(Block):
    """A combined check, against a set difficulty."""

    skill: str
    difficulty: int
    optional: bool = False

    rolls_a_skill = True

    def task(self, feat: Feat) -> Task:
        return Task(self.skill, (checks.difficulty(self.difficulty),), optional=self.optional)


@dataclass(frozen=True)
class Opposed(Block):
    """A combined check against the best of the subjects, or if optional, against the first."""

    skill: str
    resisted_with: str
    optional: bool = False
    first_only: bool = True  # where it is optional

    rolls_a_skill = True
    fields = (difficulty_field("opposed", opposed=True, gm=True),)

    def task(self, feat: Feat) -> Task:
        if (level := LEVELS.get(str(feat.options["difficulty"]))) is not None:
            task = Task(self.skill, (checks.difficulty(level),), feat.named[0])
        else:
            foes = feat.named[: 1 if self.optional and self.first_only else None]
            task = checks.opposed(feat.attempt, self.skill, foes, self.resisted_with)
        return task._replace(optional=self.optional)

    def ease(self, play: Play, form: Form, target: Figure) -> float:
        sheet, skill = sheet_of(target.character), self.resisted_with
        dice = sheet.score(sheet.characteristic_for(skill)) + sheet.skills.get(skill, 0) / 2
        return 1 if self.optional else 0.75**dice


@dataclass(frozen=True)
class AnyCheck(Aim):
    """A check whose skill and difficulty the user gives."""

    skills: Mapping[str, str] | None = None  # the only ones, each with the upgrade that it needs

    rolls_a_skill = True
    takes_targets = True

    def choices(self, form: Form) -> list[str]:
        if self.skills is not None:
            return [s for s, needs in self.skills.items() if form.owns(needs)] or [*self.skills]
        return list(dict.fromkeys(["discipline", *SKILLS, *form.sheet.skills]))

    def offers(self, form: Form) -> Iterable[Field]:
        skills = self.choices(form)
        # A skill that they lack the upgrade for is refused by the rules, with the reason.
        asked = [s for s in self.skills or () if s == form.options.get("skill")]
        yield skill_field("skill", "Skill", [*skills, *asked])
        yield difficulty_field("average", opposed=True)
        if form.is_blank or form.options.get("difficulty") == "opposed":
            usual = USUAL_OPPOSITION.get(str(form.options.get("skill", skills[0])), "discipline")
            yield skill_field("opposed_by", "Opposed by the target's", [usual, *SKILLS])

    def effort(self, feat: Feat) -> Effort:
        """Off their turn, a check is something that happens to them. A power is never that."""
        if feat.play.clock.actor == feat.actor.id:
            return "action"
        return "incidental" if feat.power else "reflex"

    def named(self, feat: Feat) -> Sequence[Figure]:
        if not feat.attempt.targets and feat.options["difficulty"] != "opposed":
            return ()
        target = one_target(feat.attempt, "An opposed check")
        if feat.options["difficulty"] == "opposed":
            require_fit(feat, target, "creature", sight=False)
        return (target,)

    def require(self, feat: Feat) -> None:
        if self.skills and (needs := self.skills[feat.attempt.text("skill")]):
            feat.require_owned(needs, needs)

    def task(self, feat: Feat) -> Task:
        skill, level = feat.attempt.text("skill"), LEVELS.get(feat.attempt.text("difficulty"))
        if level is None:
            return checks.opposed(feat.attempt, skill, feat.named, feat.attempt.text("opposed_by"))
        return Task(skill, (checks.difficulty(level),), next(iter(feat.named), None))

    def describe(self, feat: Feat) -> str:
        return f"pass the {title_of(feat.attempt.text('skill'))} check"


class Initiative(Block):
    """There is nothing to pass: the successes give the order."""

    rolls_a_skill = True
    fields = (Pick("skill", "Skill", {"vigilance": "Vigilance: surprised", "cool": "Cool: ready"}),)

    def task(self, feat: Feat) -> Task:
        return Task(feat.attempt.text("skill"), optional=True)

    def describe(self, feat: Feat) -> str:
        return "roll for initiative"

    def occasions(self, play: Play, user: Figure, form: Form) -> Sequence[Options]:
        """It is rolled before anyone has a turn."""
        return []

    def apply(self, feat: Feat, result: Result) -> None:
        who, successes = feat.actor.id, counted(max(0, result.successes), "success")
        feat.play.note(
            "{0}'s initiative is {successes} and {advantage} advantage.",
            who,
            successes=successes,
            advantage=max(0, result.advantage),
            secret=feat.play.has_secret_numbers(who),
        )

    def failed(self, feat: Feat, result: Result) -> None:
        self.apply(feat, result)


@dataclass(frozen=True)
class BuySymbols(Block):
    """Each Force point buys a success or an advantage. Passing the check comes first."""

    advantage: bool = True  # may be bought too

    def offers(self, form: Form) -> Iterable[Field]:
        choices = {"success": "Successes", "advantage": "Advantage"}
        return [Pick("spare", "Spare Force points buy", choices)] if self.advantage else []

    def fuel(self, feat: Feat) -> Fuel:
        return Fuel(buys=True)

    def improve(self, feat: Feat, result: Result, worked: bool) -> None:
        wanted = worked and feat.options.get("spare") != "advantage"
        advantage = result.spare if self.advantage and not wanted else 0
        successes = result.spare - advantage + (sum(result.spent) - feat.points) * worked
        result.successes += successes
        result.advantage += advantage
        if successes or advantage:
            _tell_total(feat, result, f"buys {Symbols(successes, advantage=advantage).words()}")


class Sway(Block):
    """Light pips help Charm and hinder the rest; dark pips do the reverse."""

    def fuel(self, feat: Feat) -> Fuel:
        if any(checks.has_no_mind(feat.attempt, figure) for figure in feat.named):
            return Fuel()
        return Fuel(sway=1 if feat.options["skill"] == "charm" else -1)

    def improve(self, feat: Feat, result: Result, worked: bool) -> None:
        if swayed := feat.stake.swayed(result.shown):
            _tell_total(feat, result, f"adds {Symbols(max(0, swayed), max(0, -swayed)).words()}")


def _tell_total(feat: Feat, result: Result, change: str) -> None:
    total = Symbols(result.successes, advantage=result.advantage).cancelled()
    feat.play.note(
        "For {0}, the Force {change}, which leaves {total}.",
        feat.actor.id,
        change=change,
        total=total.words() if any(total) else "nothing",
        secret=feat.play.has_secret_numbers(feat.actor.id),
    )
