"""Chat cards. A message holds what the players may know; a GM's browser asks for the rest."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec import structs

from kyberlink_rules.core import events as heard
from kyberlink_rules.core.errors import NotAllowed
from kyberlink_rules.core.game import Game
from kyberlink_rules.core.records import Deed, Reversal

from ..narration import Line, narrate
from ..replies import Json
from ..stories import Story
from ..tables import Work
from . import asking, rolls, time_limit
from .macros.hooks import resolved_actions
from .pages import render
from .stage import Stage

STORIES_AT_ONCE = 25
OUTCOMES_TOLD = 3  # in a notice
MOST_LINES = 60  # an hour under Force Grip is one story
# Foundry and its game systems take what a message has in square brackets for a command.
_NO_COMMANDS = str.maketrans("[]", "()")


@dataclass
class Delivery:
    through: int  # the seq to acknowledge
    cards: list[Json] = field(default_factory=list)
    secrets: list[Story] = field(default_factory=list)


def deliver(stage: Stage, work: Work, acknowledged: int) -> Delivery:
    """Cards are sent until they are acknowledged. Their ids keep them from appearing twice."""
    seq = stage.state.seq
    carded = min(max(stage.world.carded, acknowledged), seq)
    stories = stage.table.stories(carded + 1, seq, STORIES_AT_ONCE)
    delivery = Delivery(stories[-1].seq if len(stories) == STORIES_AT_ONCE else seq)
    for story in stories:
        revised = (old for number in revises(story) for old in stage.table.stories(number, number))
        posted = bool(_lines(stage, story, gm=False))
        if posted:
            dice = rolls.of_card(story.public, stage.system.dice)
            delivery.cards.append(_card(stage, story) | {"new": True, "rolls": dice})
        elif is_secret(stage, story):
            delivery.secrets.append(story)
        delivery.cards += [
            _card(stage, old) | {"remove": posted and retells(story, old)}
            for old in revised
            if _lines(stage, old, gm=False)
        ]
    work.note(structs.replace(stage.world, carded=carded if delivery.cards else delivery.through))
    return delivery


def retells(story: Story, old: Story) -> bool:
    """Whether an answer's story has all that its question's had, so that one card will do."""
    asked = [event.question for event in old.events if isinstance(event, heard.Asked)]
    answered = [event.question for event in story.events if isinstance(event, heard.Answered)]
    stopped = heard.Began | heard.Rolled | heard.Ruled | heard.Asked | heard.Answered
    return (
        len(asked) == 1
        and asked[0] in answered
        and all(isinstance(event, stopped) for event in old.events)
        and _beats(old.events) <= _beats(story.events, again=True)
        # Someone may have been hidden in between.
        and _beats(old.public) <= _beats(story.public, again=True)
    )


def _beats(events: Sequence[heard.Event], *, again: bool = False) -> Counter[tuple[str, ...]]:
    """Who began an action, and who rolled for what."""
    began = [(event.actor,) for event in events if isinstance(event, heard.Began)]
    rolls = [event for event in events if isinstance(event, heard.Rolled)]
    return Counter([*began, *((r.actor, r.label) for r in rolls if r.replayed or not again)])


def is_secret(stage: Stage, story: Story) -> bool:
    return not _lines(stage, story, gm=False) and bool(_lines(stage, story, gm=True))


def is_routine(story: Story) -> bool:
    """Rolls that nobody asked for, with nothing to act on: a passive skill's, each turn."""
    return all(
        isinstance(event, heard.Rolled | heard.Note | heard.Passed) for event in story.events
    )


def headline(stage: Stage, story: Story) -> str:
    """What was done, and what came of it. Failing that, the rolls that settled it."""
    first, *rest = _lines(stage, story, gm=True)
    outcome = [line for line in rest if not isinstance(line.event, heard.Rolled)]
    return " ".join(line.text for line in (first, *(outcome[:OUTCOMES_TOLD] or rest[-2:])))


def card_id(stage: Stage, seq: int) -> str:
    return f"{stage.world.card_prefix}{seq:08x}"


def story_behind(stage: Stage, card: str) -> Story:
    ours = re.fullmatch(f"{stage.world.card_prefix}([0-9a-f]{{8}})", card)
    found = stage.table.stories(int(ours[1], 16), int(ours[1], 16)) if ours else []
    if not found:
        raise NotAllowed("That card is not in this server's journal.")
    return found[0]


def offer_id(card: str, index: int) -> str:
    """An offer is a command with a fixed id, so that it is taken up only once."""
    return f"offer {card} {index}"


def html(stage: Stage, story: Story, *, gm: bool) -> str:
    lines = _lines(stage, story, gm=gm)
    left_out = max(0, len(lines) - MOST_LINES)
    del lines[MOST_LINES // 2 : MOST_LINES // 2 + left_out]
    id, state = card_id(stage, story.seq), stage.state
    offers = [event for event in story.events if isinstance(event, heard.Offered)]
    asked = [event.question for event in story.events if isinstance(event, heard.Asked)]
    open_questions = asking.open_questions(stage) if asked else {}
    told = {line.event.question for line in lines if isinstance(line.event, heard.Asked)}
    return render(
        "card",
        id=id,
        story=story,
        statuses=stage.table.game.statuses,
        lines=lines,
        left_out=left_out,
        gap=MOST_LINES // 2,
        gm=gm,
        offers=offers,
        taken=[gm and stage.table.first_reply(offer_id(id, n)) for n in range(len(offers))],
        open_questions=open_questions,
        # Or a card that has stopped for the GM's choice would look finished.
        waiting=any(isinstance(line.event, heard.Began) for line in lines)
        and any(one in open_questions and one not in told for one in asked),
        ran_out=any(
            stage.table.first_reply(time_limit.answer_id(event.question))
            for event in story.events
            if isinstance(event, heard.Answered)
        ),
        undoable=gm and any(deed.seq == story.seq for deed in state.all(Deed)),
        redoable=gm and any(one.deed.seq == story.seq for one in state.all(Reversal)),
    )


def _card(stage: Stage, story: Story) -> Json:
    actors = [event.actor for event in story.public if isinstance(event, heard.Began)]
    return {
        "id": card_id(stage, story.seq),
        "content": html(stage, story, gm=False).translate(_NO_COMMANDS),
        "alias": story.names[actors[0]] if actors else "The Force",
        "actions": resolved_actions(story),
    }


def game_of(stage: Stage, story: Story) -> Game:
    return stage.table.game_named(story.ruleset) if story.ruleset else stage.table.game


def _lines(stage: Stage, story: Story, *, gm: bool) -> list[Line]:
    lines = news(stage, story, gm=gm)
    return [] if all(isinstance(line.event, heard.Passed) for line in lines) else lines


def news(stage: Stage, story: Story, *, gm: bool) -> list[Line]:
    """An undo or a redo shows on the card that it turns. Only what it then sets off is news."""
    events = story.events if gm else story.public
    turns = [n for n, e in enumerate(events, 1) if isinstance(e, heard.Undone | heard.Redone)]
    return narrate(events[max(turns, default=0) :], story.names, game_of(stage, story))


def revises(story: Story) -> list[int]:
    undone = [e.seq for e in story.events if isinstance(e, heard.Undone | heard.Redone)]
    answered = [event.question for event in story.events if isinstance(event, heard.Answered)]
    return [*undone, *map(asking.seq_of, answered)]
