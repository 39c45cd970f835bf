from collections.abc import Iterable, Mapping, Sequence

from ...core.events import Offered
from ...core.fields import Field
from ...core.game import Manual, Status
from ...core.places import voids
from ...core.play import Figure, Play
from ...core.records import Effect, Value
from .. import checks
from ..aims import Targets
from ..blocks import Inflict, Words, for_the_encounter, through_next_turn
from ..conditions import HELPLESS, FfgCondition
from ..dice import counted
from ..feat import Feat
from ..fights.outlook import Outlook
from ..power import ForcePower
from ..ranges import ENGAGED, band_to
from ..riders import Coloured, if_dark, if_passed, unless_dark
from ..rolls import SITUATION, Against, skill_field
from ..skills import SKILLS, title_of
from ..terms import Term
from ..upgrades import Extra, Steps, Sustain, Upgrade
from ..use import Block, Dues, Form, Mode, Result

STRENGTH = Steps(Upgrade("strength", 2), "another success")


def _shared(effect: Effect, skill: str) -> int:
    return int(effect.data["ranks"]) if effect.data["skill"] == skill else 0


COORDINATED = FfgCondition(
    "coordinated",
    Status(
        *("coordinated", "Battle Meditation", "Adds automatic successes to every check."),
        *("is guided by Battle Meditation", "is no longer guided"),
    ),
    own=lambda effect, task: Term("Battle Meditation", success=int(effect.data["successes"])),
)
SHARING = FfgCondition("sharing", ranks=_shared)
SAPPED = FfgCondition(
    "sapped",
    Status(
        *("sapped", "Will sapped", "Willpower is 1 lower for the encounter."),
        *("has their will sapped", "has their will back"),
    ),
    lasts_until="end_scene",
    raises={"willpower": -1},
)
COMPELLED = FfgCondition(
    "compelled",
    Status(
        *("controlled", "Compelled", "Obeys orders, unless an Easy Discipline check resists them."),
        *("is compelled to obey", "is no longer compelled"),
    ),
    obeys=True,
)


class Troops(Targets):
    def named(self, feat: Feat) -> Sequence[Figure]:
        """With no target, as many engaged allies as it reaches unaided."""
        play, user = feat.play, feat.actor
        near = [
            figure
            for figure in (() if feat.attempt.targets else play.figures_around(user))
            if figure.character.is_living and user.character.is_ally_of(figure.character)
            if band_to(feat.attempt, figure) == ENGAGED and not play.has(figure.id, *HELPLESS)
            if user.character.npc or not play.concealed(figure.id)
        ]
        return voids.reachable(play, near)[: feat.score("presence")] or super().named(feat)

    def require(self, feat: Feat) -> None:
        for figure in feat.named:
            if not feat.actor.character.is_ally_of(figure.character):
                feat.play.forbid(f"{figure.name} is not on {feat.actor.name}'s side.")

    def farthest(self, feat: Feat) -> int:
        return ENGAGED if feat.options["planetary"] else super().farthest(feat)

    def reach(self, feat: Feat) -> int | None:
        return None if feat.options["planetary"] else super().reach(feat)

    def ease(self, play: Play, form: Form, target: Figure) -> float:
        """The user comes last, having spent their action on it."""
        return super().ease(play, form, target) * (0.01 if target.id == form.character.id else 1)


def _successes(feat: Feat, result: Result) -> Mapping[str, Value]:
    return {"successes": 1 + STRENGTH.bought(feat)}


class Guide(Inflict):
    def describe(self, feat: Feat) -> str:
        return f"add {counted(1 + STRENGTH.bought(feat), 'success')} to the checks of {feat.names}"


class Share(Block):
    def offers(self, form: Form) -> Iterable[Field]:
        return [skill_field("shared", "The skill that they share", ["ranged_heavy", *SKILLS])]

    def conditions(self) -> Iterable[FfgCondition]:
        return [SHARING]

    def describe(self, feat: Feat) -> str:
        return f"share their best {title_of(feat.attempt.text('shared'))}"

    def _facts(self, feat: Feat) -> Mapping[str, Value]:
        play, skill = feat.play, feat.attempt.text("shared")
        best = max(checks.own_ranks(play, subject.character, skill) for subject in feat.subjects)
        return {"skill": skill, "ranks": best}

    def expect(self, feat: Feat, outlook: Outlook) -> None:
        for subject in feat.subjects:
            outlook.begin(SHARING, subject, through_next_turn(feat, subject), self._facts(feat))

    def apply(self, feat: Feat, result: Result) -> None:
        play, skill, facts = feat.play, feat.attempt.text("shared"), self._facts(feat)
        for subject in feat.subjects:
            feat.begin(SHARING, subject, data=facts, along=COORDINATED)
        play.note("They share their best {skill}.", feat.actor.id, skill=title_of(skill))


class Compel(Inflict):
    def apply(self, feat: Feat, result: Result) -> None:
        for subject in (s for s in feat.subjects if s.id != feat.actor.id):
            feat.begin(COMPELLED, subject, along=COORDINATED)
            options = {"skill": "discipline", "difficulty": "easy"}
            command = {"do": "use", "actor": subject.id, "power": "check", "options": options}
            text = f"{subject.name} may resist an order."
            feat.play.tell(Offered(text, "Roll Easy Discipline", command, audience="gm"))


class Orders(Words):
    def describe(self, feat: Feat) -> str:
        return "send simple orders"

    def apply(self, feat: Feat, result: Result) -> None:
        feat.play.note("{0}'s orders reach them.", feat.actor.id, tone="good")
        super().apply(feat, result)


_MAGNITUDE = Upgrade("magnitude", times="presence")
_MEDITATE = (
    Troops(who="mind", magnitude=_MAGNITUDE, number="presence", sight=False, oneself=True),
    Guide(COORDINATED, "", facts=_successes),
    *(STRENGTH, Sustain(3)),
    Extra("planetary", "Reach across the planet, for 4 strain", dues=Dues(strain=4)),
    Coloured(),
    if_dark(Inflict(SAPPED, "lower their Willpower", for_the_encounter)),
    Extra("mastery", "Mastery", unless_dark(Share()), if_dark(Compel(COMPELLED, "compel them"))),
    Extra(
        *("orders", "Send orders: Easy Leadership", if_passed(Orders("The orders"))),
        *(Against("leadership", checks.EASY, optional=True), *SITUATION),
    ),
)

BATTLE_MEDITATION = ForcePower(
    "battle_meditation",
    "Guide allies so that they fight as one.",
    (Mode("meditate", "Guide allies", _MEDITATE, 1, brief="Battle Meditation", tethered=True),),
    Manual(
        "One point gives as many engaged allies as the user's Presence an automatic success on"
        " every check, until the end of the user's next turn. If any point came from a dark pip,"
        " their Willpower drops by 1 for the encounter, to no less than 1. Range is 1 point,"
        " Magnitude 1 for Presence more allies, and Strength 2 for another success. Duration"
        " commits 3 dice, for as long as each stays in range. Upgrades send simple orders on an"
        " Easy Leadership check, and reach across a planet for 4 strain. Mastery gives them all"
        " the best ranks among them in one skill or, with a dark pip, compels them to obey.",
        "Whether someone on another map is on the same planet, and when the compelled try to"
        " resist: you have a button for their Easy Discipline check.",
        "With no target, it takes the engaged allies."
        " Two meditations do not add up, and nor does the loss of Willpower. A minion group counts"
        " as one ally, and the user may be one. A failed Leadership check leaves the rest"
        " standing.",
    ),
)
