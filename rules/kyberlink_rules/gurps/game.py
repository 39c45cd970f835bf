"""GURPS as the core sees it."""

from collections.abc import Iterable, Mapping, Sequence

from ..core import effects
from ..core.commands import Harm, Milestone
from ..core.errors import NotAllowed
from ..core.fields import Flag, Number, Pick
from ..core.fighting import by_sheet
from ..core.game import Bearing, Game, Incoming, Power, Reaction, SheetCheck
from ..core.play import Figure, Play
from ..core.records import Character, Effect
from . import afflictions, ailments, audit, concentration, injury, maintenance, mending, recovery
from . import conditions as marks
from .ability import LOCKED_OUT
from .attack import Attack, Feint
from .bearings import bearings_on
from .campaign import GurpsCampaign
from .conditions import GurpsCondition, is_reeling, is_tired
from .dark_side import ledger, renouncing
from .dark_side.calling import DARK_POWER, CallDarkSide
from .dark_side.final_strike import FinalStrike
from .dark_side.spirits import FADED, FORCE_SPIRIT, VISITED, ForceSpirit
from .defenses import DEFENDED, FEINTED, WITH_EFFORT
from .electronics import POWERED_DOWN
from .fighting.fighting import GurpsFighting
from .fighting.prowess import prowess_by
from .force import FULL_CORRUPTION
from .force_skill import ForceSkill
from .hindrances import HINDRANCES
from .homebrew.recipe import GurpsRecipe
from .homebrew.rulings import RULINGS
from .incoming import reactions_to
from .mundane import SuccessRoll
from .reactions import ReactionRoll
from .reflexes import Deflection, EachTurn, EachYear, reflexes_of
from .sheet import MAX_KG, SPELLINGS, GurpsSettings, GurpsSheet, max_fp, max_hp, sheet_of
from .sight import SENSING_FOES
from .skill import Skill
from .word import PARLANCE

_INCAPACITATING = (marks.UNCONSCIOUS, marks.MORTALLY_WOUNDED, marks.DEAD, marks.DESTROYED)
_GENERAL = (
    *(marks.STUNNED, marks.DEAFENED, marks.SHOCK, marks.PRONE, marks.DISARMED, *_INCAPACITATING),
    *(injury.KNOCKDOWN_STUN, injury.COLLAPSING, maintenance.MAINTAINING, LOCKED_OUT),
    *(concentration.CONCENTRATING, DEFENDED, FEINTED, SENSING_FOES, POWERED_DOWN),
    *(ledger.CORRUPTED, DARK_POWER, renouncing.RENOUNCING, FORCE_SPIRIT, FADED, VISITED),
    *ailments.AILMENTS,
    *afflictions.CONDITIONS,
    *HINDRANCES,
)
_PLAINLY_IMPOSED = (
    *("confused", "deafened", "disarmed", "prone", "powered_down"),
    *("blinded", "suffocating", "crippled", "maimed", "bleeding", "poisoned", "diseased"),
    *(kind.id for kind in HINDRANCES),
)


