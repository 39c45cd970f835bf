from collections.abc import Iterable, Mapping, Sequence
from typing import cast

from ...core.errors import NotAllowed
from ...core.fields import Number, Pick, Text
from ...core.game import Manual, Status
from ...core.records import Value
from ...core.rolling.checks import Modifier
from ...core.time.timeline import DAY
from ..ability import lock_out
from ..aims import Self
from ..checks import based_on
from ..conditions import GurpsCondition
from ..durations import Grant
from ..feat import Feat
from ..force_skill import ForceSkill
from ..modifiers import Patience, Slow
from ..sheet import ATTRIBUTES, Attribute, id_of, sheet_of, title_of
from ..skill import Block, Mode, Needs, Skill, Win

ATTUNED = GurpsCondition(
    "attuned",
    Status(
        "attuned",
        "Attuned",
        "May make one roll with an unknown skill, at its attribute.",
        "is attuned to the Force",
        "",
        voluntary=True,
    ),
    used_up=True,
)


class Lend(Grant):
    fields = (
        Text("skill", "The skill"),
        Pick("attribute", "Based on", {"usual": "As usual"} | cast(dict[str, str], ATTRIBUTES)),
    )

    def require(self, feat: Feat) -> None:
        skill = id_of(feat.attempt.text("skill"))
        if not skill:
            raise NotAllowed("Name the skill.")
        if isinstance(feat.play.game.powers.get(skill), ForceSkill):
            raise NotAllowed("Harmony lends no Force skill.")
        if sheet_of(feat.actor.character).skills.get(skill):
            raise NotAllowed(f"{feat.actor.name} knows {title_of(skill)} already.")

    def remember(self, feat: Feat, win: Win) -> Mapping[str, Value]:
        skill, attribute = id_of(feat.attempt.text("skill")), feat.attempt.text("attribute")
        usual = based_on(feat.actor.character, skill)
        return {"lends": skill, "attribute": usual if attribute == "usual" else attribute}

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        super().apply(feat, wins)
        loan = self.remember(feat, wins[0])
        feat.play.note(
            "{0} may make one roll with {skill}, at their {attribute}.",
            feat.actor.id,
            skill=title_of(str(loan["lends"])),
            attribute=ATTRIBUTES[cast(Attribute, loan["attribute"])],
        )


class Guide(Block):
    fields = (
        Number("good", "Good choices", 1, high=100, whole=True),
        Number("bad", "Bad choices", 1, high=100, whole=True),
    )

    def modifiers(self, feat: Feat) -> Iterable[Modifier]:
        good, bad = feat.attempt.whole("good"), feat.attempt.whole("bad")
        return [Modifier("Good choices", good), Modifier("Bad choices", -bad)]

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        feat.play.note("The GM steers {0} to the best choice.", feat.actor.id, tone="good")


class Fragile(Block):
    def failed(self, feat: Feat) -> None:
        if feat.botched:
            lock_out(feat.play, feat.actor, feat.skill.id, DAY)


_TRANCE = (Slow(), Patience(), Fragile())

HARMONY = Skill(
    "harmony",
    "Harmony",
    "Let the Force choose for you, or lend you a skill.",
    (
        Mode("choose", "Choose among alternatives", Self(), (Guide(), *_TRANCE)),
        Mode("skill", "Borrow a skill", Self(), (Lend(ATTUNED), *_TRANCE)),
    ),
    Manual(
        "It takes 20 seconds less the skill. A borrowed skill is good for one roll at its"
        " attribute, with no default penalty: use Skill roll, or attack with it. A choice is at +1"
        " for each good alternative and −1 for each bad one. A critical failure cripples Harmony"
        " for 24 hours.",
        "How many choices are good and bad, which is best, and whether the user has the advantages"
        " that a borrowed skill requires.",
    ),
    needs=Needs(("sense_force", "meditation"), iq=12),
    side="light",
    covert=True,
)
