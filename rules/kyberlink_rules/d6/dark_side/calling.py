"""Calling upon the dark side, and the price of failure."""

from collections.abc import Collection, Iterable, Sequence

from msgspec.structs import replace

from ...core import effects
from ...core.attempt import Attempt
from ...core.fields import Flag, Number
from ...core.game import Manual, Status
from ...core.places import voids
from ...core.plain import PlainPower
from ...core.play import Figure, Play
from ...core.prospects import Idea, Result, Sway, Toll
from ...core.records import Character, Effect, Option, Query, Value
from ...core.rolling.checks import Check, Modifier
from .. import ideas, outlook, points, rounds, wounds
from ..actions import ROUND_FIELDS, Action
from ..codes import LEVELS, Code, Level
from ..conditions import D6Condition, require_alive
from ..contests import Contest, difficulty, numbers
from ..efforts import roll_plainly
from ..fighters import Mark
from ..rolls import best_roll, require_dice
from ..sheet import sheet_of
from ..skills import ATTRIBUTES, FORCE_SKILLS, title_of
from . import ledger

PER_EARLIER_CALL = 3
A_CALL = 0.03  # its weight: it makes the next harder, and bars Character Points
SACRIFICES: tuple[str, ...] = (*ATTRIBUTES, *FORCE_SKILLS)


def _lost(effect: Effect, names: Collection[str | None]) -> Code:
    return Code(-int(effect.data["dice"]) * (effect.data["from"] in names))


DARK_SURGE = D6Condition(
    "dark_surge", points.SURGE, label="The dark side's point", doubles=True, enduring=True
)
DRAINED = D6Condition(
    "drained",
    Status(
        "drained",
        "Drained",
        "The dark side has taken dice from an attribute or a Force skill. The GM gives them back by"
        " removing this.",
        "is drained by the dark side",
        "regains what the dark side took",
    ),
    label="Lost to the dark side",
    alters=_lost,
    enduring=True,
)


def lost_dice(play: Play, who: str) -> dict[str, int]:
    drains = effects.of_kind(play, who, DRAINED)
    return {str(effect.data["from"]): int(effect.data["dice"]) for effect in drains}


def _take_a_die(play: Play, caller: Figure) -> None:
    who, sheet, lost = caller.id, sheet_of(caller.character), lost_dice(play, caller.id)
    owned = [name for name in SACRIFICES if name in ATTRIBUTES or sheet.knows(name)]
    codes = {name: sheet.code(name) + Code(-lost.get(name, 0)) for name in owned}
    options = tuple(
        Option(
            name, f"{title_of(name)}: {code} → {code + Code(-1)}", cost="death" * (code.dice <= 1)
        )
        for name, code in codes.items()
    )
    prompt = f"{caller.name} has too few Character Points. Which loses a die to the dark side?"
    default = max(codes, key=lambda name: codes[name])
    name = str(play.ask(Query("sacrifice", who, prompt, options, default)))
    dice = lost.get(name, 0) + 1
    earlier = [e for e in effects.of_kind(play, who, DRAINED) if e.data["from"] == name]
    with play.covertly(caller.character.npc):
        detail = f"{title_of(name)} −{dice}D"
        data: dict[str, Value] = {"from": name, "dice": dice}
        effects.begin(play, DRAINED, caller, source=caller.id, data=data, detail=detail)
        effects.end(play, earlier, "expired", quietly=True)
        play.note("The dark side takes 1D of {0}'s {name}.", who, name=title_of(name), tone="bad")
    if codes[name].dice <= 1:
        ledger.consume(play, caller)
        wounds.die(play, caller)