class Gurps(Game):
    id = "gurps"
    name = "GURPS"
    parlance = PARLANCE
    round_seconds = 1
    zone_rule = "Each level is +1 or −1 to Force skills, and counts toward upkeep."
    sheet_type = GurpsSheet
    settings_type = GurpsSettings
    settings_fields = (
        Pick(
            "force_level",
            "Force level",
            {str(n): f"Strong, +{n}" for n in range(5, 0, -1)}
            | {"0": "Normal"}
            | {str(-n): f"Weak, −{n}" for n in range(1, 6)}
            | {"none": "Void"},
        ),
        Pick("aspect", "Aspect", {"": "Neither side", "light": "Light Side", "dark": "Dark Side"}),
        Flag("soft_ground", "Falls land on soft ground"),
        Pick(
            "darkness",
            "Darkness",
            {"0": "None"} | {str(n): f"−{n}" for n in range(1, 10)} | {"10": "Total"},
        ),
        Flag("declare_defenses_first", "Without Combat Sense, defend before the attack is rolled"),
    )
    off_map_fields = (
        Number("weight_kg", "Weight (kg)", default=70, high=MAX_KG),
        Number("will", "Will", default=10, high=200),
        Number("iq", "IQ", default=10, high=200),
    )
    spellings = SPELLINGS
    rulings = RULINGS
    recipe_type = GurpsRecipe
    sustaining = "Maintaining"
    campaign = GurpsCampaign()
    milestones = {
        "end_day": "Makes the rolls that are due once a day, such as against the dark side."
    }

    def __init__(self, skills: Sequence[Skill]) -> None:
        self.resources = {
            "hp": "HP",
            "fp": "FP",
            "dark_side_points": "Dark Side Points",
            "dark_side_penalty": "Dark Side Penalty",
            "forfeited_points": "forfeited character points",
            "rads": "rads",
            "missed_sleep": "sleepless hours",
        }
        self.skills, self.fighting, self.prowess = skills, GurpsFighting(), prowess_by(skills)
        self.reflexes = by_sheet(
            lambda who: [skill for skill in skills if skill.reflex and skill.level(who) is not None]
        )
        deflections = [
            skill.id + effort
            for skill in skills
            if isinstance(skill.reflex, Deflection)
            for effort in ("", WITH_EFFORT)
        ]
        self.questions = {
            "defense": ("dodge", "parry", "block", *deflections, "none"),
            "cover": (*deflections, "none"),
            "stance": ("stand", "stand_with_effort", "none"),
            "resist": ("allow", "resist"),
        }
        powers: list[Power] = [
            *map(ForceSkill, skills),
            *(Attack(), Feint(), SuccessRoll([skill.id for skill in skills])),
            *(ReactionRoll(), recovery.NaturalRecovery(), ForceSpirit()),
            *(CallDarkSide(), renouncing.RenounceDarkSide(), FinalStrike()),
        ]
        self.powers = {power.id: power for power in powers}
        blocks = [block for skill in skills for mode in skill.modes for block in mode.blocks]
        conditions = [*_GENERAL, *(kind for block in blocks for kind in block.conditions())]
        self.conditions: Mapping[str, GurpsCondition] = {kind.id: kind for kind in conditions}
        self.statuses = {kind.status.id: kind.status for kind in conditions if kind.status}
        final = (kind.id for kind in _INCAPACITATING)
        self.imposable = sorted({"stunned", *final, *_PLAINLY_IMPOSED, *afflictions.BY_STATUS})

    def with_powers(self, recipes: Sequence[GurpsRecipe]) -> "Gurps":
        ids = [skill.id for skill in self.skills], [recipe.id for recipe in recipes]
        return Gurps([*self.skills, *(recipe.skill(*ids) for recipe in recipes)])

    def fresh(self, character: Character) -> dict[str, int]:
        penalty = min(sheet_of(character).trait("dark_side_penalty"), FULL_CORRUPTION)
        own = {"hp": max_hp(character), "fp": max_fp(character), "dark_side_penalty": penalty}
        return dict.fromkeys(self.resources, 0) | own

    def limits(self, character: Character) -> Mapping[str, int]:
        return {"hp": max_hp(character), "fp": max_fp(character)}

    def harm(self, play: Play, who: str, harm: Harm) -> None:
        (injury.injured_by_hand if harm.by_hand else injury.injure)(play, who, harm.amount or 0)

    def adjust(self, play: Play, who: str, resource: str, by: int) -> None:
        result = play.resource(who, resource) + by
        if resource not in ("hp", "fp") and result < 0:
            raise NotAllowed(f"{self.resources[resource]} cannot go below 0.")
        if resource == "dark_side_penalty" and result > FULL_CORRUPTION:
            raise NotAllowed(f"Dark Side Penalty stops at {FULL_CORRUPTION}.")
        if resource == "dark_side_points":
            ledger.earn(play, who, by)
        elif resource == "dark_side_penalty":
            ledger.change_penalty(play, who, by)
        else:
            play.change(who, resource, by, secret=play.has_secret_numbers(who))
            mending.mend(play, who)

    def impose(self, play: Play, who: str, status: str, seconds: int | None) -> None:
        subject = play.figure(who, "target")
        final = next((kind for kind in _INCAPACITATING if kind.id == status), None)
        if status == "stunned":
            injury.stun(play, subject, seconds, play.clock.actor)
        elif final and seconds is None:
            injury.incapacitate(play, who, final)
        elif status in afflictions.BY_STATUS:
            afflictions.BY_STATUS[status].inflict(play, subject, seconds, play.clock.actor)
        elif status in _PLAINLY_IMPOSED:
            condition = self.conditions[status]
            ailments.afflict(play, condition, subject, seconds, play.clock.actor)
            if condition.stops_actions:
                maintenance.fell(play, who)
        else:
            how = "for a set time" if final else "by hand: it comes from a skill or an injury"
            raise NotAllowed(f"{self.statuses[status].name} cannot be imposed {how}.")

    def surroundings_changed(self, play: Play) -> None:
        maintenance.check_surroundings(play)

    def cutting_off(self, play: Play, lost: Sequence[Effect]) -> None:
        maintenance.cancel(play, lost)

    def turn_began(self, play: Play, figure: Figure) -> None:
        for reflex, skill in reflexes_of(play, figure, EachTurn):
            reflex.run(play, figure, skill)

    def combat_ended(self, play: Play) -> None:
        concentration.finish_all(play)

    def reached(self, play: Play, milestone: Milestone) -> None:
        for figure in play.everyone() if milestone == "end_day" else ():
            for effect, kind in marks.conditions_on(play, figure.id):
                if kind.on_day:
                    effects.act(play, effect, kind.on_day)
            ledger.reckon(play, figure.id)
            renouncing.reflect(play, figure.id)
            recovery.new_day(play, figure.id)

    def year_began(self, play: Play) -> None:
        for figure in play.everyone():
            for reflex, skill in reflexes_of(play, figure, EachYear):
                reflex.run(play, figure, skill)

    def check_sheet(self, play: Play, who: str) -> SheetCheck:
        return audit.check_sheet(play, play.character(who), self.skills)

    def arrived(self, play: Play, who: str) -> None:
        if play.resource(who, "dark_side_penalty") >= FULL_CORRUPTION:
            effects.begin(play, ledger.CORRUPTED, Figure(play.character(who), None), quietly=True)

    def is_spent(self, play: Play, who: str) -> bool:
        return play.has(who, "destroyed")

    def bearings(self, play: Play, who: str) -> Iterable[Bearing]:
        return bearings_on(play, who)

    def reactions(self, play: Play, defender: Figure, attack: Incoming) -> Iterable[Reaction]:
        return reactions_to(play, defender, attack)

    def derived_statuses(self, play: Play, who: str) -> Iterable[str]:
        if play.has(who, *marks.GONE):
            return []
        character = play.character(who)
        tests = {"reeling": is_reeling, "tired": is_tired}
        return [status for status, applies in tests.items() if applies(play, character)]
