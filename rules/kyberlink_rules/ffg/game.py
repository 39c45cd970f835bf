"""Edge of the Empire as the core sees it."""

from collections.abc import Iterable, Mapping, Sequence

from ..core import effects
from ..core.commands import Harm, Milestone
from ..core.errors import Invalid, NotAllowed
from ..core.events import Offered
from ..core.fields import Flag, Number
from ..core.game import Bearing, Game, Incoming, Power, Reaction, SheetCheck
from ..core.play import Figure, Play
from ..core.records import Character
from ..core.time import milestones
from ..core.undo import history
from . import audit, bearings, destiny, force, mundane, reacting
from . import conditions as marks
from . import harm as wounds
from .campaign import FfgCampaign
from .choosing import NOTHING, SPEND
from .conditions import ROUND, FfgCondition
from .defenses import NONE
from .fights.fighting import FfgFighting
from .fortunes import CriticalInjury, DestinyRoll, Fall
from .homebrew.building import power_of
from .homebrew.recipe import FfgRecipe
from .pips import MOST_PIPS, OPPOSITE_PIPS
from .power import ForcePower
from .sheet import (
    MOST_RANKS,
    MOST_SILHOUETTE,
    FfgSettings,
    FfgSheet,
    strain_threshold,
    tracks_strain,
    wound_threshold,
)
from .word import PARLANCE

_PASSING = (
    *(marks.STAGGERED, marks.IMMOBILIZED, marks.DISORIENTED, marks.DISARMED),
    *marks.NEXT_CHECK,
)
_FELLING = (marks.INCAPACITATED, marks.DEAD, marks.DESTROYED)


