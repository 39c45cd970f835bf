"""Blocks that say who a skill's subjects are."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from msgspec import structs

from ..core import effects, roster
from ..core.attempt import Attempt
from ..core.commands import OffMap
from ..core.errors import Invalid, NotAllowed
from ..core.fields import Number
from ..core.game import Ring
from ..core.places import space, voids
from ..core.play import Figure
from ..core.prospects import Idea
from ..core.records import Effect
from ..core.rolling.checks import Modifier
from .conditions import GONE, is_alive
from .feat import Feat
from .fighting.feats import Occasion, eased
from .sheet import MAX_KG, is_beast
from .sight import require_perceived
from .skill import Aim, Block, Skill, Win

A_HANDFUL = 6  # the most subjects that an NPC tries for at once
OBJECT_WEIGHT = Number("weight_kg", "With no target: an object's weight (kg)", high=MAX_KG)


def holds_of(feat: Feat) -> list[Effect]:
    """What the user is holding with this skill."""
    maintained = effects.sustained_by(feat.play, feat.actor.id)
    mine = [effect for effect in maintained if effect.power == feat.skill.id]
    return [hold for effect in mine for hold in effects.children(feat.play, effect)]


def win_behind(feat: Feat, hold: Effect) -> Win:
    success = int(hold.data["success"])
    return Win(feat.play.figure_of(hold), success, success, int(hold.data["effective"]))


def typed_object(feat: Feat, distance: float) -> Figure:
    weight = feat.attempt.number("weight_kg")
    sheet = {"name": f"A {weight:,g} kg object", "kind": "object", "weight_kg": weight}
    return roster.summon(feat.play, OffMap(sheet, distance), "options.weight_kg", feat.actor)


class Self(Aim):
    takes_targets = False
    on_self = True

    def subjects(self, feat: Feat) -> Sequence[Figure]:
        if any(target.id != feat.actor.id for target in feat.attempt.targets):
            raise NotAllowed(f"{feat.title} takes no target.")
        return [feat.actor]


@dataclass(frozen=True)
class Seen(Aim):
    """Subjects whom the user can see, or is touching."""

    several: bool = False

    def subjects(self, feat: Feat) -> Sequence[Figure]:
        targets = feat.attempt.targets
        if not targets:
            raise NotAllowed(f"{feat.title} needs a target.")
        if len(targets) > 1 and not self.several:
            raise NotAllowed(f"{feat.title} takes one target.")
        for target in targets:
            if target.id == feat.actor.id:
                raise NotAllowed(f"{feat.actor.name} cannot be their own target for {feat.title}.")
            self.require_contact(feat, target)
        return targets

    def require_contact(self, feat: Feat, target: Figure) -> None:
        if not feat.options.get("touch"):  # the block that offers touch checks the reach
            require_perceived(feat.attempt, target)

    def shape(self, occasion: Occasion, idea: Idea) -> Iterable[Idea]:
        most = A_HANDFUL if self.several and idea.most > 1 else 1
        return [structs.replace(idea, reach=min(idea.reach, self.reach), most=most)]


class Anywhere(Seen):
    """A subject whom the user need not see."""

    def require_contact(self, feat: Feat, target: Figure) -> None:
        pass


@dataclass(frozen=True)
class Touched(Seen):
    or_self: bool = False  # with no target

    reach = space.TOUCH

    def subjects(self, feat: Feat) -> Sequence[Figure]:
        alone = all(target.id == feat.actor.id for target in feat.attempt.targets)
        return [feat.actor] if self.or_self and alone else super().subjects(feat)

    def require_contact(self, feat: Feat, target: Figure) -> None:
        if not feat.attempt.touches(target):
            feat.play.forbid(f"{target.name} is too far away to touch.")


class SelfWithTargets(Aim):
    """The user is the subject. The targets are for the skill's own blocks to make sense of."""

    on_self = True

    def subjects(self, feat: Feat) -> Sequence[Figure]:
        return [feat.actor]


class Living(Block):
    def require(self, feat: Feat) -> None:
        for subject in feat.subjects:
            if not is_alive(feat.play, subject.character):
                feat.play.forbid(
                    f"{feat.skill.name} works on the living, and not on {subject.name}."
                )

    def shape(self, occasion: Occasion, idea: Idea) -> Iterable[Idea]:
        return [eased(idea, lambda one: one.character.is_living)]


