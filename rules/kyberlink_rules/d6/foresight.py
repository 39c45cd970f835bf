"""What may stop a hostile act before it is rolled: a master's will, or a victim's foresight."""

from msgspec.structs import replace

from ..core import effects
from ..core.game import Status
from ..core.places import voids
from ..core.play import Figure
from ..core.rolling.checks import Check, Modifier
from . import rounds
from .actions import Action
from .conditions import D6Condition, those
from .contests import Contest
from .rolls import skill_roll
from .sheet import sheet_of

FOREWARNED = D6Condition(
    "forewarned",
    Status("forewarned", "Forewarned", "Knows that an attack is coming.", "is forewarned", ""),
)


class Approach:
    """An attacker's way to a victim who may sense them coming."""

    def __init__(self, action: Action, victim: Figure) -> None:
        self.action, self.victim = action, victim
        play, attacker = action.play, action.actor
        if any(e.source == victim.id for e in those(play, attacker.id, lambda k: k.commands)):
            play.forbid(f"{attacker.name} cannot turn on the one who controls them.")
        self.sense = next(iter(those(play, victim.id, lambda kind: kind.foresees)), None)
        for warning in those(play, victim.id, lambda kind: kind is FOREWARNED):
            if warning.source == attacker.id and warning.data["round"] == rounds.name(play):
                wait = rounds.how_it_ends(play)
                play.forbid(f"{attacker.name} has declared an attack for next round.{wait}")
            if warning.source == attacker.id:
                self.sense = None
        if self.sense and voids.holds(play, attacker.token):
            self.sense = None
        self.contests: list[Contest] = []
        if self.sense and sheet_of(attacker.character).knows("control"):
            task = replace(action.task("control", "resistance"), dark_bonus=False)
            roll = skill_roll(play, attacker.id, task, label="Control, to hide the attack")
            secret = play.has_secret_numbers(victim.id)
            sensed = Modifier("Their Sense roll", int(self.sense.data["total"]), secret)
            self.contests = [
                Contest(roll, Check(attacker.id, "To beat it", 1, (sensed,)), decides=False)
            ]

    @property
    def is_foreseen(self) -> bool:
        return self.sense is not None and not self.contests

    @property
    def likelihood(self) -> float:
        """That it goes ahead."""
        return 1 if self.sense is None else sum(one.likelihood for one in self.contests)

    def notes(self) -> list[str]:
        unless = ", unless Control hides it" * bool(self.contests)
        text = f"{self.victim.name} senses danger, so this only declares the attack{unless}."
        return [text] if self.sense else []

    def goes_ahead(self) -> bool:
        play, attacker = self.action.play, self.action.actor
        if self.sense is None or any(one.play_out(play).success for one in self.contests):
            return True
        data = {"round": rounds.name(play)}
        with play.overtly():
            play.note("{0} senses an attack, which cannot come until next round.", self.victim.id)
            effects.begin(
                play,
                FOREWARNED,
                self.victim,
                source=attacker.id,
                data=data,
                tied_to=self.sense,
                quietly=True,
            )
        return False
