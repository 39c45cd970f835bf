"""Blocks that lift things, hold them in the air, carry them about and let them go."""

import math
from collections.abc import Iterable, Sequence
from typing import ClassVar

from msgspec import structs

from ..core import effects
from ..core.commands import MAX_TARGETS
from ..core.errors import NotAllowed
from ..core.fields import Field, Flag, Number
from ..core.places import motion
from ..core.places.space import COMPASS
from ..core.play import Figure, Play
from ..core.prospects import Options
from ..core.records import Effect
from . import harm
from .aims import Targets
from .blocks import rounds, through_next_turn
from .conditions import FfgCondition
from .falling import LEVITATING, loss_of
from .feat import Feat
from .fights.health import Loss
from .fights.outlook import Outlook
from .ranges import BANDS, HOVER, band_at, band_between
from .sheet import MOST_SILHOUETTE, silhouette_of
from .upgrades import Upgrade
from .use import Aim, Block, Form, Hints, Means, Price, Result

STRENGTH = Upgrade("strength")
UNDER_A_CEILING = 3  # metres: the highest that an NPC supposes there is room to lift anyone
HEAVY = 2  # the least silhouette that is a strain to hold
SILHOUETTE = Number("silhouette", "Silhouette, with no token", 0, 0, MOST_SILHOUETTE, True)
PLACING = (
    Number("height", "Height (m)", HOVER, high=1000),
    Number("metres", "Move it (m)", 0, high=1000),
    motion.DIRECTION,
)


def _climb(feat: Feat) -> float:
    """The declared height, if it counts toward the range."""
    return height if (height := feat.attempt.number("height")) > HOVER else 0


def _bound_for(feat: Feat, subject: Figure) -> int:
    """The range band of the place that is declared for it, whatever walls are in the way."""
    attempt, here, token = feat.attempt, feat.actor.token, subject.token
    metres, height, way = attempt.number("metres"), _climb(feat), attempt.text("direction")
    if here and token and here.scene == token.scene and attempt.command.distance is None:
        east, south = token.x - here.x, token.y - here.y
        if way in COMPASS:
            angle = math.radians(45 * COMPASS.index(way))
            level = math.hypot(east + metres * math.sin(angle), south - metres * math.cos(angle))
        else:
            level = max(0, math.hypot(east, south) + (metres if way == "away" else -metres))
        top = motion.ground_under(feat.play, subject) + height
        return band_between(here, structs.replace(token, x=here.x + level, y=here.y, elevation=top))
    away = attempt.distance(subject) or 0
    return band_at(math.hypot(max(0, away + (-metres if way == "toward" else metres)), height))


def _place(feat: Feat, subject: Figure, ground: float) -> None:
    play, attempt = feat.play, feat.attempt
    if metres := attempt.number("metres"):
        moved, blocked = motion.carry(
            play, subject, metres, attempt.text("direction"), feat.actor.token
        )
        text = "{0} is moved {metres:g} m" + (", as far as a wall." if blocked else ".")
        play.note(text, subject.id, metres=round(moved, 1))
    if subject.token:
        motion.set_height(play, subject.token.id, ground + attempt.number("height"))


def _strain_of(silhouette: int) -> int:
    return silhouette if silhouette >= HEAVY else 0


class Things(Targets):
    """What is moved: the targets, or with none, something nearby that has no token."""

    fields: ClassVar[tuple[Field, ...]] = (SILHOUETTE,)

    def named(self, feat: Feat) -> Sequence[Figure]:
        return super().named(feat) if feat.attempt.targets else ()

    def moved(self, feat: Feat) -> Sequence[Figure]:
        return feat.named

    def silhouette(self, feat: Feat) -> int:
        sizes = (silhouette_of(figure.character) for figure in self.moved(feat))
        return max([feat.attempt.whole("silhouette"), *sizes])

    def prices(self, feat: Feat) -> Iterable[Price]:
        size = self.silhouette(feat)
        too_big = f"Silhouette {size} is too big for {feat.actor.name}, without Strength upgrades."
        return [*super().prices(feat), STRENGTH.price(feat, size, too_big)]

    def can_lift(self, form: Form, figure: Figure) -> bool:
        return not silhouette_of(figure.character) or form.owns(STRENGTH.id)


