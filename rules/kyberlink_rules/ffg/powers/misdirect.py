from collections.abc import Iterable
from dataclasses import dataclass

from ...core import effects
from ...core.errors import NotAllowed
from ...core.fields import Field, Number, Someone
from ...core.game import Manual, Status
from ...core.play import Figure, Play
from ...core.records import Value
from ..aims import Targets
from ..blocks import Commit, Words, rounds
from ..conditions import FfgCondition
from ..feat import Feat
from ..fights import swaying
from ..fights.outlook import NOTICEABLE, Outlook
from ..power import ForcePower
from ..ranges import SHORT
from ..sheet import MOST_SILHOUETTE, silhouette_of
from ..terms import Term
from ..upgrades import Sustain, Upgrade
from ..use import Block, Form, Hints, Means, Mode, Price, Result, offered

STRENGTH = Upgrade("strength", 2)
MASTERY_POINTS = 2

MISDIRECTED = FfgCondition(
    "misdirected",
    Status(
        *("misdirected", "Misdirected", "Misses what is there, or sees what is not."),
        *("is misdirected", "sees things as they are"),
    ),
    illusion=True,
    hides=lambda effect: str(effect.data["hidden"]),
)
ELUSIVE = FfgCondition(
    "elusive",
    Status(
        *("elusive", "Elusive", "Attacks on them suffer threat."),
        *("blurs and flickers", "is plain to see again"),
        voluntary=True,
    ),
    incoming=lambda effect, _: Term("Misdirect", threat=int(effect.data["threat"])),
)


@dataclass(frozen=True)
class Beguile(Block):
    phrase: str  # with the targets' names, and then the thing's
    real: bool = True  # it works on something that is there
    hides: bool = False

    def offers(self, form: Form) -> Iterable[Field]:
        several = offered(form.owns("mastery"))
        return [
            *([Someone("subject", "Who or what", "The user")] if self.real else []),
            Number("silhouette", "Silhouette, if larger", 0, 0, MOST_SILHOUETTE, whole=True),
            Number("things", "Number of things", 1, 1, 100, whole=True, offered_to=several),
        ]

    def conditions(self) -> Iterable[FfgCondition]:
        return [MISDIRECTED]

    def thing(self, feat: Feat) -> Figure:
        id = feat.attempt.text("subject")
        return feat.attempt.figure(id, "options.subject") if id else feat.actor

    def require(self, feat: Feat) -> None:
        if self.real and self.thing(feat).id in (figure.id for figure in feat.named):
            raise NotAllowed("A target cannot be misled about themselves.")

    def prices(self, feat: Feat) -> Iterable[Price]:
        own = silhouette_of(self.thing(feat).character) if self.real else 0
        size = max(own, feat.attempt.whole("silhouette"))
        yield STRENGTH.price(feat, size - 1, f"Silhouette {size} needs a Strength upgrade.")
        if more := feat.attempt.whole("things") - 1:
            feat.require_owned("mastery", "mastery")
            each = max(1, feat.score("cunning") + feat.ranks("deception"))
            yield Price("Mastery", MASTERY_POINTS * -(-more // each))

    def describe(self, feat: Feat) -> str:
        more = feat.attempt.whole("things") - 1
        thing = feat.name_of(self.thing(feat)) if self.real else "an illusion"
        return self.phrase.format(feat.names, thing + f" and {more} more" * bool(more))

    def apply(self, feat: Feat, result: Result) -> None:
        play, thing = feat.play, self.thing(feat)
        facts: dict[str, Value] = {
            "hidden": thing.id if self.hides else "",
            "casting": play.draft.seq,
        }
        for subject in feat.subjects:
            alike = [
                effect
                for effect in effects.of_kind(play, subject.id, MISDIRECTED)
                if (effect.source, effect.data["hidden"]) == (feat.actor.id, facts["hidden"])
            ]
            feat.begin(MISDIRECTED, subject, rounds(feat, 1), facts, apart=True)
            effects.end(
                play, [effect for effect in alike if not effect.parent], "expired", quietly=True
            )
            if self.hides:
                play.note("{0} cannot perceive {1}.", subject.id, thing.id)
            else:
                play.note("Describe what {0} perceives.", subject.id, secret=True)

    def bears(self) -> bool:
        """What a foe makes of a disguise or an illusion is for the GM to say."""
        return self.hides

    def ease(self, play: Play, form: Form, target: Figure) -> float:
        blinded = swaying.blinded(play, target, form.character.id)
        return blinded if blinded > NOTICEABLE else 0

    def expect(self, feat: Feat, outlook: Outlook) -> None:
        for subject in feat.subjects if self.hides else ():
            outlook.begin(MISDIRECTED, subject, rounds(feat, 1), {"hidden": self.thing(feat).id})


class Blur(Commit):
    fields = (Number("commit", "Force dice", 1, 1, 20, whole=True),)

    def hints(self, form: Form, means: Means) -> Hints:
        return Hints(extras=[{"commit": n} for n in (2, 3) if n <= means.dice])


def _illusion(id: str, label: str, needs: str, *blocks: Block) -> Mode:
    minds = Targets(SHORT, "mind", magnitude=Upgrade("magnitude", times="presence"))
    every = (minds, *blocks, Sustain(2))
    return Mode(id, label, every, 1, needs, hostile=True, covert=True, tethered=True)


_SEEN = Words("What they perceive")
_BLUR = Blur(
    ELUSIVE,
    "add a threat for each die to attacks on the user",
    lambda feat: feat.attempt.whole("commit"),
    lambda feat, result: {"threat": feat.dues.dice},
)

MISDIRECT = ForcePower(
    "misdirect",
    "Hide things from a mind, or show it what is not there.",
    (
        _illusion("hide", "Hide", "", Beguile("hide {1} from {0}", hides=True)),
        _illusion("disguise", "Disguise", "disguise", Beguile("disguise {1} to {0}"), _SEEN),
        _illusion("illusion", "Illusion", "illusion", Beguile("show {0} {1}", real=False), _SEEN),
        Mode("threat", "Commit dice to confuse attackers", (_BLUR,), needs="threat"),
    ),
    Manual(
        "One point stops a target within short range from perceiving one person or thing of up to"
        " silhouette 1, until the user's next turn; they cannot aim an attack or a power at it."
        " Upgrades disguise it instead, or show something that is not there. Range is 1 point,"
        " Magnitude 1 for Presence more targets, and Strength 2. Mastery adds as many things as"
        " Cunning plus Deception, for 2 points. Duration commits 2 dice, for as long as the target"
        " stays in range. Each die committed to confusing attackers adds a threat to every combat"
        " check against the user.",
        "What the target makes of it, and which further things Mastery covers.",
        "It fools only living minds. The range that a target must stay within is the one paid for.",
    ),
)