class Call(Action):
    takes = 0

    def __init__(self, attempt: Attempt) -> None:
        super().__init__(attempt)
        play, caller = self.play, self.actor
        require_alive(play, caller)
        voids.require_force(play, caller)
        if sheet_of(caller.character).unbeliever:
            play.forbid(f"{caller.name} does not believe in the Force, so cannot call on it.")
        points.require_no_character_point_spent(play, caller)
        known = ["control"] * sheet_of(caller.character).knows("control")
        tasks = (self.task(skill, "free") for skill in (*known, "perception"))
        roll = replace(best_roll(play, caller.id, tasks), points=0)
        require_dice(play, roll)
        self.calls = int(play.recall("dark_side_calls", caller.id) or 0)
        self.contest = Contest(roll, self._difficulty())

    def _difficulty(self) -> Check:
        who, ladder, number = self.actor.id, list(LEVELS), numbers(self.play)
        start: Level = "easy" if sheet_of(self.actor.character).is_sensitive else "moderate"
        meant = ladder[ladder.index(start) + 2 * (not self.attempt.options["harmful"])]
        easier = ladder[ladder.index(meant) - 1]
        return difficulty(self.play, who, start).plus(
            Modifier("Meant to harm nobody", number[meant] - number[start]),
            ledger.easing(self.play, who, number[meant] - number[easier]),
            Modifier("Earlier calls in this adventure", PER_EARLIER_CALL * self.calls),
            Modifier("Anger, hatred or fear", -self.attempt.whole("emotion")),
        )

    def contests(self) -> Sequence[Contest]:
        return [self.contest]

    def notes(self) -> Sequence[str]:
        return [
            "It earns a Dark Side Point, win or lose. Success doubles dice for this round.",
            "Failure costs 1D Character Points, or else a die of an attribute or a Force skill.",
        ]

    def results(self) -> Sequence[Result]:
        play, user = self.play, self.actor
        gain = outlook.of_use_now(play, user, outlook.change_by(play, user, Mark(DARK_SURGE.id)))
        shelter = gain.toughness * outlook.REST_OF_THE_ROUND
        return [Sway(user.id, self.contest.likelihood, 1, gain.menace, shelter)]

    def tolls(self) -> Sequence[Toll]:
        play, who = self.play, self.actor.id
        pays = min(1, play.resource(who, "character_points") / 6)
        lost = "Character Points" if pays == 1 else "a die for good"
        price = (1 - self.contest.likelihood) * (0.15 * pays + 1 - pays)
        risk = f"{lost} if it fails" * (self.contest.likelihood < 1)
        return [outlook.dark_side_toll(play, who), Toll(risk, A_CALL + price)]

    def perform(self) -> bool:
        play, caller, who = self.play, self.actor, self.actor.id
        play.remember("dark_side_calls", who, value=self.calls + 1, until="end_adventure")
        rounds.note(play, "called", who)
        ledger.earn(play, caller, 1, "calling upon the dark side")
        if self.contest.play_out(play).success:
            effects.begin(play, DARK_SURGE, caller, source=caller.id, ends=rounds.end(play))
            return True
        price = roll_plainly(play, who, "the dark side's price", 1)
        if price <= play.resource(who, "character_points"):
            secret = play.has_secret_numbers(who)
            play.change(who, "character_points", -price, "the dark side's price", secret=secret)
        else:
            _take_a_die(play, caller)
        return False


class CallDarkSide(PlainPower):
    id = "call_dark_side"
    name = "Call upon the dark side"
    summary = "Earn a Dark Side Point for a chance at a Force Point, to be spent at once."
    group = "The dark side"
    action = Call
    options = (
        Flag("harmful", "To bring harm or pain", default=True),
        Number("emotion", "Eased by anger or fear", 0, high=40, whole=True, offered_to="gm"),
        *ROUND_FIELDS,
    )
    manual = Manual(
        "Earns a Dark Side Point and rolls its fall die. Then the better of Control and Perception"
        " is rolled: Easy for the Force-sensitive and Moderate for others, two levels harder if no"
        " harm is meant, one easier for the consumed, and +3 for each earlier call in the"
        " adventure. Success doubles dice for the round, on top of any other Force Point. Failure"
        " takes 1D Character Points, or else a die of an attribute or Force skill that the player"
        " picks. At 0D the caller is consumed and dies. An unbeliever cannot call.",
        "How far anger, hatred or fear lowers the difficulty.",
        "The difficulty uses the caller's standing before the call. The roll takes an action's"
        " penalties, but adds no action to the round. Someone who cannot pay in full keeps their"
        " Character Points. A lost die comes off the attribute's skills too. Nobody can call in a"
        " round in which they have spent a Character Point.",
    )

    def rating(self, character: Character) -> str | None:
        return "" if character.is_living and not sheet_of(character).unbeliever else None

    def ideas(self, play: Play, user: Figure) -> Iterable[Idea]:
        """It occurs only to a Force user whom the dark side has touched already."""
        who = user.id
        if not sheet_of(user.character).uses_the_force:
            return ()
        touched = ledger.is_tempted(play, who) or ledger.is_consumed(play, who)
        barred = rounds.noted(play, "called", who) or rounds.noted(play, "character_points", who)
        ready = touched and not barred and not play.has(who, points.SURGE.id)
        return [Idea({}, "nobody")] if ready and ideas.can_strike_now(play, user) else ()