class Lift(Things):
    fields = (SILHOUETTE, *PLACING)
    hostile = True

    def conditions(self) -> Iterable[FfgCondition]:
        return [LEVITATING]

    def require(self, feat: Feat) -> None:
        for subject in feat.named if feat.options["metres"] else ():
            motion.require_bearing(feat.attempt, subject)
        if feat.options["sustain"] and not (feat.named and feat.options["height"]):
            raise NotAllowed("Only a target that is lifted off the ground can be held.")
        straining = feat.options["sustain"] and self._strain(feat)
        if straining and not harm.can_spend_strain(feat.actor.character):
            feat.play.forbid("Minions cannot choose to suffer strain.")

    def farthest(self, feat: Feat) -> int:
        unmarked = band_at(math.hypot(feat.attempt.number("metres"), _climb(feat)))
        ends = [_bound_for(feat, subject) for subject in feat.named] or [unmarked]
        return max(super().farthest(feat), *ends)

    def _strain(self, feat: Feat) -> int:
        return _strain_of(self.silhouette(feat))

    def describe(self, feat: Feat) -> str:
        thing = feat.names or f"something of silhouette {self.silhouette(feat)}"
        held = f", at {self._strain(feat)} strain a round" * bool(
            feat.dues.dice and self._strain(feat)
        )
        return f"{'lift' if feat.options['height'] else 'move'} {thing}{held}"

    def apply(self, feat: Feat, result: Result) -> None:
        play, height = feat.play, feat.attempt.number("height")
        if not feat.subjects:
            play.note("{0} moves it with the Force.", feat.actor.id, tone="good")
        for subject in feat.subjects:
            ground = motion.ground_under(play, subject)
            _place(feat, subject, ground)
            if height:
                size = max(feat.attempt.whole("silhouette"), silhouette_of(subject.character))
                strain = _strain_of(size) if feat.dues.dice else 0
                facts = {"ground": ground, "height": height, "strain": strain}
                pulse = rounds(feat, 1) if strain else None
                feat.begin(
                    LEVITATING, subject, through_next_turn(feat, subject), facts, pulse=pulse
                )
            else:
                effects.end(play, holds(feat, subject), "released")

    def reaches(self, form: Form, means: Means) -> Sequence[tuple[float, int]]:
        """A person takes a point of Strength, and the top of the lift must be in range too."""
        reaches = super().reaches(form, means.less(1))
        return [(metres - 0.5, price) for metres, price in reaches]

    def most(self, form: Form, means: Means) -> int:
        return super().most(form, means.less(1))

    def hints(self, form: Form, means: Means) -> Hints:
        return Hints({"height": UNDER_A_CEILING, "sustain": False}, 1)

    def ease(self, play: Play, form: Form, target: Figure) -> float:
        return self.can_lift(form, target) and not motion.holds_on(play, target.id)

    def detail(self, feat: Feat) -> str:
        return f"{feat.attempt.number('height'):g} m up, to drop next turn"

    def expect(self, feat: Feat, outlook: Outlook) -> None:
        """Letting them fall takes no action, so the fall is this action's damage."""
        for subject in () if feat.dues.dice else feat.subjects:
            if not motion.holds_on(feat.play, subject.id):
                wounds, strain = loss_of(feat.play, subject, feat.attempt.number("height"))
                outlook.hurt(subject, Loss(1, wounds, strain))
                outlook.begin(LEVITATING, subject, through_next_turn(feat, subject))


def holds(feat: Feat, subject: Figure) -> list[Effect]:
    return [e for e in motion.holds_on(feat.play, subject.id) if e.source == feat.actor.id]


def held_up(play: Play, user: str) -> list[Effect]:
    def work() -> list[Effect]:
        return [
            e for e in play.draft.all(Effect) if (e.condition, e.source) == (LEVITATING.id, user)
        ]

    return play.keep(("held up", user), work)


class Aloft(Aim):
    """What the user has in the air: the targets, or all of it."""

    takes_targets = True

    def named(self, feat: Feat) -> Sequence[Figure]:
        play = feat.play
        mine = {e.subject: play.figure_of(e) for e in held_up(play, feat.actor.id)}
        for target in feat.attempt.targets:
            if target.id not in mine:
                raise NotAllowed(f"{feat.actor.name} is not holding {target.name} up.")
        if not mine:
            raise NotAllowed(f"{feat.actor.name} is holding nothing up.")
        return feat.attempt.targets or [mine[id] for id in sorted(mine)]

    def occasions(self, play: Play, user: Figure, form: Form) -> Sequence[Options]:
        return [{}] * bool(held_up(play, user.id))

    def most(self, form: Form, means: Means) -> int:
        return MAX_TARGETS

    def ease(self, play: Play, form: Form, target: Figure) -> float:
        return any(e.source == form.character.id for e in motion.holds_on(play, target.id))


class Steer(Block):
    fields = PLACING

    def require(self, feat: Feat) -> None:
        for subject in feat.named:
            held = [hold for hold in holds(feat, subject) if hold.parent]
            if not held:
                raise NotAllowed("Only what a committed die holds can be moved without a roll.")
            motion.require_bearing(feat.attempt, subject)
            if _bound_for(feat, subject) > (reach := int(held[0].data.get("tether", len(BANDS)))):
                feat.play.forbid(f"The hold reaches only {BANDS[reach]} range.")

    def describe(self, feat: Feat) -> str:
        return f"move {feat.names}"

    def apply(self, feat: Feat, result: Result) -> None:
        for subject in feat.subjects:
            _place(feat, subject, motion.ground_under(feat.play, subject))
            for hold in holds(feat, subject):
                effects.amend(feat.play, hold, height=feat.attempt.number("height"))


class LetGo(Block):
    fields = (Flag("fall", "Let it fall"),)
    hostile = True

    def describe(self, feat: Feat) -> str:
        return f"let {feat.names} fall" if feat.options["fall"] else f"set {feat.names} down"

    def apply(self, feat: Feat, result: Result) -> None:
        held = [hold for subject in feat.subjects for hold in holds(feat, subject)]
        effects.end(feat.play, held, "lost" if feat.options["fall"] else "released")

    def hints(self, form: Form, means: Means) -> Hints:
        return Hints({"fall": True})

    def expect(self, feat: Feat, outlook: Outlook) -> None:
        for subject in feat.subjects if feat.options["fall"] else ():
            held = holds(feat, subject)
            if len(held) == len(motion.holds_on(feat.play, subject.id)):
                metres = float(held[0].data["height"])
                outlook.hurt(subject, Loss(1, *loss_of(feat.play, subject, metres)))
