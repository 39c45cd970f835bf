from collections.abc import Sequence
from dataclasses import dataclass

from ...core.errors import NotAllowed
from ...core.game import Manual, Status
from ..aims import Anywhere, Held, Living, holds_of, win_behind
from ..blocks import ResistedByWill, Words
from ..conditions import GurpsCondition
from ..durations import Maintain
from ..feat import Feat
from ..modifiers import Ranged
from ..ranges import long_distance_penalty
from ..skill import Mode, Needs, Skill, Win

IN_CONTACT = GurpsCondition(
    "in_contact",
    Status(
        "in_contact",
        "In contact",
        "Hears the thoughts that someone sends.",
        "hears a voice in their mind",
        "no longer hears the voice",
    ),
)
THOUGHT = Words("The thought (only the GM sees it)", "Tell {1}, from {0}: {words}", secret=True)


@dataclass(frozen=True)
class Reached(Held):
    """The targets, who must be minds that the user holds already, or with none all of those."""

    condition: GurpsCondition | None = None  # if the skill has holds of several kinds

    def already_won(self, feat: Feat) -> Sequence[Win]:
        holds = {
            hold.subject: hold
            for hold in holds_of(feat)
            if self.condition is None or hold.condition == self.condition.id
        }
        user, skill = feat.actor.name, feat.skill.name
        for target in feat.attempt.targets:
            if target.id not in holds:
                raise NotAllowed(f"{user} has not reached {target.name} with {skill}.")
        if not holds:
            raise NotAllowed(f"{user} has reached nobody with {skill}.")
        chosen = [target.id for target in feat.attempt.targets] or holds
        return [win_behind(feat, holds[id]) for id in chosen]


class Contact(Maintain):
    """Telepathy between NPCs stays hidden, but a player character feels it."""

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        with feat.play.overtly(not feat.subject.character.npc):
            super().apply(feat, wins)


SEND_THOUGHTS = Skill(
    "send_thoughts",
    "Send Thoughts",
    "Speak into another mind, at any distance.",
    (
        Mode(
            "send",
            "Make contact",
            Anywhere(),
            (
                *(Living(), Ranged(long_distance_penalty), ResistedByWill(by_choice=True)),
                *(Contact(IN_CONTACT), THOUGHT),
            ),
        ),
        Mode("speak", "Send another thought", Reached(), (THOUGHT,), rolled=False),
    ),
    Manual(
        "It needs no sight, and takes the long-distance modifiers. The unwilling resist with Will,"
        " and a friend is asked. It is maintained, with a roll each minute.",
        "You pass the thought on, since a card would show it to everyone.",
        "The players learn of an NPC's use only when it reaches one of their characters.",
    ),
    needs=Needs(("sense_force",)),
    covert=True,
    supplied=True,
)
