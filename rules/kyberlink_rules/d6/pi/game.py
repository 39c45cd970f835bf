"""Version PI as the core sees it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from ...core.fields import Pick
from ...core.game import Bearing, SheetCheck
from ...core.play import Figure, Play
from .. import lifting
from ..base import D6Game
from ..conditions import Task, is_gone
from ..defenses import Defense, Threat
from ..efforts import Source
from ..reacting import Defend
from ..sheet import sheet_of
from ..skills import FORCE_SKILLS, title_of
from . import common, defenses, enhancing
from .attack import GuidedAttack, LightsaberCombat, blade_bearings
from .check import AnyPair
from .homebrew import PiRecipe
from .lightning import Lightning
from .telekinesis import Telekinesis
from .uses import CommonUse

LIGHTSABER_DAMAGE = Pick(
    "lightsaber_damage",
    "Lightsaber damage",
    {"sense": "Adds half of Sense", "cuts_anything": "Cuts anything"},
)
USES = (
    *(common.CONTROL_MIND, common.ALTER_MEMORIES, common.JUMP, common.CONTROL_PAIN),
    *(common.ACCELERATE_HEALING, common.HOLD_BREATH, common.DETECT_FEELINGS),
    *(common.DETECT_FORCE_USERS, common.DANGER_SENSE),
)


class VersionPi(D6Game):
    id = "d6_pi"
    name = "D6 Version PI"
    settings_fields = (*D6Game.settings_fields, LIGHTSABER_DAMAGE)
    rulings = {
        **D6Game.rulings,
        "lightsaber_damage": "Whether a Jedi's blade adds half a Sense roll, or cuts anything.",
        "blade_is_one_enhancement": "All of a round's lightsaber rolls are one enhancement.",
        "lightning_dodge": "The dice that a dodge of lightning loses.",
        "turning_margin": "The margin by which a Mind Trick makes an NPC change sides.",
    }
    recipe_type = PiRecipe
    milestones = {
        **D6Game.milestones,
        "end_scene": "Ends mind tricks, held breath and controlled pain.",
    }

    def __init__(self, own: Sequence[CommonUse] = ()) -> None:
        uses = (*USES, *own)
        self.taught = {use.id: use for use in own if use.needs is not None}
        marks = (kind for use in uses for outcome in use.outcomes for kind in outcome.conditions())
        others = (AnyPair(), GuidedAttack(), Defend(defenses.ENHANCED))
        super().__init__(
            (LightsaberCombat(), *uses, Telekinesis(), Lightning(), *others),
            (*marks, *lifting.CONDITIONS),
            {"defense": defenses.CHOICES},
        )

    def with_powers(self, recipes: Sequence[PiRecipe]) -> "VersionPi":
        return VersionPi([recipe.use() for recipe in recipes])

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
        for use in (self.taught[id] for id in sheet.powers if id in self.taught):
            needed = (self.taught[id] for id in use.needs or () if id in self.taught)
            if missing := [one.name for one in needed if one.id not in sheet.powers]:
                problems.append(f"{use.name} requires {', '.join(missing)}.")
        unused = sheet.powers - self.taught.keys()
        notes = ["Version PI has no list of powers, so the sheet's are not used."] * bool(unused)
        if unused and self.taught:
            notes = ["Of the sheet's powers, Version PI uses only those of the house rules."]
        return replace(
            shared, problems=[*shared.problems, *problems], notes=[*shared.notes, *notes]
        )
