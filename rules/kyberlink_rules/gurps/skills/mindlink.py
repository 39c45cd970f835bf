from collections.abc import Iterable

from ...core import effects
from ...core.errors import NotAllowed
from ...core.fields import Flag
from ...core.game import Manual, Status
from ...core.rolling.checks import Modifier
from ...core.rolling.dice import PlainDice
from ...core.targets import distance_to
from ...core.time.timeline import HOUR
from ..ability import lock_out
from ..aims import Anywhere, Living
from ..blocks import Willing
from ..conditions import GurpsCondition, conditions_on
from ..durations import Maintain
from ..feat import Feat
from ..modifiers import Fixed, Ranged
from ..ranges import long_distance_penalty
from ..rolls import roll_dice
from ..skill import Block, Mode, Needs, Skill
from .read_thoughts import LISTEN, MIND_READ, ListenAgain
from .send_thoughts import THOUGHT, Contact, Reached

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


class Fragile(Block):
    def failed(self, feat: Feat) -> None:
        if feat.botched:
            hours = roll_dice(feat.play, feat.actor.id, "Hours without Mindlink", PlainDice(2))
            lock_out(feat.play, feat.actor, feat.skill.id, hours * HOUR)


class InALink(Block):
    def require(self, feat: Feat) -> None:
        play, who = feat.play, feat.subject.id
        known = [effect for effect, _ in conditions_on(play, who)]
        holds = (hold for effect in known for hold in effects.children(play, effect))
        if all(effect.condition != LINKED.id for effect in (*known, *holds)):
            raise NotAllowed(f"{feat.subject.name} is in no mindlink that anyone knows of.")


_UNNOTICED = Fixed(Modifier("Unnoticed", -4))

MINDLINK = Skill(
    "mindlink",
    "Mindlink",
    "Share every thought and sense with a willing mind.",
    (
        Mode("link", "Link", Anywhere(), (Living(), Call(), Willing(), Contact(LINKED), Fragile())),
        Mode("speak", "Share a thought", Reached(LINKED), (THOUGHT,), rolled=False),
        Mode("listen", "Listen", Reached(), (ListenAgain(),), rolled=False),
        Mode(
            "eavesdrop",
            "Eavesdrop on a link",
            Anywhere(),
            (
                *(InALink(), Ranged(long_distance_penalty), _UNNOTICED),
                *(Maintain(MIND_READ), LISTEN, Fragile()),
            ),
        ),
    ),
    Manual(
        "It takes the long-distance modifiers, unless the subject knows the user and expects the"
        " call. Each of the two can then aim Force skills at what the other sees. Each new person"
        " takes a roll, by them or by anyone in the link. Eavesdropping is at −4. A critical"
        " failure cripples Mindlink for 2d hours.",
        "What the linked learn from each other.",
        "Each link is a maintained effect, with a roll each minute. A friend is taken to be"
        " willing, an enemy only if you say so, and anyone but a friend is asked. Nobody expects an"
        " eavesdropper. The players are not told of a link between NPCs, so only you can have"
        " someone eavesdrop on it.",
    ),
    needs=Needs(("send_thoughts",)),
    covert=True,
)