@dataclass(frozen=True)
class Minds(Seen):
    """Living subjects in sight, at −1 for each after the first."""

    several: bool = True

    def require(self, feat: Feat) -> None:
        for subject in feat.subjects:
            if not is_alive(feat.play, subject.character):
                feat.play.forbid(f"{subject.name} has no living mind for {feat.title} to reach.")

    def modifiers(self, feat: Feat) -> Iterable[Modifier]:
        return [Modifier("Extra subjects", 1 - len(feat.subjects))]

    def shape(self, occasion: Occasion, idea: Idea) -> Iterable[Idea]:
        living = eased(structs.replace(idea, most=A_HANDFUL), lambda one: one.character.is_living)
        return super().shape(occasion, living)


class Beasts(Minds):
    def require(self, feat: Feat) -> None:
        super().require(feat)
        for subject in feat.subjects:
            if not is_beast(subject.character):
                feat.play.forbid(f"{subject.name} is no beast: that takes an IQ of 6 or less.")

    def shape(self, occasion: Occasion, idea: Idea) -> Iterable[Idea]:
        if not any(is_beast(foe.character) for foe in occasion.company.foes):
            return ()
        return super().shape(occasion, eased(idea, lambda one: is_beast(one.character)))


@dataclass(frozen=True)
class Things(Seen):
    """Anything in sight, or an object known only by its weight."""

    fields = (OBJECT_WEIGHT,)

    def subjects(self, feat: Feat) -> Sequence[Figure]:
        if "weight_kg" not in feat.options:
            return super().subjects(feat)
        if feat.attempt.targets:
            raise Invalid("options.weight_kg: give a weight or targets, not both.")
        return [typed_object(feat, distance=2)]


class Held(Aim):
    """Everything that the user already holds with this skill, or just the targets among it."""

    def subjects(self, feat: Feat) -> Sequence[Figure]:
        wins = self.already_won(feat)
        if not wins:
            raise NotAllowed(f"{feat.actor.name} is holding nothing with {feat.skill.name}.")
        return [win.subject for win in wins]

    def named(self, feat: Feat) -> Sequence[Figure]:
        return feat.subjects

    def already_won(self, feat: Feat) -> Sequence[Win]:
        holds = holds_of(feat)
        named = {target.id for target in feat.attempt.targets}
        return [
            win_behind(feat, hold) for hold in [h for h in holds if h.subject in named] or holds
        ]


@dataclass(frozen=True)
class Earshot(Aim):
    """Everyone else within reach, friend or foe, through walls too."""

    metres: float
    area = True

    def subjects(self, feat: Feat) -> Sequence[Figure]:
        play = feat.play
        reached: dict[str, Figure] = {}
        for figure in voids.reachable(
            play, [*feat.attempt.targets, *play.figures_around(feat.actor)]
        ):
            distance = feat.attempt.distance(figure)
            in_reach = distance is not None and distance <= self.metres
            hears = figure.character.kind != "object" and not play.has(figure.id, *GONE)
            known = not (feat.attempt.by_player and play.concealed(figure.id))
            if in_reach and hears and known and figure.id != feat.actor.id:
                reached.setdefault(figure.id, figure)
        # A player is never refused: that would tell them that nobody is hiding nearby.
        if not reached and feat.actor.character.npc:
            raise NotAllowed(f"Nobody is within {self.metres:g} m of {feat.actor.name}.")
        return list(reached.values())

    def rings(self, attempt: Attempt, skill: Skill) -> Sequence[Ring]:
        return [Ring(self.metres)]

    def named(self, feat: Feat) -> Sequence[Figure]:
        return ()

    def describe(self, feat: Feat) -> str:
        names = ", ".join(subject.name for subject in feat.subjects)
        reach = f"Reaches everyone within {self.metres:g} m, friends too"
        return f"{reach}: {names}." if names else f"{reach}."

    def shape(self, occasion: Occasion, idea: Idea) -> Iterable[Idea]:
        return [Idea(idea.options, "nobody")] if occasion.company.nearest <= self.metres else []
