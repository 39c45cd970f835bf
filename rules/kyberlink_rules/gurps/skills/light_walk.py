from collections.abc import Iterable, Mapping

from ...core.fields import Number, Pick
from ...core.game import Ending, Manual, Status
from ...core.play import Figure, Play
from ...core.records import Effect, Value
from ...core.rolling.checks import Modifier
from ..aims import Self
from ..conditions import PRONE, Foil, GurpsCondition, Task, mark
from ..durations import Maintain
from ..feat import Feat
from ..footing import is_grounded, require_footing
from ..sheet import is_skill, title_of
from ..skill import Mode, Needs, Skill, Win

SURFACES = {"ground": 0, "thin_ice": 0, "rice_paper": -3, "water": -5}


def _fall_through(play: Play, walker: Figure, surface: str) -> None:
    if surface != "ground" and is_grounded(play, walker):
        text = "{0} sinks." if surface == "water" else "{0} falls through the {surface}."
        play.note(text, walker.id, surface=title_of(surface).lower(), tone="bad")
        mark(play, PRONE, walker)


def _on_end(play: Play, effect: Effect, how: Ending) -> None:
    if how == "lost":
        _fall_through(play, play.figure_of(effect), str(effect.data["surface"]))


def _leaves_no_tracks(play: Play, effect: Effect, tracker: Figure, task: Task) -> Foil | None:
    by_sight = is_skill(task.skill, "tracking") and task.purpose != "smell"
    return Foil(None, "", "{0} finds no tracks of {1}.") if by_sight else None


LIGHT_FOOTED = GurpsCondition(
    "light_footed",
    Status(
        "light_footed",
        "Light-footed",
        "Leaves no tracks, and has +2 to Stealth.",
        "treads lightly",
        "no longer treads lightly",
    ),
    on_end=_on_end,
    skill_bonuses={"stealth": 2},
    foils=_leaves_no_tracks,
)


class Tread(Maintain):
    fields = (
        Pick(
            "surface",
            "Surface",
            {id: title_of(id) + f" (−{-n})" * bool(n) for id, n in SURFACES.items()},
            {"ice": "thin_ice", "paper": "rice_paper", "calm_water": "water"},
        ),
        Number("move", "Move (−2 at 2, −5 at 3 or more)", 1, 1, 100, whole=True),
    )

    def require(self, feat: Feat) -> None:
        super().require(feat)
        require_footing(feat.play, feat.actor)

    def modifiers(self, feat: Feat) -> Iterable[Modifier]:
        surface, move = feat.attempt.text("surface"), feat.attempt.whole("move")
        pace = {1: 0, 2: -2}.get(move, -5)
        return [Modifier(title_of(surface), SURFACES[surface]), Modifier(f"Move {move}", pace)]

    def remember(self, feat: Feat, win: Win) -> Mapping[str, Value]:
        return {"surface": feat.attempt.text("surface")}

    def failed(self, feat: Feat) -> None:
        feat.play.note("{0} treads as heavily as ever.", feat.actor.id)
        _fall_through(feat.play, feat.actor, feat.attempt.text("surface"))


LIGHT_WALK = Skill(
    "light_walk",
    "Light Walk",
    "Leave no tracks, and cross thin ice, paper or water.",
    (Mode("walk", "Walk", Self(), (Tread(LIGHT_FOOTED),), tells_failure=True),),
    Manual(
        "It is at −3 on rice paper, −5 on calm water, −2 at Move 2 and −5 from Move 3. It gives +2"
        " to Stealth, and Tracking aimed at the user fails unless it goes by scent.",
        "What lies under a surface that gives way.",
        "It is maintained, with a roll each minute. Failing or losing it on a fragile surface means"
        " falling through, prone.",
    ),
    needs=Needs(("apportation",)),
    based_on="dx",
)
