from collections.abc import Iterable, Sequence

from ...core.game import Manual
from ...core.prospects import Idea
from ...core.records import Character
from ..aims import Living, Touched
from ..blocks import Attack, ResistedByWill
from ..feat import Feat
from ..fighting.feats import Occasion
from ..fighting.outlook import Outlook
from ..fighting.prowess import SOLDIER, against_a_soldier, worth
from ..fighting.suffering import body_of, by_margin
from ..injury import injure
from ..mending import restore
from ..skill import Block, Mode, Needs, Skill, Win


class Drain(Block):
    def describe(self, feat: Feat) -> str:
        return "The subject loses the margin of victory in HP, and the user regains a third of it."

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        injure(feat.play, feat.subject.id, wins[0].margin, feat.skill.name)
        restore(feat.play, feat.actor.id, wins[0].margin // 3, feat.skill.name)

    def ideas(self, occasion: Occasion) -> Iterable[Idea]:
        return [Idea({}, "foe")]

    def menace(self, user: Character, level: int) -> float:
        return worth(by_margin(SOLDIER, against_a_soldier(level).margins))

    def expect(self, feat: Feat, outlook: Outlook) -> None:
        victim, wins = feat.subject, outlook.wins[feat.subject.id]
        drained = by_margin(body_of(feat.play, victim.character), wins.margins)
        outlook.hurt(victim, outlook.before, drained)
        outlook.heal(feat.actor, outlook.before * wins.chance, wins.mean // 3)


STEAL_VITALITY = Skill(
    "steal_vitality",
    "Steal Vitality",
    "Drain life by touch, to mend your own wounds.",
    (Mode("steal", "Steal", Touched(), (Living(), ResistedByWill(), Attack(), Drain())),),
    Manual(
        "A Quick Contest against Will, by touch. The subject loses the margin in HP, ignoring DR,"
        " and the user regains a third of it, up to full HP."
    ),
    needs=Needs(("body_control",)),
    side="dark",
    supplied=True,
)
