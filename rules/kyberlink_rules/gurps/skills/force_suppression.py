from collections.abc import Iterable, Sequence

from ...core import effects
from ...core.game import Manual
from ...core.play import Figure, Play
from ...core.prospects import Idea
from ...core.records import Effect
from ..aims import Minds
from ..blocks import ResistedByWill
from ..conditions import kind_of
from ..falling import height_of
from ..feat import Feat
from ..fighting.collisions import dropped
from ..fighting.feats import Occasion
from ..fighting.outlook import Outlook
from ..maintenance import cancel
from ..modifiers import Gestures, Patience, Ranged
from ..ranges import penalty_per_metre
from ..skill import Block, Mode, Needs, Skill, Win


def _holds(play: Play, who: Figure) -> list[Effect]:
    """Those that anyone can see."""
    maintained = (effect for effect in effects.sustained_by(play, who.id) if not effect.hidden)
    return [hold for effect in maintained for hold in effects.children(play, effect)]


class Suppress(Block):
    def describe(self, feat: Feat) -> str:
        return "Everything that the subject maintains ends at once."

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        feat.play.note("Whatever {0} was maintaining ends.", feat.subject.id)
        cancel(feat.play, effects.sustained_by(feat.play, feat.subject.id))

    def ideas(self, occasion: Occasion) -> Iterable[Idea]:
        if any(_holds(occasion.play, foe) for foe in occasion.company.foes):
            yield Idea({}, "foe", ease=lambda one: len(_holds(occasion.play, one)))

    def expect(self, feat: Feat, outlook: Outlook) -> None:
        play, chance = feat.play, outlook.wins[feat.subject.id].chance
        for hold in _holds(play, feat.subject):
            for effect in (hold, *effects.tied(play, hold)):
                outlook.end(play.figure_of(effect), chance, [effect])
            if kind_of(play, hold).aloft:
                held = play.figure_of(hold)
                outlook.hurt(held, chance, dropped(play, held, height_of(play, hold)))


FORCE_SUPPRESSION = Skill(
    "force_suppression",
    "Force Suppression",
    "End every effect that another Force user maintains.",
    (
        Mode(
            "suppress",
            "Suppress",
            Minds(several=False),
            (Ranged(penalty_per_metre), Gestures(), Patience(), ResistedByWill(), Suppress()),
        ),
    ),
    Manual(
        "A Quick Contest against Will, at −1 for each metre. Everything that the subject maintains"
        " ends.",
        rulings="The effects count as lost: what was held up falls, and starting one again is a"
        " repeated attempt. Nothing lingers, not even control or a disguise. Effects with a time of"
        " their own run on.",
    ),
    needs=Needs(("sense_force",), others=4),
)
