"""Attacks that the Force guides. It adds to no weapon's damage but a lightsaber's."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import cast

from msgspec import structs

from ...core.attempt import Attempt
from ...core.fields import Field, Flag, Pick
from ...core.game import Bearing, Manual
from ...core.places import voids
from ...core.play import Figure, Play
from ...core.prospects import Idea, Options
from ...core.records import Character
from .. import armory, harm, ideas, wounds
from ..actions import DARK_BONUS
from ..attack import Attack, Strike, dice_with, ideas_for
from ..bearings import WORDS, open_code, told
from ..damage import Hit
from ..efforts import Effort
from ..harm import Harm
from ..rolls import ability, pooled
from ..sheet import Weapon, settings_of, sheet_of
from ..skills import FORCE_SKILLS, title_of
from ..wounds import Injury
from .channelling import UNAIDED, Channelling, extras, force_field
from .combined import Combined, Part
from .enhancing import DECLARED, halves, has_drawn

THROWN_RANGE = (5, 10, 20)
THROW = Flag("throw", "Throw it")
CUT = Pick(
    "cut",
    "The cut",
    {"dead": "Kill", "incapacitated": "Maim: incapacitated", "wounded": "Graze: wounded"},
    matters=lambda play, who: settings_of(play).lightsaber_damage == "cuts_anything",
)
MAIM: Options = {"cut": "incapacitated"}


class GuidedStrike(Channelling, Strike):
    def __init__(self, attempt: Attempt) -> None:
        self.thrown = bool(attempt.options.get("throw"))
        super().__init__(attempt)
        self.title += ", thrown" * self.thrown

    def name_of_threat(self) -> str:
        return "A thrown lightsaber" if self.thrown else super().name_of_threat()

    def weapon_in_use(self) -> Weapon:
        weapon = super().weapon_in_use()
        return structs.replace(weapon, range=THROWN_RANGE) if self.thrown else weapon

    def effort(self) -> Effort:
        weapon = (
            structs.replace(self.weapon, skill="thrown_weapons") if self.thrown else self.weapon
        )
        special = armory.specialization(self.actor.character, self.weapon_id, weapon)
        task = self.task(weapon.skill, "attack", foe=self.victim, specialization=special)
        # A blade is guided unless its wielder says otherwise, and a void must not stop the blow.
        force = UNAIDED if voids.holds(self.play, self.actor.token) else self.attempt.text("force")
        return self.enhanced(task, force, blade=self.weapon.is_lightsaber)

    @property
    def _in_a_jedis_hands(self) -> bool:
        jedi = self.weapon.is_lightsaber and sheet_of(self.actor.character).uses_the_force
        return jedi and not voids.holds(self.play, self.actor.token)

    @property
    def _cuts_anything(self) -> bool:
        return self._in_a_jedis_hands and settings_of(self.play).lightsaber_damage != "sense"

    def hit(self) -> Hit:
        play, who, plain = self.play, self.actor.id, self.plain_hit()
        if not (self._in_a_jedis_hands and sheet_of(self.actor.character).knows("sense")):
            return plain
        assert isinstance(plain.damage, Effort)
        dice = ability(play, who, self.task("sense"))
        parts = (
            Part(plain.damage),
            Part(pooled(play, who, "Sense, for a weak point", dice, 0), True),
        )
        return structs.replace(plain, damage=Combined(who, "damage", plain.damage.points, parts))

    def notes(self) -> Sequence[str]:
        if self._cuts_anything:
            return [*self.approach.notes(), "A hit cuts through anything: no damage is rolled."]
        return super().notes()

    def harm(self) -> Harm:
        if not self._cuts_anything:
            return super().harm()
        cut = harm.exactly(cast(Injury, self.attempt.text("cut")))
        return harm.of_severity(cut, harm.body_of(self.play, self.victim.id))

    def wording(self) -> str:
        text, aided = self.attempt.text, bool(self.channel and not self.channel.blade)
        maims = self._cuts_anything and text("cut") != "dead"
        guide = f" (guided by {title_of(text('force'))})"
        return super().wording() + guide * aided + " (to maim)" * maims

    def land(self) -> None:
        if not self._cuts_anything:
            return super().land()
        self.play.note("The blade cuts clean through {0}.", self.victim.id)
        wounds.injure(self.play, self.victim, cast(Injury, self.attempt.text("cut")))
        return None


class GuidedAttack(Attack):
    summary = "Attack with any weapon or a fist, with or without the Force behind the roll."
    action = GuidedStrike
    manual = replace(
        Attack.manual,
        automatic=f"{Attack.manual.automatic} A Force skill may enhance the roll to hit, and never"
        " the damage. For a lightsaber, see Lightsaber Combat.",
    )

    def extra_fields(self, character: Character, weapon: Weapon) -> Sequence[Field]:
        force = force_field(character)
        if weapon.is_lightsaber and sheet_of(character).knows("control"):
            force = force_field(character, "control", *force.choices)
        unseen = {"offered_to": force.offered_to}
        return [
            force,
            *([THROW, structs.replace(CUT, **unseen)] if weapon.is_lightsaber else ()),
            *(structs.replace(field, **unseen) for field in (DECLARED, DARK_BONUS)),
        ]

    def ways(self, play: Play, user: Figure, id: str, weapon: Weapon) -> Iterable[Idea]:
        """With the Force only where it betters the skill. A Jedi's blade has its own entry."""
        character, sheet = user.character, sheet_of(user.character)
        if not (character.is_living and sheet.uses_the_force):
            return super().ways(play, user, id, weapon)
        if weapon.is_lightsaber and sheet.knows("control"):
            return ()
        force = max(FORCE_SKILLS, key=lambda force: sheet.code(force).in_pips)
        dice, aid = dice_with(play, user, id, weapon), sheet.code(force).dice
        aided = aid + dice // (1 + halves(character, weapon.skill)[0])
        if aided <= dice:
            return super().ways(play, user, id, weapon)
        more = extras(play, user, aided, repeats=True)
        return ideas_for(play, user, weapon, {"weapon": id, "force": force}, more)


