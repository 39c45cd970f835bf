from collections.abc import Iterable, Mapping

from ...core import effects
from ...core.fields import Number, Pick
from ...core.game import Manual, Status
from ...core.prospects import Idea
from ...core.records import Effect, Value
from ...core.rolling.checks import Modifier
from ..aims import Self
from ..armory import FIST
from ..conditions import GurpsCondition, expire
from ..durations import Grant
from ..feat import Feat
from ..fighting.blows import usable
from ..fighting.feats import Occasion
from ..skill import Mode, Needs, Skill, Win
from ..weapons import Damage

# The turns of concentration that bring the penalty down to so much.
HASTE = {30: 0, 15: -1, 8: -2, 4: -3, 2: -4, 1: -5, 0: -10}
MATERIALS = {
    **{"flesh": 0, "wood": -1, "plastic": -1, "brick": -3, "stone": -3},
    **{"metal": -5, "composite": -5},
}


def _find_the_flaw(effect: Effect, damage: Damage) -> Damage:
    if damage.weapon != FIST:
        return damage
    found = bool(effect.data["found"])
    return damage._replace(divisor=5 if found else 0.5, brittle=found)


POISED = GurpsCondition(
    "breaking_blow",
    Status(
        "breaking_blow",
        "Breaking Blow",
        "The next barehanded attack has armour divisor (5), or (0.5) after a critical failure.",
        "picks a spot to strike",
        "",
    ),
    hones=_find_the_flaw,
    on_attack=expire,
)


class Poise(Grant):
    fields = (
        Number("turns", "Turns of concentration", 0, high=3600, whole=True),
        Pick(
            "material",
            "Material",
            {id: id.title() + f" (−{-n})" * bool(n) for id, n in MATERIALS.items()},
        ),
    )

    def seconds(self, feat: Feat) -> int:
        return feat.attempt.whole("turns")

    def cost(self, feat: Feat) -> int:
        return 1

    def modifiers(self, feat: Feat) -> Iterable[Modifier]:
        turns, material = feat.attempt.whole("turns"), feat.attempt.text("material")
        haste = next(penalty for least, penalty in HASTE.items() if turns >= least)
        return [Modifier("Haste", haste), Modifier(material.title(), MATERIALS[material])]

    def remember(self, feat: Feat, win: Win) -> Mapping[str, Value]:
        return {"found": not feat.botched}

    def failed(self, feat: Feat) -> None:
        play, who = feat.play, feat.actor.id
        if feat.botched:
            self.apply(feat, [Win(feat.actor, 0, 0, feat.level)])
            text = "{0} has picked the toughest spot: armour divisor (0.5)."
            play.note(text, who, tone="bad", secret=play.has_secret_numbers(who))
        else:
            found = [e for e in effects.of_kind(play, who, POISED) if e.data["found"]]
            effects.end(play, found, "lost")
            play.note("{0} finds no weak spot.", who)

    def ideas(self, occasion: Occasion) -> Iterable[Idea]:
        """For someone whose best weapon is bare, and who is about to use it."""
        best = usable(occasion.play, occasion.user)[0]
        if not best.held and best.is_close and occasion.company.nearest <= 2 * best.reach:
            yield Idea({"turns": 1}, "nobody")


BREAKING_BLOW = Skill(
    "breaking_blow",
    "Breaking Blow",
    "Find the weak spot for a barehanded attack.",
    (Mode("prepare", "Prepare", Self(), (Poise(POISED),), tells_failure=True),),
    Manual(
        "It costs 1 FP. It is at −10 when used at once, −5 after one turn, −4 after 2, −3 after 4,"
        " −2 after 8, −1 after 15 and no penalty after 30, with up to −5 for the material. The next"
        " punch, kick or claw then has armour divisor (5), and treats a homogenous victim as"
        " Brittle. After a critical failure the divisor is (0.5).",
        "What the target is made of. For an attack rolled in the game system, apply the divisor"
        " and end the status.",
        "Objects are homogenous, unless Electrical. A Brittle victim who fails an HT roll against"
        " death shatters, and a crippled limb breaks off. Any attack uses the effect up. Only"
        " that, or a later success, undoes a critical failure.",
    ),
    needs=Needs(("sense_force",)),
)
