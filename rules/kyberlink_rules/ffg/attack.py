"""An attack with a weapon, or with bare hands."""

from collections.abc import Iterable, Sequence

from ..core.fields import Field, Flag, Pick, read_option
from ..core.play import Figure, Play
from ..core.prospects import Options
from ..core.targets import one_target
from . import checks
from .aims import require_fit
from .conditions import is_disarmed
from .defenses import Blow
from .feat import Feat
from .ranges import BANDS, ENGAGED, SHORT, at_range, band_to, end_of
from .sheet import Weapon
from .skills import title_of
from .strikes import AUTO_FIRE, Strike
from .terms import Term
from .use import Aim, Form, Hints, Means, Variant, offered
from .weapons import UNARMED, at_hand, pierce_of, weapons_of

MOST_HITS = 20
_POINT_BLANK = {"ranged_light": 1, "ranged_heavy": 2}


def weapon_field(form: Form) -> Pick:
    return Pick("weapon", "Weapon", {id: title_of(id) for id in weapons_of(form.character)})


def chosen_weapon(form: Form) -> Weapon:
    weapons, id = weapons_of(form.character), form.options.get("weapon")
    return weapons.get(str(id)) or weapons[str(read_option(weapon_field(form), id))]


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
        return weapons_of(feat.actor.character)[feat.attempt.text("weapon")]

    def band(self, feat: Feat) -> int:
        return max(band_to(feat.attempt, target) for target in feat.named)

    def require(self, feat: Feat) -> None:
        weapon, band, name = (
            self.weapon(feat),
            self.band(feat),
            title_of(feat.attempt.text("weapon")),
        )
        if is_disarmed(feat.play, feat.actor.id) and feat.options["weapon"] != UNARMED:
            feat.play.forbid(f"{feat.actor.name} is disarmed. End that once they have a weapon.")
        if band > BANDS.index(weapon.reach):
            feat.play.forbid(f"The target is {at_range(band)}, beyond the reach of {name}.")
        if feat.options["auto_fire"] and not weapon.qualities.get("auto_fire"):
            feat.play.forbid(f"{name} has no Auto-fire.")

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
            pierce_of(weapon),
            bool(feat.options["stun"] or quality("stun_damage")),
            quality("vicious", 0),
        )

    def most_hits(self, feat: Feat) -> int:
        return MOST_HITS if feat.options["auto_fire"] else 1

    def occasions(self, play: Play, user: Figure, form: Form) -> Sequence[Options]:
        ready = [UNARMED] if is_disarmed(play, user.id) else at_hand(user.character)
        return [{"weapon": id} for id in ready]

    def hints(self, form: Form, means: Means) -> Hints:
        weapon = chosen_weapon(form)
        automatic = bool(weapon.qualities.get("auto_fire"))
        stuns = form.options["weapon"] == UNARMED or "stun_setting" in weapon.qualities
        # A stun setting reaches no farther than short range.
        stunning = Variant({"stun": True}, merciful=True, reach=end_of(SHORT))
        return Hints(extras=[{"auto_fire": True}] * automatic, others=[stunning] * stuns)

    def detail(self, feat: Feat) -> str:
        chosen = {"auto_fire": "Auto-fire", "stun": "to stun"}
        return ", ".join(words for id, words in chosen.items() if feat.options[id])
