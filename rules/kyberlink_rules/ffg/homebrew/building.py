"""From a recipe to the blocks that the built-in powers are made of."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass

from ...core.house.recipes import literal, template
from ...core.house.understanding import one_of
from ...core.records import Value
from .. import blocks, checks, mending
from ..aims import Targets
from ..blocks import Inflict, Until
from ..conditions import FfgCondition
from ..defenses import Blow
from ..dues import OnceASession, Owed
from ..feat import Feat
from ..power import ForcePower
from ..ranges import BANDS
from ..riders import Coloured, Tinted, if_dark, if_passed, unless_dark
from ..rolls import LEVELS, SITUATION, Against, Opposed
from ..sheet import id_of
from ..shifting import Shift
from ..skills import SKILLS
from ..strikes import Strike
from ..terms import Term
from ..upgrades import Sustain
from ..use import Block, Dues, Mode, Result
from . import recipe as written
from .checking import require_sense
from .recipe import FfgRecipe
from .sums import Sum
from .upgrading import Upgrades

_RIDERS: Mapping[str, Callable[[Block], Block]] = {
    "always": lambda block: block,
    "dark_pip": if_dark,
    "no_dark_pip": unless_dark,
    "success": if_passed,
}
_UNTIL: Mapping[str, Until] = {
    "next_turn": blocks.through_next_turn,
    "their_turn": blocks.through_their_turn,
    "encounter": blocks.for_the_encounter,
}


@dataclass(frozen=True)
class Bolt(Strike):
    rolled: str
    level: int
    damage: Sum
    shape: Blow

    hostile = True

    def skill(self, feat: Feat) -> str:
        return self.rolled

    def difficulty(self, feat: Feat) -> Iterable[Term]:
        return [checks.difficulty(self.level)]

    def blow(self, feat: Feat) -> Blow:
        return self.shape._replace(damage=self.damage(feat))


def power_of(recipe: FfgRecipe, usual: Mapping[str, FfgCondition]) -> ForcePower:
    """`usual` are the game's own conditions. Raises `Invalid`."""
    require_sense(recipe)
    builder = _Builder(recipe, usual)
    mode = Mode(
        *("use", recipe.name, builder.blocks(), recipe.points),
        effort=recipe.takes,
        hostile=recipe.aim == "foes",
        covert=recipe.secret,
        side=recipe.side,
        flash=recipe.flash,
    )
    tree = builder.upgrades.tree._replace(needs=recipe.needs)
    return ForcePower(recipe.id, recipe.summary, [mode], recipe.manual, tree=tree)


def _skill(name: str, field: str) -> str:
    return id_of(name) if id_of(name) in SKILLS else one_of(name, SKILLS, field)


