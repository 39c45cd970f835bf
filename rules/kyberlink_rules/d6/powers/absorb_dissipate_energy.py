from collections.abc import Iterator

from msgspec.structs import replace

from ...core.fields import Number
from ...core.game import Manual, Status
from ...core.play import Figure, Play
from ...core.records import Option, Query
from ...core.rolling.checks import Modifier
from .. import harm, points, rounds
from ..ability import Ability, Mode, Step
from ..aims import Oneself
from ..bidding import RESISTING
from ..blocks import Keep, Tell
from ..conditions import D6Condition, Task, can_act
from ..contests import Contest, difficulty, numbers
from ..damage import Hit
from ..defenses import Defense, Threat
from ..efforts import Roll
from ..rolls import skill_roll
from ..sheet import sheet_of
from ..terms import Added, At, Chosen

ID = "absorb_dissipate_energy"
WORTH_AN_ACTION = 0.25  # the least chance at which it is tried by default
ABSORBING = D6Condition(
    "absorbing",
    Status(
        "absorbing",
        "Absorbing energy",
        "Takes no harm from a steady source of energy.",
        "absorbs the energy",
        "no longer absorbs the energy",
    ),
    vital=True,
)


def _roll_against(play: Play, victim: Figure, hit: Hit) -> Roll | None:
    sheet = sheet_of(victim.character)
    able = ID in sheet.powers and sheet.knows("control") and victim.character.is_living
    if not (hit.energy and able and can_act(play, victim)):
        return None
    roll = skill_roll(play, victim.id, Task("control", "defense"), label="Control, to absorb it")
    return replace(roll, points=points.MOST) if roll.has_dice else None


def _counter(play: Play, victim: Figure, threat: Threat) -> Iterator[Defense]:
    if roll := _roll_against(play, victim, threat.hit):
        harder = (Modifier("Moderate", -numbers(play)["moderate"]),)
        yield Defense("absorb", "Absorb it", roll, 1, modifiers=harder, forceful=True, soaks=True)


def _absorb(play: Play, victim: Figure, hit: Hit, damage: int) -> bool:
    who, roll = victim.id, _roll_against(play, victim, hit)
    if roll is None:
        return False
    needed = difficulty(play, who, "moderate").plus(Modifier("The damage", damage))
    contest = Contest(roll, needed, kind=RESISTING)
    known = roll if play.has_secret_numbers(who) else roll.without_secrets()
    chance, shown = contest.likelihood, replace(contest, effort=known).likelihood
    usual = "absorb" if shown >= WORTH_AN_ACTION else "none"
    options = (
        Option("absorb", "Absorb it", shown, "1 action"),
        Option("none", "Take the hit"),
    )
    prompt = f"{victim.name} is hit by {damage} damage of energy. Absorb it, at {needed.target}?"
    stakes = harm.of_hit(play, victim, replace(hit, damage=damage), warded=False).as_stakes("harm")
    stakes |= {"absorb safety": chance, "absorb actions": 1, "none safety": 0, "none actions": 0}
    if play.ask(Query("absorb", who, prompt, options, usual, stakes=stakes)) != "absorb":
        return False
    rounds.take_actions(play, who, 1)
    absorbed = contest.play_out(play).success
    if absorbed:
        play.note("{0} absorbs the energy, and is unhurt.", who, tone="good")
    return absorbed


SOURCE = Chosen(
    "source",
    "Source",
    {
        "sunburn": ("Sunburn", "very_easy"),
        "intense_sun": ("Intense sun", "easy"),
        "solar_wind": ("Solar wind", "moderate"),
        "radiation_storm": ("Radiation storm", "difficult"),
    },
)
DAMAGE = Added(Number("damage", "The damage rolled", 14, high=250, whole=True), "The damage")

ABSORB_DISSIPATE_ENERGY = Ability(
    ID,
    "Absorb/Dissipate Energy",
    "Take in heat, radiation, a blaster bolt or Force lightning, unharmed.",
    (
        Mode(
            Oneself(), (Step("control", SOURCE),), (Keep(ABSORBING),), "steady", "A steady source"
        ),
        Mode(
            Oneself(),
            (Step("control", At("moderate"), DAMAGE),),
            (Tell("{0} absorbs the attack, and takes no damage."),),
            "attack",
            "An attack rolled elsewhere",
        ),
    ),
    Manual(
        "When energy hits, the user is asked whether to absorb it, at Moderate plus the damage."
        " Success stops it all, and failure stops none. It can be kept up only against a steady"
        " source.",
        "What a steady source does to those who do not absorb it.",
        "Absorbing a hit is one action, and needs no declaring. After a failure, Strength and"
        " armour resist as usual.",
    ),
    ward=_absorb,
    counters=_counter,
)
