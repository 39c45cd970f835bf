"""Lightning: Alter by itself, for a fixed amount of damage."""

from collections.abc import Iterable, Sequence
from functools import partial

from msgspec import structs

from ...core import flashes
from ...core.attempt import Attempt
from ...core.errors import NotAllowed
from ...core.fields import Number
from ...core.game import Manual
from ...core.places import voids
from ...core.play import Figure, Play
from ...core.prospects import Idea, Result, Toll
from ...core.targets import one_target
from .. import ideas, outlook
from ..conditions import is_gone
from ..contests import Contest, difficulty
from ..damage import Hit, suffer
from ..dark_side import ledger
from ..defenses import Exchange
from ..sheet import sheet_of
from .channelling import Channelling, RawForce, extras
from .defenses import Arc
from .enhancing import FORCE_FIELDS

FULL_DAMAGE = 25


class Bolt(Channelling):
    hostile = repeats = dark = True

    def __init__(self, attempt: Attempt) -> None:
        super().__init__(attempt)
        self.victim = victim = one_target(attempt, "Lightning")
        roll = self.force_alone("alter", self.task("alter", "attack", foe=victim))
        if is_gone(self.play, victim.id):
            raise NotAllowed(f"{victim.name} is past harming.")
        attempt.require_sight(victim)
        voids.require_force(self.play, self.actor, [victim])
        self.hit = Hit(attempt.whole("damage"), energy=True, armor="ignored", at_least="stunned")
        threat = Arc(
            self.actor, "Lightning", self.hit, difficulty(self.play, self.actor.id, "easy")
        )
        self.exchange = Exchange(self.play, roll, victim, threat)

    def contests(self) -> Sequence[Contest]:
        return [self.exchange.expected()]

    def notes(self) -> Sequence[str]:
        return [f"A hit does {self.hit}, ignores armour, and at least stuns."]

    def results(self) -> Sequence[Result]:
        return [self.exchange.harm().on(self.victim.id, self.exchange.likelihood)]

    def tolls(self) -> Sequence[Toll]:
        toll = outlook.dark_side_toll(self.play, self.actor.id)
        toll = structs.replace(toll, words="perhaps a Dark Side Point")
        return [toll] * self.victim.character.is_living

    def perform(self) -> bool:
        result = self.exchange.play_out()
        self.play.value = result.total
        flashes.show(self.play, self.actor, "bolt")
        if result.success:
            suffer(self.play, self.victim, self.hit)
        if self.victim.character.is_living:
            ledger.offer(self.play, self.actor.id, "turned lightning on a living being.")
        return result.success


class Lightning(RawForce):
    id = "lightning"
    name = "Lightning"
    summary = "Strike someone in sight for 25 damage, through any armour."
    action = Bolt
    options = (Number("damage", "Damage", FULL_DAMAGE, 1, FULL_DAMAGE, whole=True), *FORCE_FIELDS)
    manual = Manual(
        "Rolls Alter alone against the victim's dodge. A hit does 25 damage, or less if its user"
        " holds back, against Strength without armour. The victim is at least stunned.",
        "Whether it earns a Dark Side Point: the card offers the award.",
        "The dodge is at −1D, and the attacker takes ties. Undodged, it needs Easy. It cannot be"
        " parried.",
    )

    def ideas(self, play: Play, user: Figure) -> Iterable[Idea]:
        more = extras(play, user, sheet_of(user.character).code("alter").dice, repeats=True)
        return [Idea({}, "foe", extras=more, ease=partial(ideas.ease_of_hitting, play, user, None))]
