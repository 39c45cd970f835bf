"""An attack with a weapon, or with bare hands."""

from collections.abc import Iterable, Mapping, Sequence

from ..core.errors import NotAllowed
from ..core.fields import Field, Flag, Pick, read_option
from ..core.fighting import by_sheet
from ..core.play import Figure, Play
from ..core.records import Character
from ..core.targets import one_target
from . import checks
from .aims import require_fit
from .conditions import is_disarmed
from .defenses import Blow
from .feat import Feat
from .ranges import BANDS, ENGAGED, at_range, band_to, end_of
from .sheet import FfgSheet, Weapon, sheet_of
from .skills import title_of
from .strikes import AUTO_FIRE, Strike
from .terms import Term
from .use import Aim, Form, Hints, Means, Options, offered

MOST_HITS = 20
MOST_AT_HAND = 6
SOAK_A_BREACH = 10
UNARMED = "unarmed"
# For a sheet that lists no weapons.
ARMORY: Mapping[str, Weapon] = {
    "blaster_pistol": Weapon("ranged_light", 6, critical=3),
    "blaster_rifle": Weapon("ranged_heavy", 9, critical=3, range="long"),
    "vibroknife": Weapon("melee", 1, True, 2, qualities={"pierce": 2, "vicious": 1}),
    "lightsaber": Weapon("lightsaber", 6, critical=2, qualities={"breach": 1}),
}
_FISTS = Weapon("brawl", 0, adds_brawn=True, critical=5)
_POINT_BLANK = {"ranged_light": 1, "ranged_heavy": 2}


def weapons_of(sheet: FfgSheet) -> dict[str, Weapon]:
    """The one that they are best with comes first, and bare hands after anything carried."""

    def training(pair: tuple[str, Weapon]) -> int:
        if pair[0] == UNARMED and sheet.weapons:
            return -1
        return sheet.skills.get(pair[1].skill, 0) or int(pair[1].skill in sheet.group_skills)

    carried = {**(sheet.weapons or ARMORY), UNARMED: sheet.weapons.get(UNARMED, _FISTS)}
    return dict(sorted(carried.items(), key=training, reverse=True))


@by_sheet
def _at_hand(character: Character) -> list[str]:
    """For an NPC. Of the armory it has only its best, and fists are for those with no blade."""
    sheet = sheet_of(character)
    weapons = weapons_of(sheet)
    if not sheet.weapons:
        return [UNARMED] if character.kind == "beast" else [*{next(iter(weapons)): 0, UNARMED: 0}]
    bladed = any(weapon.is_melee for weapon in sheet.weapons.values())
    return [id for id in weapons if id in sheet.weapons or not bladed][:MOST_AT_HAND]


def weapon_field(form: Form) -> Pick:
    return Pick("weapon", "Weapon", {id: title_of(id) for id in weapons_of(form.sheet)})


def chosen_weapon(form: Form) -> Weapon:
    return weapons_of(form.sheet)[str(read_option(weapon_field(form), form.options.get("weapon")))]


class Foes(Aim):
    takes_targets = True

    def named(self, feat: Feat) -> Sequence[Figure]:
        targets = feat.attempt.targets
        others = all(target.id != feat.actor.id for target in targets)
        if not (feat.options["auto_fire"] and targets and others):
            one_target(feat.attempt, "An attack")
        for target in targets:
            require_fit(feat, target, "anything")
        return targets

    def reaches(self, form: Form, means: Means) -> Sequence[tuple[float, int]]:
        return [(end_of(BANDS.index(chosen_weapon(form).reach)), 0)]


class WeaponStrike(Strike):
    def offers(self, form: Form) -> Iterable[Field]:
        automatic = form.is_blank or "auto_fire" in chosen_weapon(form).qualities
        return [
            weapon_field(form),
            Flag("auto_fire", "Auto-fire", offered_to=offered(automatic)),
            Flag("stun", "Deal strain, with a stun setting or bare hands"),
        ]

    def weapon(self, feat: Feat) -> Weapon:
        return weapons_of(feat.sheet)[feat.attempt.text("weapon")]

    def band(self, feat: Feat) -> int:
        return max(band_to(feat.attempt, target) for target in feat.named)

    def require(self, feat: Feat) -> None:
        weapon, band, name = (
            self.weapon(feat),
            self.band(feat),
            title_of(feat.attempt.text("weapon")),
        )
        if is_disarmed(feat.play, feat.actor.id) and feat.options["weapon"] != UNARMED:
            raise NotAllowed(f"{feat.actor.name} is disarmed. End that once they have a weapon.")
        if band > BANDS.index(weapon.reach):
            raise NotAllowed(f"The target is {at_range(band)}, beyond the reach of {name}.")
        if feat.options["auto_fire"] and not weapon.qualities.get("auto_fire"):
            raise NotAllowed(f"{name} has no Auto-fire.")

    def skill(self, feat: Feat) -> str:
        return self.weapon(feat).skill

    def difficulty(self, feat: Feat) -> Iterable[Term]:
        weapon, band = self.weapon(feat), self.band(feat)
        if weapon.is_melee:
            yield checks.difficulty(checks.AVERAGE, "Melee")
        else:
            yield checks.difficulty(max(1, band), f"{BANDS[max(1, band)].title()} range")
            yield Term("Engaged", difficulty=_POINT_BLANK.get(weapon.skill, 0) * (band == ENGAGED))
        yield Term("Accurate", boost=weapon.qualities.get("accurate", 0))
        yield Term("Inaccurate", setback=weapon.qualities.get("inaccurate", 0))
        yield AUTO_FIRE.times(feat.attempt.whole("auto_fire"))

    def blow(self, feat: Feat) -> Blow:
        weapon = self.weapon(feat)
        quality = weapon.qualities.get
        return Blow(
            title_of(feat.attempt.text("weapon")),
            weapon.damage + feat.score("brawn") * weapon.adds_brawn,
            weapon.is_melee,
            weapon.is_energy,
            weapon.critical,
            quality("pierce", 0) + SOAK_A_BREACH * quality("breach", 0),
            bool(feat.options["stun"] or quality("stun_damage")),
            quality("vicious", 0),
        )

    def most_hits(self, feat: Feat) -> int:
        return MOST_HITS if feat.options["auto_fire"] else 1

    def occasions(self, play: Play, user: Figure, form: Form) -> Sequence[Options]:
        at_hand = [UNARMED] if is_disarmed(play, user.id) else _at_hand(user.character)
        return [{"weapon": id} for id in at_hand]

    def hints(self, form: Form, means: Means) -> Hints:
        automatic = bool(chosen_weapon(form).qualities.get("auto_fire"))
        return Hints(extras=[{"auto_fire": True}] * automatic)

    def detail(self, feat: Feat) -> str:
        return "Auto-fire" * feat.attempt.whole("auto_fire")