class _Builder:
    def __init__(self, recipe: FfgRecipe, usual: Mapping[str, FfgCondition]) -> None:
        self.recipe, self.upgrades, self.kinds = recipe, Upgrades(recipe), dict(usual)
        self.skill = _skill(recipe.check, "check") if recipe.check else ""
        self.level = LEVELS[recipe.difficulty or "average"]
        if recipe.status:
            own = (p for p in recipe.blocks if isinstance(p, written.Inflicting))
            self.kinds["own"] = recipe.status.condition(
                recipe.id,
                voluntary=recipe.aim in ("self", "friends"),
                for_the_encounter=any(part.until == "encounter" for part in own),
            )

    def blocks(self) -> tuple[Block, ...]:
        effects = self._effects()
        found = (
            *(*self._aim(), *self._price(), *effects, *self.upgrades.activations()),
            *(*self._choices(), *self._check()),
        )
        self.upgrades.require_all_used()
        return found

    def _aim(self) -> Iterator[Block]:
        recipe, upgrade = self.recipe, self.upgrades.upgrade
        if recipe.aim != "self":
            yield Targets(
                BANDS.index(recipe.range),
                recipe.affects,
                upgrade("range"),
                upgrade("magnitude"),
                recipe.targets,
                recipe.sight,
                oneself=recipe.aim == "friends",
            )
        if recipe.words:
            yield blocks.Words(recipe.words)

    def _price(self) -> Iterator[Block]:
        recipe = self.recipe
        if recipe.strain or recipe.destiny:
            yield Owed(Dues(flips=int(recipe.destiny), strain=recipe.strain))
        if recipe.conflict:
            yield blocks.Conflict(recipe.conflict)
        if recipe.once_a_session:
            yield OnceASession(f"power {recipe.id}", recipe.name)

    def _choices(self) -> Iterator[Block]:
        recipe = self.recipe
        if recipe.commit and recipe.points:
            name = recipe.commit_upgrade
            yield Sustain(
                recipe.commit, self.upgrades.named(name, "commit_upgrade") if name else ""
            )
        if recipe.pip:
            yield Tinted(recipe.pip)
        elif any(part.when in ("dark_pip", "no_dark_pip") for part in recipe.blocks):
            yield Coloured()

    def _check(self) -> Iterator[Block]:
        recipe = self.recipe
        optional = any(part.when == "success" for part in recipe.blocks)
        if recipe.opposed_by:
            theirs = _skill(recipe.opposed_by, "opposed_by")
            yield Opposed(self.skill, theirs, optional, first_only=False)
        elif self.skill and not any(isinstance(part, written.Hit) for part in recipe.blocks):
            yield Against(self.skill, self.level, optional)
        yield from SITUATION if self.skill else ()

    def _effects(self) -> list[Block]:
        """Those that take one upgrade stand together, where the last of them is written."""
        groups: dict[str | int, list[Block]] = {}
        for n, part in enumerate(self.recipe.blocks):
            field = part.field
            key = self.upgrades.named(part.upgrade, f"{field}.upgrade") if part.upgrade else n
            groups[key] = [*groups.pop(key, ()), _RIDERS[part.when](self._block(part, field))]
        return [
            self.upgrades.gate(key, group) if isinstance(key, str) else group[0]
            for key, group in groups.items()
        ]

    def _block(self, part: written.AnyPart, field: str) -> Block:
        def amount(name: str) -> Sum:
            return self.upgrades.sum(getattr(part, name), f"{field}.{name}")

        match part:
            case written.Wounds():
                return blocks.Wound(amount("amount"))
            case written.Stress():
                return blocks.Strain(amount("amount"))
            case written.Healing():
                return (blocks.Heal if part.heals == "wounds" else mending.Calm)(amount("amount"))
            case written.Drain():
                return mending.Siphon(part.heals)
            case written.Curing():
                return mending.Cure(part.statuses)
            case written.Hit():
                shape = Blow(self.recipe.name, 0, False, part.energy, part.critical, part.pierce)
                return Bolt(
                    self.skill, self.level, amount("damage"), shape._replace(stun=part.stun)
                )
            case written.Maim():
                bonus = amount("bonus")
                return blocks.Critical("The power", lambda feat, result: bonus(feat))
            case written.Burn():
                return self._burn(amount("damage"), part.rounds)
            case written.Shield():
                return self._shield(part, amount("amount"), self._until(part, field))
            case written.Inflicting():
                return self._inflict(part, self._until(part, field))
            case written.Moving():
                return Shift(part.direction, part.bands)
            case written.Telling():
                alone = len(self.recipe.blocks) == 1
                phrase = f"use {literal(self.recipe.name)}" if alone else "have a further effect"
                return blocks.Tell(phrase, template(part.text), template(part.question))

    def _until(self, part: written.Lasting, field: str) -> Until:
        if part.rounds is None:
            return _UNTIL[part.until or "next_turn"]
        rounds = self.upgrades.sum(part.rounds, f"{field}.rounds")
        return lambda feat, subject: blocks.rounds(feat, max(1, rounds(feat)))

    def _inflict(self, part: written.Inflicting, until: Until) -> Block:
        recipe, kind = self.recipe, self.kinds[part.status]
        assert kind.status is not None
        facts = recipe.status.facts if recipe.status and part.status == "own" else {}
        name = kind.status.name
        if not recipe.points:
            dice, phrase = recipe.commit, f"become {name}"
            return blocks.Commit(kind, phrase, lambda feat: dice, lambda feat, result: facts)
        phrase = "leave {} " + literal(name)
        return Inflict(kind, phrase, until, lambda feat, result: facts)

    def _shield(self, part: written.Shield, amount: Sum, until: Until) -> Block:
        def facts(feat: Feat, result: Result) -> Mapping[str, Value]:
            stops = amount(feat) + max(0, result.successes)
            covers = {"all_attacks": part.all_attacks, "every_hit": part.every_hit}
            return {"amount": stops, "reflects": False, **covers}

        return Inflict(self.kinds["protected"], "protect {}", until, facts)

    def _burn(self, damage: Sum, rounds: int) -> Block:
        def facts(feat: Feat, result: Result) -> Mapping[str, Value]:
            return {"damage": damage(feat), "rounds": rounds}

        ends, pulse = blocks.for_the_encounter, blocks.until_next_turn
        return Inflict(
            self.kinds["burning"], "set {} burning", ends, facts, brief=True, pulse=pulse
        )
