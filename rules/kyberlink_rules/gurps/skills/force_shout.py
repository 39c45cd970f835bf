from collections.abc import Iterable, Sequence

from ...core.fields import Flag
from ...core.game import Manual
from ...core.play import Figure
from ...core.prospects import Idea
from ...core.rolling.checks import Modifier
from ..aims import Earshot
from ..blocks import Attack, ResistedByWill
from ..conditions import DEAFENED, STUNNED, are_friends
from ..durations import Inflict
from ..feat import Feat
from ..fighting.feats import Occasion
from ..fighting.prowess import SOLDIERS_WILL
from ..sheet import settings_of, sheet_of
from ..skill import Block, Mode, Needs, Skill


class Listeners(Earshot):
    def subjects(self, feat: Feat) -> Sequence[Figure]:
        play, user, near = feat.play, feat.actor.character, super().subjects(feat)
        if not settings_of(play).shout_spares_friends:
            return near
        return [one for one in near if not are_friends(play, user, one.character)]

    def describe(self, feat: Feat) -> str:
        if not settings_of(feat.play).shout_spares_friends:
            return super().describe(feat)
        names = ", ".join(subject.name for subject in feat.subjects)
        reach = f"Reaches everyone within {self.metres:g} m but friends"
        return f"{reach}: {names}." if names else f"{reach}."


class Hearing(Block):
    fields = (Flag("enclosed", "Enclosed area"),)

    def resisting(self, feat: Feat, subject: Figure) -> Iterable[Modifier]:
        metres = feat.attempt.distance(subject) or 0
        yield Modifier(
            f"{metres:.3g} m away", int(metres // (4 if feat.options["enclosed"] else 2))
        )
        sheet = sheet_of(subject.character)
        if sheet.trait("deafness") or feat.play.has(subject.id, "deafened"):
            yield Modifier("Deaf", 2)
        elif sheet.trait("hard_of_hearing"):
            yield Modifier("Hard of Hearing", 1)

    def shape(self, occasion: Occasion, idea: Idea) -> Iterable[Idea]:
        carries = occasion.level - occasion.company.nearest / 2 >= SOLDIERS_WILL - 2
        return [idea] if carries else []


FORCE_SHOUT = Skill(
    "force_shout",
    "Force Shout",
    "Stun and deafen everyone nearby.",
    (
        Mode(
            "shout",
            "Shout",
            Listeners(metres=20),
            (
                ResistedByWill(),
                Hearing(),
                Attack(),
                Inflict(STUNNED, seconds_per_point=1),
                Inflict(DEAFENED, seconds_per_point=60),
            ),
        ),
    ),
    Manual(
        "Everyone in earshot resists with Will, adding 1 for each full 2 m (4 m if enclosed), and 1"
        " if Hard of Hearing or 2 if Deaf. Those who lose are stunned for a second and deafened for"
        " a minute per point of victory.",
        rulings="Earshot is 20 m, friends and droids included, and walls shelter nobody. The stun"
        " wears off without a roll. Force Resistance is no help, and Force Susceptibility lowers"
        " only the victim's roll. The chance shown is that of affecting anyone.",
    ),
    needs=Needs(("body_control",)),
)
