"""What the two D6 rulesets share, as the core sees it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import cast

from ..core import effects
from ..core.commands import Choice, Harm, Milestone
from ..core.errors import NotAllowed
from ..core.fields import Field, Flag, Number, Pick, Text
from ..core.game import Bearing, Game, Incoming, Power, Reaction, SheetCheck
from ..core.play import Figure, Play
from ..core.records import Character, Effect
from . import bearings, defenses, force_points, healing, points, reacting, rolls, rounds, wounds
from .bidding import ACTING, RESISTING
from .campaign import D6Campaign
from .conditions import POISONED, UNCONSCIOUS, D6Condition, Task, is_gone, let_go
from .damage import Hit, Ward, suffer
from .dark_side import calling, ledger
from .dark_side.atoning import Atone
from .defenses import Defense, Threat
from .efforts import Source
from .fighting import D6Fighting
from .foresight import FOREWARNED
from .sheet import MAX_KG, D6Settings, D6Sheet, sheet_of
from .skills import FORCE_SKILLS, title_of
from .word import PARLANCE
from .wounds import Injury

WILD_ONE = Pick(
    "wild_one",
    "A 1 on the wild die",
    {
        "counts": "Counts normally",
        "removes": "Removes itself and the highest die",
        "complication": "Counts, and brings a complication",
    },
)
_SHARED = (
    *(*wounds.CONDITIONS, healing.STABILIZED, POISONED, FOREWARNED, points.FORCE_POINT),
    *(ledger.CONSUMED, ledger.ATONING, calling.DARK_SURGE, calling.DRAINED),
)


class D6Game(Game):
    """A ruleset gives its own powers, with `check` and `attack`, and their conditions."""

    round_seconds = rounds.SECONDS
    sustaining = "Keeping up"
    zone_rule = "Each level is +1 or −1 to Control, Sense and Alter rolls."
    sheet_type = D6Sheet
    settings_type = D6Settings
    settings_fields: Sequence[Field] = (WILD_ONE,)
    rulings: Mapping[str, str] = {
        "wild_one": "What a 1 on the wild die does.",
        "difficulties": "Which number of its band a level takes. Moderate is 15, 13 or 11.",
        "dark_dice": "Each Dark Side Point offers +1D to Force rolls.",
        "dark_powers": "When a dark power earns its Dark Side Point. With offered, you award it.",
    }
    off_map_fields = (
        Number("weight_kg", "Weight (kg)", default=70, high=MAX_KG),
        Text("species", "Species"),
        Flag("force_sensitive", "Force-sensitive"),
    )
    resources = {
        "force_points": "Force Points",
        "character_points": "Character Points",
        "dark_side_points": "Dark Side Points",
    }
    verbs = dict.fromkeys(("force_points", "character_points"), ("gains", "spends"))
    injuries = {level: level.replace("_", " ").capitalize() for level in wounds.LEVELS}
    milestones: Mapping[Milestone, str] = {
        "end_adventure": "Settles spent Force Points, counts atonement, and makes calling upon the"
        " dark side easy again."
    }
    spellings: Mapping[str, str] = {}
    wards: Sequence[Ward] = ()
    campaign = D6Campaign()
    fighting = D6Fighting()
    parlance = PARLANCE

    def __init__(
        self,
        powers: Iterable[Power],
        conditions: Iterable[D6Condition],
        questions: Mapping[str, Sequence[Choice]],
    ) -> None:
        shared = (
            *(force_points.SpendForcePoint(), healing.FirstAid(), healing.Rest()),
            *(force_points.SettleForcePoint(), calling.CallDarkSide(), Atone()),
        )
        self.powers = {power.id: power for power in (*powers, *shared)}
        kinds = (*_SHARED, *conditions)
        self.conditions: Mapping[str, D6Condition] = {kind.id: kind for kind in kinds}
        self.statuses = {kind.status.id: kind.status for kind in kinds if kind.status}
        self.imposable = sorted(
            {*wounds.LEVELS, "unconscious", "poisoned", "stabilized", "consumed"}
        )
        self.questions = {
            "defense": ("dodge", "parry", "none"),
            ACTING: range(points.MOST_DEFENDING + 1),
            RESISTING: range(points.MOST_DEFENDING + 1),
            "sacrifice": calling.SACRIFICES,
            reacting.STOPPED: ("yes", "no"),
            **questions,
        }

    def free_actions(self, play: Play, who: str) -> int:
        return 1

    def upkeep(self, play: Play, power: str | None) -> int:
        """The actions that keeping it up takes in each round."""
        return 1

    def action_penalty(self, play: Play, who: str, task: Task) -> Source:
        return rolls.action_penalty(play, who, task)

    def defenses(self, play: Play, victim: Figure, threat: Threat) -> Iterable[Defense]:
        """Of two with one id, the later stands."""
        return defenses.usual(play, victim, threat)

    def counters(self, play: Play, victim: Figure, threat: Threat) -> Iterable[Defense]:
        """Against an attack that was rolled elsewhere. Only the forceful are offered."""
        return self.defenses(play, victim, threat)

    def soak(self, play: Play, victim: Figure, hit: Hit) -> Defense | None:
        """The roll with which one of the wards would meet it."""
        return None

    def last_resorts(self, play: Play, user: Figure) -> bool:
        """Whether someone who is down has a power to try even so."""
        return False

    def bearings(self, play: Play, who: str) -> Iterable[Bearing]:
        return bearings.bearings(play, who)

    def reactions(self, play: Play, defender: Figure, attack: Incoming) -> Iterable[Reaction]:
        return reacting.reactions(play, defender, attack)

    def fresh(self, character: Character) -> dict[str, int]:
        start = (1 + sheet_of(character).is_sensitive) * (character.kind == "person")
        return dict.fromkeys(self.resources, 0) | {"force_points": start}

    def harm(self, play: Play, who: str, harm: Harm) -> None:
        victim, level = _figure(play, who), cast(Injury | None, harm.level)
        if harm.by_hand and (level or harm.amount):
            wounds.injured_by_hand(play, victim, level)
        elif level:
            wounds.injure(play, victim, level)
        elif harm.amount:
            suffer(play, victim, Hit(harm.amount, armor="ignored"))

    def adjust(self, play: Play, who: str, resource: str, by: int) -> None:
        if by < 0 and play.resource(who, resource) + by < 0:
            raise NotAllowed(f"{self.resources[resource]} cannot go below 0.")
        if resource == "dark_side_points" and by > 0:
            ledger.earn(play, _figure(play, who), by)
        else:
            play.change(who, resource, by, secret=play.has_secret_numbers(who))

    def impose(self, play: Play, who: str, status: str, seconds: int | None) -> None:
        subject, name = _figure(play, who), self.statuses[status].name
        if status not in self.imposable:
            raise NotAllowed(f"{name} cannot be imposed by hand: it comes from a power or a roll.")
        if seconds and status not in ("stunned", "unconscious", "poisoned"):
            raise NotAllowed(f"{name} cannot be imposed for a set time.")
        ends = effects.after(play, seconds, None) if seconds else None
        if status in wounds.LEVELS:
            wounds.impose(play, subject, status, seconds)
        elif status == "consumed":
            ledger.consume(play, subject)
        elif status == "stabilized":
            healing.stabilize(play, subject)
        elif status == "unconscious":
            effects.begin(play, UNCONSCIOUS, subject, ends=ends, data={"at": play.clock.now})
            let_go(play, who)
        else:
            effects.begin(play, self.conditions[status], subject, ends=ends)

    def surroundings_changed(self, play: Play) -> None:
        watching = [e for e in play.draft.all(Effect) if self.conditions[e.condition].on_move]
        scene = play.scene  # of the action that moved something, if one did
        for id in sorted(effect.id for effect in watching):
            effect = play.draft.get(Effect, id)
            if effect and (on_move := self.conditions[effect.condition].on_move):
                play.attend(effect.token)
                with play.covertly(effect.hidden):
                    on_move(play, effect)
        play.scene = scene

    def turn_began(self, play: Play, figure: Figure) -> None:
        return None

    def combat_ended(self, play: Play) -> None:
        """The round is over too, though the clock has not moved."""
        over = [e for e in play.draft.all(Effect) if e.ends == rounds.end(play)]
        effects.end(play, sorted(over, key=lambda effect: effect.id), "expired")

    def reached(self, play: Play, milestone: Milestone) -> None:
        for figure in play.everyone() if milestone == "end_adventure" else ():
            force_points.review(play, figure)
            ledger.count_adventure(play, figure.id)
            if ledger.is_consumed(play, figure.id) and not figure.character.npc:
                text = "{0} is consumed, and earns no Character Points for the adventure."
                play.note(text, figure.id, secret=True)

    def check_sheet(self, play: Play, who: str) -> SheetCheck:
        character = play.character(who)
        sheet, problems = sheet_of(character), []
        if sheet.uses_the_force and not character.is_living:
            problems.append("Only the living can use the Force.")
        elif sheet.uses_the_force and not sheet.force_sensitive:
            problems.append("It has Force skills but no mark, so it counts as Force-sensitive.")
        if sheet.unbeliever and sheet.uses_the_force:
            problems.append("An unbeliever cannot have learned Force skills.")
        most = force_points.MOST_FOR_THE_INSENSITIVE
        if not sheet.is_sensitive and play.resource(who, "force_points") > most:
            problems.append(f"Only the Force-sensitive hold more than {most} Force Points.")
        unplaced = (s for s in sheet.skills if s not in FORCE_SKILLS and not sheet.attribute_of(s))
        notes = [
            *(
                f"{title_of(skill)} has no attribute, so no change to one reaches it."
                for skill in unplaced
            ),
            *(
                f"The dark side has taken {dice}D of {title_of(name)}. Leave the sheet as it is:"
                " Kyberlink takes that off every roll."
                for name, dice in calling.lost_dice(play, who).items()
            ),
        ]
        return SheetCheck({}, problems, notes)

    def arrived(self, play: Play, who: str) -> None:
        character = play.character(who)
        if sheet_of(character).consumed:
            ledger.consume(play, Figure(character, None), quietly=True)

    def is_spent(self, play: Play, who: str) -> bool:
        return is_gone(play, who) and play.character(who).kind == "object"

    def derived_statuses(self, play: Play, who: str) -> Iterable[str]:
        return ()


def _figure(play: Play, who: str) -> Figure:
    return Figure(play.character(who), next(iter(play.tokens_here(who)), None))
