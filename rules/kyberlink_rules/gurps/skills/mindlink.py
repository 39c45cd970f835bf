from collections.abc import Iterable

from ...core import effects
from ...core.checks import Modifier
from ...core.dice import D6s
from ...core.errors import NotAllowed
from ...core.fields import Flag
from ...core.game import Manual, Status
from ..ability import lock_out
from ..actions import distance_to
from ..aims import Anywhere, Held, Living
from ..blocks import Maintain, Willing
from ..conditions import GurpsCondition
from ..feat import Feat
from ..maintenance import HOUR
from ..modifiers import Fixed
from ..ranges import long_distance_penalty
from ..rolls import roll_dice
from ..skill import Block, Mode, Needs, Skill
from .read_thoughts import LISTEN, MIND_READ
from .send_thoughts import THOUGHT

LINKED = GurpsCondition(
    "mindlinked",
    Status(
        "mindlinked",
        "Mindlinked",
        "Shares every thought and sense with another mind.",
        "is linked to another mind",
        "leaves the link",
        voluntary=True,
    ),
    shares_senses=True,
)


class Call(Block):
    fields = (Flag("expected", "They know the user, and expect the call"),)

    def modifiers(self, feat: Feat) -> Iterable[Modifier]:
        if not feat.options["expected"]:
            yield long_distance_penalty(distance_to(feat.attempt, feat.subject))

    def failed(self, feat: Feat) -> None:
        if feat.botched:
            hours = roll_dice(feat.play, feat.actor.id, "Hours without Mindlink", D6s(2))
            lock_out(feat.play, feat.actor, feat.skill.id, hours * HOUR)


class InALink(Block):
    def require(self, feat: Feat) -> None:
        play, who = feat.play, feat.subject.id
        holds = (h for e in effects.sustained_by(play, who) for h in effects.children(play, e))
        if all(e.condition != LINKED.id for e in (*play.effects_on(who), *holds)):
            raise NotAllowed(f"{feat.subject.name} is in no mindlink.")


_UNNOTICED = Fixed(Modifier("Unnoticed", -4))

MINDLINK = Skill(
    "mindlink",
    "Mindlink",
    "Share every thought and sense with a willing mind.",
    (
        Mode("link", "Link", Anywhere(), (Living(), Call(), Willing(), Maintain(LINKED))),
        Mode("speak", "Share a thought", Held(), (THOUGHT,), rolled=False),
        Mode(
            "eavesdrop",
            "Eavesdrop on a link",
            Anywhere(),
            (InALink(), Call(), _UNNOTICED, Maintain(MIND_READ), LISTEN),
            covert=True,
        ),
    ),
    Manual(
        "It takes the long-distance modifiers, unless the subject knows the user and expects the"
        " call. Each of the two can then aim Force skills at what the other sees. Each new person"
        " takes a roll, by them or by anyone in the link. Eavesdropping is at −4. A critical"
        " failure cripples Mindlink for 2d hours.",
        "What the linked learn from each other.",
        "Each link is a maintained effect, with a roll each minute. A friend is taken to be"
        " willing, and anyone else is asked.",
    ),
    needs=Needs(("send_thoughts",)),
)
