"""Version PI as the core sees it."""

from collections.abc import Iterable
from dataclasses import replace

from ...core.fields import Flag, Number, Pick
from ...core.game import Bearing, SheetCheck
from ...core.play import Figure, Play
from .. import lifting
from ..base import D6Game
from ..conditions import Task, is_gone
from ..defenses import Defense, Threat
from ..efforts import Source
from ..reacting import Defend
from ..sheet import MOST_DODGE_LOST, MOST_MARGIN, sheet_of
from ..skills import FORCE_SKILLS, title_of
from . import common, defenses, enhancing
from .attack import GuidedAttack, LightsaberCombat, blade_bearings
from .check import AnyPair
from .lightning import Lightning
from .telekinesis import Telekinesis

LIGHTSABER_DAMAGE = Pick(
    "lightsaber_damage",
    "Lightsaber damage",
    {"sense": "Adds half of Sense", "cuts_anything": "Cuts anything"},
)
RULINGS = (
    Flag("blade_is_one_enhancement", "A round's lightsaber rolls are one enhancement", True),
    Number("lightning_dodge", "Dice off a dodge of lightning", 1, high=MOST_DODGE_LOST, whole=True),
    Number(
        "turning_margin", "A Mind Trick turns an NPC by a margin of", 15, 0, MOST_MARGIN, whole=True
    ),
)
USES = (
    *(common.CONTROL_MIND, common.ALTER_MEMORIES, common.JUMP, common.CONTROL_PAIN),
    *(common.ACCELERATE_HEALING, common.HOLD_BREATH, common.DETECT_FEELINGS),
    *(common.DETECT_FORCE_USERS, common.DANGER_SENSE),
)


class VersionPi(D6Game):
    id = "d6_pi"
    name = "D6 Version PI"
    settings_fields = (*D6Game.settings_fields, LIGHTSABER_DAMAGE, *RULINGS)
    milestones = {
        **D6Game.milestones,
        "end_scene": "Ends mind tricks, held breath and controlled pain.",
    }

    def __init__(self) -> None:
        marks = (kind for use in USES for outcome in use.outcomes for kind in outcome.conditions())
        others = (AnyPair(), GuidedAttack(), Defend(defenses.ENHANCED))
        super().__init__(
            (LightsaberCombat(), *USES, Telekinesis(), Lightning(), *others),
            (*marks, *lifting.CONDITIONS),
            {"defense": defenses.CHOICES},
        )

    def free_actions(self, play: Play, who: str) -> int:
        return 1 + sheet_of(play.character(who)).uses_the_force

    def action_penalty(self, play: Play, who: str, task: Task) -> Source:
        return enhancing.penalty(play, who, task)

    def defenses(self, play: Play, victim: Figure, threat: Threat) -> Iterable[Defense]:
        key = victim.id, threat.attacker.id, type(threat), threat.melee, threat.armed, threat.bolt
        return play.keep(key, lambda: list(defenses.offered(play, victim, threat)))

    def bearings(self, play: Play, who: str) -> Iterable[Bearing]:
        blade = () if is_gone(play, who) else blade_bearings(play, who)
        return (*super().bearings(play, who), *blade)

    def check_sheet(self, play: Play, who: str) -> SheetCheck:
        shared, sheet = super().check_sheet(play, who), sheet_of(play.character(who))
        problems = [
            f"The affinity for {title_of(skill)} names no ordinary skill, so it does nothing."
            for skill in sheet.affinities
            if skill in FORCE_SKILLS or not (sheet.attribute_of(skill) or skill in sheet.skills)
        ]
        if sheet.affinities and not sheet.uses_the_force:
            problems.append("An affinity needs a Force skill to go with it.")
        notes = ["Version PI has no list of powers, so the sheet's are not used."] * bool(
            sheet.powers
        )
        return replace(
            shared, problems=[*shared.problems, *problems], notes=[*shared.notes, *notes]
        )
