"""An attack with a weapon or a fist."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial

from ..core.attempt import Attempt
from ..core.errors import NotAllowed
from ..core.fields import Field, Flag, Number, Pick, read_option
from ..core.fighting import by_sheet
from ..core.game import Manual
from ..core.plain import PlainPower
from ..core.play import Figure, Play
from ..core.prospects import Idea, Options, Result
from ..core.records import Character, Value
from ..core.rolling.checks import Check, Modifier
from ..core.targets import distance_to, one_target
from . import armory, harm, ideas, odds, points
from .actions import ROUND_FIELDS, Action
from .conditions import Task, conditions_on, is_gone
from .contests import Contest, difficulty, numbers
from .damage import Hit, suffer
from .defenses import Exchange, Threat
from .efforts import Effort, Source
from .foresight import Approach
from .harm import Harm
from .rolls import ability, pooled, skill_roll
from .sheet import Weapon
from .skills import title_of

MISHAP = 10  # missing a lightsaber's difficulty by this much
ATTACK = "Attack: "
NEGLIGIBLE = 0.001
STUN = Flag("stun", "Set for stun")
MODIFIER = Number("modifier", "Added to the difficulty", 0, -50, 50, whole=True, offered_to="gm")


class Strike(Action):
    """A ruleset changes it through `weapon_in_use`, `effort`, `hit` and `land`."""

    hostile = repeats = True

    def __init__(self, attempt: Attempt) -> None:
        super().__init__(attempt)
        self.victim = one_target(attempt, "An attack")
        if is_gone(self.play, self.victim.id):
            raise NotAllowed(f"{self.victim.name} is past harming.")
        self.weapon_id = attempt.text("weapon")
        self.weapon = weapon = self.weapon_in_use()
        self.title = ATTACK + title_of(self.weapon_id)
        self.approach = Approach(self, self.victim)
        self.threat = Threat(
            self.actor,
            self.name_of_threat(),
            self.hit(),
            self._difficulty().plus(Modifier("The situation", attempt.whole("modifier"))),
            melee=not weapon.range,
            armed=weapon.skill != "brawling",
            bolt=weapon.fires_bolts,
        )
        self.exchange = Exchange(self.play, self.effort(), self.victim, self.threat)

    def name_of_threat(self) -> str:
        return "A shot" if self.weapon.range else "A blow"

    def weapon_in_use(self) -> Weapon:
        return armory.on_offer(self.actor.character)[self.weapon_id]

    def effort(self) -> Effort:
        special = armory.specialization(self.actor.character, self.weapon_id, self.weapon)
        task = self.task(self.weapon.skill, "attack", foe=self.victim, specialization=special)
        return self.roll_for(task)

    def hit(self) -> Hit:
        honed = [
            Source(kind.name, kind.hones(self, self.weapon), effect.hidden)
            for effect, kind in conditions_on(self.play, self.actor.id)
            if kind.hones
        ]
        return self.plain_hit(*honed)

    def plain_hit(self, *extra: Source) -> Hit:
        play, who, weapon = self.play, self.actor.id, self.weapon
        strength = ability(play, who, self.task("strength")) if weapon.adds_strength else []
        sources = [*strength, Source(title_of(self.weapon_id), weapon.dice), *extra]
        roll = pooled(play, who, "Damage", sources, points.MOST)
        stunning = weapon.stun or bool(self.attempt.options.get("stun"))
        return Hit(roll, energy=weapon.is_energy, stunning=stunning)

    def land(self) -> None:
        suffer(self.play, self.victim, self.threat.hit)

    def _difficulty(self) -> Check:
        attempt, victim, weapon = self.attempt, self.victim, self.weapon
        band = None
        if weapon.range:
            attempt.require_sight(victim)
            band = armory.range_band(weapon.range, distance_to(attempt, victim))
        elif attempt.touches(victim, armory.MELEE_REACH):
            band = title_of(self.weapon_id), armory.melee_level(weapon)
        if band is None:
            name = title_of(self.weapon_id).lower()
            self.play.forbid(f"{victim.name} is out of the {name}'s reach.")
            band = "Out of reach", "very_difficult" if weapon.range else armory.melee_level(weapon)
        return difficulty(self.play, self.actor.id, band[1], band[0])

    def contests(self) -> Sequence[Contest]:
        return [*self.approach.contests, self.exchange.expected()]

    def is_forestalled(self) -> bool:
        return self.approach.is_foreseen

    def notes(self) -> Sequence[str]:
        return [*self.approach.notes(), f"A hit does {self.threat.hit}."]

    def harm(self) -> Harm:
        """What `land` would do."""
        return self.exchange.harm()

    def results(self) -> Sequence[Result]:
        hit = self.exchange.likelihood
        results = [self.harm().on(self.victim.id, hit)]
        if (worst := self._fumbles_on()) is not None:
            fumble = min(1 - hit, 1 - odds.chance(self.exchange.effort.shape, worst + 1))
            if fumble > NEGLIGIBLE:
                cut = harm.of_hit(self.play, self.actor, self.plain_hit())
                results.append(cut.on(self.actor.id, fumble))
        return results

    def goes_now(self) -> float:
        return self.approach.likelihood

    def wording(self) -> str:
        return self.title.removeprefix(ATTACK) + " (set for stun)" * bool(
            self.attempt.options.get("stun")
        )

    def perform(self) -> bool:
        if not self.approach.goes_ahead():
            return False
        result = self.exchange.play_out()
        self.play.value = result.total
        if result.success:
            self.land()
        elif (worst := self._fumbles_on()) is not None and result.total <= worst:
            self.play.note("{0} is caught by their own blade.", self.actor.id, tone="bad")
            suffer(self.play, self.actor, self.plain_hit())
        return result.success

    def _fumbles_on(self) -> int | None:
        """The highest miss that wounds its maker."""
        in_hand = self.weapon.is_lightsaber and not self.weapon.range
        return numbers(self.play)[armory.melee_level(self.weapon)] - MISHAP if in_hand else None


class Attack(PlainPower):
    id = "attack"
    name = "Attack"
    summary = "Attack with a lightsaber, a blaster, a fist or any weapon on the sheet."
    action = Strike
    aimed = True
    manual = Manual(
        "Asks for the defence, rolls to hit, rolls damage against Strength and armour, and applies"
        " the wound. A shot is Very Easy within 3 m, then Easy, Moderate and Difficult at short,"
        " medium and long range. A lightsaber does 5D at Difficult, and missing that by 10 wounds"
        " its wielder. The stock blaster does 4D at 10/30/120 m, and a fist does Strength at Very"
        " Easy.",
        "Cover, aiming, called shots, scale and blast radii.",
        "Melee reaches 2 m. A sheet without weapons carries the lightsaber and the blaster if it"
        " has their skills. Your modifier stays on the difficulty when a defence replaces it.",
    )

    def __init__(self) -> None:
        self._forms = by_sheet(self._forms_for)

    def weapons(self, character: Character) -> Mapping[str, Weapon]:
        return armory.on_offer(character)

    def weapon_field(self, character: Character) -> Pick:
        return Pick("weapon", "Weapon", {id: title_of(id) for id in self.weapons(character)})

    def extra_fields(self, character: Character, weapon: Weapon) -> Sequence[Field]:
        """What the ruleset adds."""
        return ()

    def _forms_for(self, character: Character) -> tuple[Pick, Mapping[str, Sequence[Field]]]:
        pick = self.weapon_field(character)
        return pick, {
            id: (
                pick,
                *[STUN] * weapon.can_be_set,
                *self.extra_fields(character, weapon),
                *ROUND_FIELDS,
                MODIFIER,
            )
            for id, weapon in self.weapons(character).items()
        }

    def fields(self, character: Character, options: Mapping[str, Value]) -> Sequence[Field]:
        pick, forms = self._forms(character)
        return forms[str(read_option(pick, options.get("weapon")))]

    def ideas(self, play: Play, user: Figure) -> Iterator[Idea]:
        """Nobody leaves a gun to walk up with a lesser weapon."""
        for id, weapon, is_spare in armory.for_a_fight(user.character):
            if not is_spare or ideas.nearest_foe(play, user) <= armory.MELEE_REACH:
                yield from self.ways(play, user, id, weapon)

    def ways(self, play: Play, user: Figure, id: str, weapon: Weapon) -> Iterable[Idea]:
        """To attack with one weapon."""
        extras = ideas.extras(play, user, dice_with(play, user, id, weapon), actions=1)
        return ideas_for(play, user, weapon, {"weapon": id}, extras)


def dice_with(play: Play, user: Figure, id: str, weapon: Weapon) -> int:
    """As the round's only action."""
    special = armory.specialization(user.character, id, weapon)
    task = Task(weapon.skill, "attack", specialization=special, rounds_ahead=1)
    return skill_roll(play, user.id, task).code.dice


def ideas_for(
    play: Play,
    user: Figure,
    weapon: Weapon,
    options: Options,
    extras: Sequence[Options],
    sparing: Options | None = None,
) -> Iterator[Idea]:
    """A stun fells more often than a wound, so it is mercy that decides, and not the odds."""
    reach = weapon.range[-1] if weapon.range else armory.MELEE_REACH
    ease = partial(ideas.ease_of_hitting, play, user, weapon.range)
    yield Idea(options, "foe", reach, 1, extras, ease)
    if sparing := {"stun": True} if weapon.can_be_set else sparing:
        yield Idea({**options, **sparing}, "foe", reach, 1, extras, ease, merciful=True)
