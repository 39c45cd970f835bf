from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from msgspec import structs

from ...core import effects, questions
from ...core.errors import NotAllowed
from ...core.fields import Number
from ...core.game import Manual, Status
from ...core.play import Play
from ...core.records import Effect, Value
from ...core.rolling.checks import Check, Modifier
from ..ability import hindrance
from ..aims import Self
from ..armory import FORCE_SWORD
from ..checks import skill_check, use_up
from ..conditions import GurpsCondition, Task, can_act
from ..durations import Grant
from ..feat import Feat
from ..rolls import chance_of, passes
from ..skill import Block, Mode, Needs, Skill, Win
from ..weapons import Damage

BONUS = Number("bonus", "Damage bonus (−1 each)", 0, high=20, whole=True)
TECHNICS = "technics_lightsaber"


def _days(feat: Feat) -> int:
    return max(1, 20 - feat.working_level)


def _work_a_day(play: Play, work: Effect) -> None:
    assert work.progress is not None
    (done, needed), crafter = work.progress, play.figure_of(work)
    unable = not can_act(play, crafter.id)
    if (
        work.data["skipped"]
        or unable
        or play.clock.combat
        or hindrance(play, crafter, IMBUE_CRYSTAL)
    ):
        needed += 1  # the lost day is made up with two
    else:
        done += 1
    work = structs.replace(work, progress=(done, needed), data={"skipped": False})
    play.draft.put(work)
    text = "{0} has done {done} of {needed} days' work on the crystal."
    play.note(
        text, crafter.id, done=done, needed=needed, secret=play.has_secret_numbers(crafter.id)
    )
    if done >= needed:
        questions.follow_through(play, work)


def _empower(crystal: Effect, damage: Damage) -> Damage:
    return damage.plus(int(crystal.data["bonus"])) if damage.weapon == FORCE_SWORD else damage


IMBUING = GurpsCondition(
    "imbuing",
    Status(
        "imbuing",
        "Imbuing",
        "Works on a crystal for eight hours each day.",
        "sets to work on a crystal",
        "gives up on the crystal",
        voluntary=True,
    ),
    on_day=_work_a_day,
)
CRYSTAL = GurpsCondition(
    "crystal",
    Status(
        "crystal",
        "Crystal",
        "Has a working crystal, whose bonus adds to their force sword's damage.",
        "has made a working crystal",
        "no longer has the crystal",
        voluntary=True,
    ),
    hones=_empower,
    ends_at_death=False,
)


def _under_way(feat: Feat) -> list[Effect]:
    return effects.of_kind(feat.play, feat.actor.id, IMBUING)


def _require_leisure(feat: Feat) -> None:
    if feat.play.clock.combat:
        raise NotAllowed("A crystal takes days, and cannot be made in a fight.")
    if not all(work.is_complete for work in _under_way(feat)):
        raise NotAllowed(f"{feat.actor.name} is at work on a crystal already.")


class Finish(Grant):
    fields = (BONUS,)

    def require(self, feat: Feat) -> None:
        _require_leisure(feat)

    def modifiers(self, feat: Feat) -> Iterable[Modifier]:
        return [Modifier("A more potent crystal", -feat.attempt.whole("bonus"))]

    def _technics(self, feat: Feat) -> Check:
        return skill_check(feat.play, feat.actor.character, TECHNICS, ("iq", -5))

    def later_checks(self, feat: Feat) -> Iterable[Check]:
        return [self._technics(feat)]

    def chance(self, feat: Feat, win: Win) -> Fraction:
        return chance_of(self._technics(feat))

    def describe(self, feat: Feat) -> str:
        return f"Stands for {_days(feat)} × 8 hours' work. The GM moves the clock."

    def attempted(self, feat: Feat) -> None:
        effects.end(feat.play, _under_way(feat), "expired", quietly=True)

    def remember(self, feat: Feat, win: Win) -> Mapping[str, Value]:
        return {"bonus": feat.attempt.whole("bonus")}

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        feat.worked = passes(feat.play, self._technics(feat))
        use_up(feat.play, feat.actor.character, Task("iq", TECHNICS))
        if feat.worked:
            super().apply(feat, wins)
        else:
            self.failed(feat)

    def failed(self, feat: Feat) -> None:
        feat.play.note(
            "{0}'s crystal does not work. The materials are lost.", feat.actor.id, tone="bad"
        )


class Begin(Block):
    fields = (BONUS,)

    def conditions(self) -> Iterable[GurpsCondition]:
        return [IMBUING]

    def require(self, feat: Feat) -> None:
        _require_leisure(feat)
        if feat.level - feat.attempt.whole("bonus") < 3:
            raise NotAllowed("With that bonus, the skill would be below 3.")

    def describe(self, feat: Feat) -> str:
        return f"Each day's end counts as a day's work. The rolls come after {_days(feat)} of them."

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        options: dict[str, Value] = {"bonus": feat.attempt.whole("bonus")}
        effects.begin(
            feat.play,
            IMBUING,
            feat.actor,
            data={"skipped": False},
            leads_to=structs.replace(feat.attempt.command, id=None, dice={}, options=options),
            progress=(0, _days(feat)),
        )


class Skip(Block):
    def require(self, feat: Feat) -> None:
        if not _under_way(feat):
            raise NotAllowed(f"{feat.actor.name} is not at work on a crystal.")

    def describe(self, feat: Feat) -> str:
        return "Today's work is skipped or interrupted, and takes two days to make up."

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        for work in _under_way(feat):
            effects.amend(feat.play, work, skipped=True)


IMBUE_CRYSTAL: Skill = Skill(
    "imbue_crystal",
    "Imbue Crystal",
    "Make a crystal for a lightsaber.",
    (
        Mode("imbue", "All at once", Self(), (Finish(CRYSTAL),), repeats=False, tells_failure=True),
        Mode("begin", "Day by day", Self(), (Begin(),), rolled=False),
        Mode("skip", "Miss today's work", Self(), (Skip(),), rolled=False),
    ),
    Manual(
        "It takes 20 days less the skill, at least one. Roll it all at once for time between"
        " adventures, or let each day's end count, with two days to make up a missed one. Both"
        " Imbue Crystal, at −1 for each +1 of damage, and Technics (Lightsaber) must succeed. The"
        " bonus then adds to the maker's force sword or lightsaber.",
        "Whether the maker has a 20 g synthetic crystal, and whether a day's work was interrupted.",
        "Technics defaults to IQ−5. A day that ends with the maker fighting or unable to work is"
        " missed. A new crystal replaces the old.",
    ),
    needs=Needs(others=3),
    default=("force_alchemy", -3),
)
