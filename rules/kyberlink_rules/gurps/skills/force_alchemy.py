from collections.abc import Iterable, Sequence

from ...core import effects
from ...core.fields import Number
from ...core.game import Manual, Status
from ...core.rolling.checks import Modifier
from ..aims import Touched
from ..blocks import ForTheGM, ResistedByWill
from ..conditions import GurpsCondition
from ..feat import Feat
from ..skill import Block, Mode, Needs, Skill, Win

CHANGES = {"dr": "DR gained", "damage": "Damage gained", "docility": "Will lost against the Force"}

ALTERED = GurpsCondition(
    "altered",
    Status(
        "altered",
        "Altered",
        "Changed for good by Force Alchemy.",
        "is altered by alchemy",
        "is as they were made",
    ),
    sway=lambda who, effect, task: -int(effect.data["docility"]) * (task.purpose == "resolve"),
    hones=lambda effect, damage: damage.plus(int(effect.data["damage"])),
    ends_at_death=False,
)


class Transmute(Block):
    fields = (
        Number("difficulty", "Penalty", 0, high=30, whole=True, offered_to="gm"),
        *(Number(*change, 0, high=100, whole=True, offered_to="gm") for change in CHANGES.items()),
    )

    def conditions(self) -> Iterable[GurpsCondition]:
        return [ALTERED]

    def modifiers(self, feat: Feat) -> Iterable[Modifier]:
        return [Modifier("The GM's difficulty", -feat.attempt.whole("difficulty"))]

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        if any(feat.attempt.whole(id) for id in CHANGES):
            # One effect holds the sum, since two modifiers of one name would not add up.
            earlier = effects.of_kind(feat.play, feat.subject.id, ALTERED)
            changes = {
                id: feat.attempt.whole(id) + sum(int(effect.data[id]) for effect in earlier)
                for id in CHANGES
            }
            effects.end(feat.play, earlier, "dismissed", quietly=True)
            feat.begin(ALTERED, feat.subject, data=changes)


FORCE_ALCHEMY = Skill(
    "force_alchemy",
    "Force Alchemy",
    "Remake a creature, a weapon or armour, as the GM allows.",
    (
        Mode(
            "alter",
            "Alter",
            Touched(or_self=True),
            (
                Transmute(),
                ResistedByWill(living_only=True, by_choice=True),
                ForTheGM("What else has changed in {1}, and how long did it take?"),
            ),
        ),
    ),
    Manual(
        "It is rolled, and you are given the margin. If you filled them in, the subject keeps a"
        " gain in DR, a gain in the damage of its attacks, or a penalty to resist with Will.",
        "Everything else: the supplement leaves this skill's rules to the GM.",
        "It needs touch. A living subject resists with Will, and a friend is asked. Alterations"
        " add up. To improve a weapon or armour, target whoever carries it.",
    ),
    needs=Needs(others=10, iq=12),
    side="dark",
)