def blade_bearings(play: Play, who: str) -> Iterator[Bearing]:
    """In a fight. Nobody learns that an NPC is a Jedi until the blade has shown it."""
    character, name = play.character(who), LightsaberCombat.name
    sheet, unseen = sheet_of(character), not has_drawn(play, who)
    armed = any(weapon.is_lightsaber for weapon in armory.carried(character).values())
    able = armed and character.is_living and sheet.knows("control")
    if not (able and play.clock.combat) or (character.npc and unseen):
        return
    control = open_code(play, who, "control")
    words = f"{told(play, who, control, 'adds Control')} to lightsaber attacks and parries"
    yield Bearing(name, "lightsaber", control.in_pips, words)
    if settings_of(play).lightsaber_damage != "sense":
        yield Bearing(name, WORDS, 0, "the blade cuts anything, with no roll for damage")
    elif sheet.knows("sense"):
        yield Bearing(name, WORDS, 0, "add half of a Sense roll to the blade's damage")


class LightsaberCombat(GuidedAttack):
    id = "lightsaber_combat"
    name = "Lightsaber Combat"
    summary = "Strike, or throw the blade, with all of the skill and all of Control."
    group = "Common uses"
    manual = Manual(
        "Adds the whole Control roll to the whole Lightsaber roll, or to Thrown Weapons for a"
        " throw. A Jedi who carries a lightsaber is offered the same roll as a parry, and only that"
        " parry stops a blaster bolt. Damage is the weapon's plus half a Sense roll. With the"
        " table's other setting none is rolled, and the blade cuts through anything.",
        rulings="A round's attacks and parries with the blade are one enhancement together. A"
        " thrown blade has ranges of 5/10/20 m, and comes back. No action or wound takes dice from"
        " the Sense roll. A blade that cuts through anything kills, unless its wielder holds back.",
    )

    def facts(self) -> Mapping[str, str]:
        return {"Roll": "Lightsaber + Control"}

    def rating(self, character: Character) -> str | None:
        sheet = sheet_of(character)
        able = character.is_living and sheet.knows("control")
        return f"{sheet.code('lightsaber')} + {sheet.code('control')}" if able else None

    def weapons(self, character: Character) -> Mapping[str, Weapon]:
        own = {id: one for id, one in super().weapons(character).items() if one.is_lightsaber}
        return own or {"lightsaber": armory.STOCK["lightsaber"]}

    def weapon_field(self, character: Character) -> Pick:
        pick = super().weapon_field(character)
        return structs.replace(pick, offered_to="all" if len(pick.choices) > 1 else "nobody")

    def extra_fields(self, character: Character, weapon: Weapon) -> Sequence[Field]:
        _, *rest = super().extra_fields(character, weapon)
        return [structs.replace(force_field(character, "control"), offered_to="nobody"), *rest]

    def ways(self, play: Play, user: Figure, id: str, weapon: Weapon) -> Iterator[Idea]:
        if not weapon.is_lightsaber:
            return
        control = sheet_of(user.character).code("control").dice
        sparing = None if settings_of(play).lightsaber_damage == "sense" else MAIM
        # Nobody lets go of their blade with a foe at arm's length.
        clear = ideas.nearest_foe(play, user) > armory.MELEE_REACH
        for blade, how in [(weapon, {}), *[(_thrown(weapon), {"throw": True})] * clear]:
            dice = dice_with(play, user, id, blade) + control
            more = ideas.extras(play, user, dice, actions=1, forceful=True)
            yield from ideas_for(play, user, blade, {"weapon": id, **how}, more, sparing)


def _thrown(blade: Weapon) -> Weapon:
    return structs.replace(blade, skill="thrown_weapons", range=THROWN_RANGE)
