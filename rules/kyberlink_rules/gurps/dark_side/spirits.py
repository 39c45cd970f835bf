"""Force Spirits, which only those free of the dark side can become."""

from collections.abc import Mapping

from ...core import effects
from ...core.attempt import Attempt
from ...core.errors import NotAllowed
from ...core.fields import Pick
from ...core.game import Manual, Status
from ...core.plain import PlainPower
from ...core.play import Figure, Play
from ...core.records import Character, Effect, Value
from ...core.targets import one_target
from .. import force
from ..actions import Action
from ..conditions import HELPLESS, GurpsCondition
from ..legacy import MASTERY, spirit_hindrance
from ..sheet import sheet_of


def _too_weak(play: Play, seer: Figure) -> bool:
    at = seer.token
    return force.is_void(play, at) or force.force_level(play, "light", at).value < 0


def _stay_if_able(play: Play, visit: Effect) -> None:
    if _too_weak(play, play.figure_of(visit)):
        effects.end(play, [visit], "lost")


FADED = GurpsCondition("faded", ends_at_death=False)
FORCE_SPIRIT = GurpsCondition(
    "force_spirit",
    Status(
        "force_spirit",
        "Force Spirit",
        "Lives on in the Force, and can appear to those with Sense Force.",
        "lives on as a Force Spirit",
        "fades into the Force",
    ),
    ends_at_death=False,
)
VISITED = GurpsCondition(
    "visited",
    Status(
        "visited",
        "Visited",
        "Sees and hears a Force Spirit.",
        "sees a Force Spirit",
        "no longer sees the spirit",
        voluntary=True,
    ),
    on_move=_stay_if_able,
)


class Haunting(Action):
    strenuous = False

    def __init__(self, attempt: Attempt) -> None:
        super().__init__(attempt)
        play, actor, self.mode = self.play, self.actor, attempt.text("mode")
        self.spirit = effects.of_kind(play, actor.id, FORCE_SPIRIT)
        if self.mode == "become":
            if effects.of_kind(play, actor.id, FORCE_SPIRIT, FADED) or not play.has(
                actor.id, "dead"
            ):
                raise NotAllowed("One becomes a Force Spirit once, and only on dying.")
            if why := spirit_hindrance(play, actor.id):
                play.forbid(why)
        elif not self.spirit:
            raise NotAllowed(f"{actor.name} is not a Force Spirit.")
        if self.mode == "appear":
            seer = one_target(attempt, "Appearing")
            if not sheet_of(seer.character).best("sense_force") or play.has(seer.id, *HELPLESS):
                play.forbid("Only someone awake who has Sense Force can see a spirit.")
            if _too_weak(play, seer):
                play.forbid("The Force is too weak there for a spirit to appear.")

    def perform(self) -> bool:
        play, actor = self.play, self.actor
        if self.mode == "become":
            effects.begin(play, FORCE_SPIRIT, actor)
        elif self.mode == "appear":
            effects.begin(
                play, VISITED, self.attempt.targets[0], source=actor.id, tied_to=self.spirit[0]
            )
        else:
            effects.end(play, effects.tied(play, self.spirit[0]), "released")
        if self.mode == "fade":
            effects.end(play, self.spirit, "released")
            effects.begin(play, FADED, actor)
        return True


class ForceSpirit(PlainPower):
    id = "force_spirit"
    name = "Force Spirit"
    summary = "Live on after death, and appear to those who can sense the Force."
    action = Haunting
    options = (
        Pick(
            "mode",
            "Use",
            {
                "become": "Become a spirit",
                "appear": "Appear to the target",
                "withdraw": "Withdraw",
                "fade": "Fade for good",
            },
        ),
    )
    manual = Manual(
        "When someone dies with Harmony 20, Will 14 and no Dark Side Point or Penalty, you are"
        " offered a button that makes them a spirit. A spirit can appear at any distance to anyone"
        " with Sense Force, except where the Force is weak.",
        "What the spirit says as a Contact, and when it fades.",
    )

    def rating(self, character: Character) -> str | None:
        return "" if sheet_of(character).skills.get("harmony", 0) >= MASTERY else None

    def takes_targets(self, options: Mapping[str, Value]) -> bool:
        return options.get("mode") == "appear"
