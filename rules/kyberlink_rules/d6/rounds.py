"""What is counted for one round. Outside combat, a round lasts until the clock moves."""

from dataclasses import dataclass

from ..core import effects
from ..core.play import Play
from ..core.records import Due, Tally
from .conditions import those

SECONDS = 5


def name(play: Play) -> str:
    return f"{play.clock.now} {play.clock.combat or ''}"


def end(play: Play) -> Due:
    """With `after` set, nobody is told that it lasts for one second."""
    return Due(play.clock.now + 1, after=0)


def end_of_next(play: Play) -> Due:
    return Due(play.clock.now + 2 * SECONDS)


def until(play: Play, at: int) -> float:
    """How many of anyone's turns come before then. The one in this round may have gone by."""
    return max(0.5, (at - play.clock.now) / SECONDS - 0.5)


def how_it_ends(play: Play) -> str:
    """For a refusal that holds until the next round."""
    return "" if play.clock.combat else " The round ends when the GM moves the clock."


def is_this_or_last(play: Play, at: int) -> bool:
    return play.clock.now < at + 2 * SECONDS


def _id(play: Play, topic: str, who: str) -> str:
    combat = play.clock.combat or ""
    return f"{topic} {len(combat)}:{combat} {who}"


def noted(play: Play, topic: str, who: str) -> int:
    return play.keep((topic, who), lambda: play.tallied(_id(play, topic, who)))


def note(play: Play, topic: str, who: str, count: int = 1) -> None:
    play.draft.put(Tally(_id(play, topic, who), count, play.clock.now + 1))


@dataclass(frozen=True)
class Count:
    """Something declared for a round. In combat, what is really done is counted too."""

    topic: str

    def declared(self, play: Play, who: str) -> int:
        return noted(play, f"{self.topic}_declared", who)

    def taken(self, play: Play, who: str) -> int:
        return noted(play, f"{self.topic}_taken", who)

    def total(self, play: Play, who: str, own: int, declared: int | None) -> int:
        return max(declared or self.declared(play, who), self.taken(play, who) + own)

    def take(self, play: Play, who: str, own: int, declared: int | None = None) -> None:
        if declared:
            note(play, f"{self.topic}_declared", who, declared)
        # Outside combat the clock may stand still for a whole scene.
        if own and play.clock.combat:
            note(play, f"{self.topic}_taken", who, self.taken(play, who) + own)

    def is_running(self, play: Play, who: str) -> bool:
        return bool(play.clock.combat or self.declared(play, who))


ACTIONS = Count("actions")


def take_actions(play: Play, who: str, count: int, declared: int | None = None) -> None:
    """Count them, and use up whatever lasts for one action."""
    ACTIONS.take(play, who, count, declared)
    if count:
        effects.end(play, those(play, who, lambda kind: kind.one_action), "expired")