class Ffg(Game):
    id = "ffg"
    name = "Edge of the Empire"
    parlance = PARLANCE
    round_seconds = ROUND
    zone_rule = "Levels 1 to 3 add or take one Force die, and 4 or 5 two. The last is never taken."
    sheet_type = FfgSheet
    settings_type = FfgSettings
    settings_fields = (
        Flag("oppose_powers", "Nemeses and player characters oppose every power"),
        Flag("players_add_boosts", "Players may add Boost dice"),
    )
    rulings = {
        "oppose_powers": "Nemeses and player characters oppose every power with Discipline.",
        "players_add_boosts": "Players may add Boost dice to their own checks.",
        "pips_flip_destiny": "Using the other side's pips flips a Destiny Point.",
        "dark_pips_earn_conflict": "Each dark pip earns a light side player character 1 Conflict.",
        "minions_use_pips": "Minions may use the other side's pips, and pay in wounds.",
        "conflict_for_trying": "A power that earns Conflict does so even when it fails.",
    }
    recipe_type = FfgRecipe
    off_map_fields = (
        Number("silhouette", "Silhouette", high=MOST_SILHOUETTE, whole=True),
        Number("willpower", "Willpower", 2, high=MOST_RANKS, whole=True),
        Number("soak", "Soak", high=1000, whole=True),
    )
    resources = {
        "wounds": "wounds",
        "strain": "strain",
        "committed": "committed Force dice",
        "conflict": "Conflict",
        "critical_injuries": "Critical Injuries",
    }
    verbs = {"wounds": ("suffers", "heals"), "strain": ("suffers", "recovers")}
    sustaining = "Committed to"
    commons = destiny.COMMONS
    spellings = {"forsee": "foresee"}
    campaign = FfgCampaign()
    milestones = {
        "end_scene": "Ends what lasts for an encounter. So does the end of a combat.",
        "new_session": "Gives back what may be used once a session.",
    }
    imposable = tuple(sorted(kind.id for kind in (*_PASSING, *_FELLING)))

    def __init__(self, powers: Sequence[ForcePower]) -> None:
        self.force_powers = tuple(powers)
        self.trees = {power.id: power.tree for power in powers}
        actions = mundane.actions([power.aid for power in powers if power.aid])
        every: list[Power] = [*powers, *actions, reacting.React()]
        every += [DestinyRoll(), CriticalInjury(), Fall()]
        self.powers = {power.id: power for power in every}
        kinds = [*_PASSING, *_FELLING, marks.OVERCOME, force.COMMITMENT, force.SET_ASIDE]
        kinds += [kind for power in powers for kind in power.conditions()]
        kinds += [kind for action in actions for kind in action.conditions()]
        self.conditions: Mapping[str, FfgCondition] = {kind.id: kind for kind in kinds}
        self.statuses = {kind.status.id: kind.status for kind in kinds if kind.status}
        reactions = [
            mode.reacts for power in powers for mode in power.modes.values() if mode.reacts
        ]
        self.fighting = FfgFighting(self)
        self.questions = {
            OPPOSITE_PIPS: range(MOST_PIPS + 1),
            SPEND: (NOTHING,),
            "defense": ("parry", "reflect", *reactions, NONE),
            "cover": (*reactions, NONE),
        }

    def with_powers(self, recipes: Sequence[FfgRecipe]) -> "Ffg":
        for recipe in recipes:
            for id in set(recipe.needs) & (self.powers.keys() - self.trees.keys()):
                raise Invalid(f"needs: {self.powers[id].name} is not a Force power.")
        return Ffg([*self.force_powers, *(power_of(one, self.conditions) for one in recipes)])

    def fresh(self, character: Character) -> dict[str, int]:
        return dict.fromkeys(self.resources, 0)

    def limits(self, character: Character) -> Mapping[str, int]:
        limits = {"wounds": wound_threshold(character)}
        if tracks_strain(character):
            limits["strain"] = strain_threshold(character)
        if rating := force.rating(character):
            limits["committed"] = rating
        return limits

    def harm(self, play: Play, who: str, harm: Harm) -> None:
        if not harm.by_hand:
            wounds.wound(play, who, harm.amount or 0)
            return
        # The sheet shows this figure already, and the table rolls its own Critical Injury.
        held = force.holds(play, who)
        wounds.change_wounds(play, play.character(who), harm.amount or 0)
        wounds.reckon(play, who)
        if held != force.holds(play, who):
            history.offer_correction(play, "retype the wounds")

    def adjust(self, play: Play, who: str, resource: str, by: int) -> None:
        character = play.character(who)
        if play.resource(who, resource) + by < 0:
            raise NotAllowed(f"{character.name}'s {self.resources[resource]} cannot go below 0.")
        if resource == "committed":
            force.adjust(play, play.figure(who, "actor"), by)
        elif resource == "wounds" or (
            resource == "strain" and by > 0 and not tracks_strain(character)
        ):
            wounds.change_wounds(play, character, by)
        else:
            play.change(who, resource, by, secret=play.has_secret_numbers(who))
        if resource in ("wounds", "strain"):
            wounds.reckon(play, who)

    def impose(self, play: Play, who: str, status: str, seconds: int | None) -> None:
        if status not in self.imposable:
            name = self.statuses[status].name
            raise NotAllowed(
                f"{name} cannot be imposed by hand: it comes from a power or a talent."
            )
        kind = self.conditions[status]
        if kind in _FELLING and seconds is None:
            wounds.fell(play, who, kind)
        elif status in marks.GONE:
            raise NotAllowed(f"{self.statuses[status].name} cannot be imposed for a set time.")
        else:
            ends = effects.after(play, seconds, play.clock.actor) if seconds else None
            effects.begin(play, kind, play.figure(who, "target"), ends=ends)
            if kind in _FELLING:
                force.lose_everything(play, who)

    def surroundings_changed(self, play: Play) -> None:
        force.check_tethers(play)

    def turn_began(self, play: Play, figure: Figure) -> None:
        # An edited threshold, or an undo out of order, may have brought them back under.
        if not wounds.is_over(play, figure.character):
            wounds.reckon(play, figure.id)

    def combat_ended(self, play: Play) -> None:
        milestones.expire(play, "end_scene")

    def reached(self, play: Play, milestone: Milestone) -> None:
        if milestone == "new_session" and any(play.commons.values()):
            empty = {"do": "configure", "table": {"destiny": {"light": 0, "dark": 0}}}
            text = "The players roll a new Destiny pool for each session."
            play.tell(Offered(text, "Empty the Destiny pool", empty, audience="gm"))

    def check_sheet(self, play: Play, who: str) -> SheetCheck:
        return audit.check_sheet(play.character(who), self.trees)

    def arrived(self, play: Play, who: str) -> None:
        figure, committed = Figure(play.character(who), None), play.resource(who, "committed")
        for resource in self.resources:
            play.count(who, resource, -min(0, play.resource(who, resource)))
        play.count(who, "committed", -max(0, committed))
        if wounds.is_over(play, figure.character):
            wounds.reckon(play, who, quietly=True)
        else:
            force.set_aside(
                play, figure, min(committed, force.rating(figure.character)), quietly=True
            )

    def is_spent(self, play: Play, who: str) -> bool:
        return play.has(who, "destroyed")

    def bearings(self, play: Play, who: str) -> Iterable[Bearing]:
        return bearings.of(play, who)

    def reactions(self, play: Play, defender: Figure, attack: Incoming) -> Iterable[Reaction]:
        return reacting.open_to(play, defender, attack)

    def derived_statuses(self, play: Play, who: str) -> Iterable[str]:
        return ()
