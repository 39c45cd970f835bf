"""Moments of the story, which the GM declares. None of them moves the clock."""

from collections.abc import Mapping

from .. import effects, faults
from ..commands import Milestone, Reach
from ..play import Play
from ..questions import take_defaults
from ..records import Effect, Memo
from ..undo import history

# What the table is told, and what to call it in the history.
_WORDS: Mapping[Milestone, tuple[str, str]] = {
    "end_scene": ("The scene ends.", "the end of the scene"),
    "end_day": ("The day ends.", "the end of the day"),
    "new_session": ("A new session begins.", "the start of a session"),
    "end_adventure": ("The adventure ends.", "the end of the adventure"),
}


def reach(play: Play, command: Reach) -> None:
    milestone = command.milestone
    news, label = _WORDS[milestone]
    take_defaults(play)
    play.note(news)
    pass_by(play, milestone)
    for reminder in play.game.campaign.reminders(play, milestone):
        play.tell(reminder)
    history.record(play, label)
    history.forget_undone(play)


def pass_by(play: Play, milestone: Milestone) -> None:
    passed: set[Milestone] = {milestone, "end_scene"}  # no scene outlasts any of the others
    expire(play, *passed)
    faults.or_skip(play, play.game.reached, milestone)
    for memo in play.draft.all(Memo):
        if memo.until in passed:
            play.draft.drop(memo)


def expire(play: Play, *passed: Milestone) -> None:
    """End the effects that last until any of these."""
    for effect in sorted(play.draft.all(Effect), key=lambda effect: effect.id):
        if play.game.conditions[effect.condition].lasts_until in passed:
            play.attend(effect.token)
            effects.end(play, [effect], "expired")
