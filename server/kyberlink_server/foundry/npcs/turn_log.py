"""The turns that NPCs have had: so that none is played twice, and each can be read and undone."""

from collections.abc import Set
from typing import NamedTuple

from msgspec import structs

from kyberlink_rules.core.commands import Undo
from kyberlink_rules.core.errors import NotAllowed
from kyberlink_rules.core.events import Answered, Undone
from kyberlink_rules.core.records import Deed, Reversal
from kyberlink_rules.core.undo import history

from ...ledger import Played
from ...replies import Json
from ...tables import Work
from .. import asking
from ..pages import render
from ..stage import Stage
from .tracker import Moment

TURNS_KEPT = 60
TURNS_SHOWN = 20
STORIES_SEARCHED = 2000


class Entry(NamedTuple):
    played: Played
    undoable: bool
    redo: int | None  # the seq of something in it that can be put back, and the rest with it


def of(stage: Stage, moment: Moment) -> Played | None:
    return stage.table.ledger.get(Played, moment.id)


def is_unspent(stage: Stage, moment: Moment) -> bool:
    """Whether the NPC has done nothing in that turn. One of long ago may have been forgotten."""
    if played := of(stage, moment):
        return played.undone or bool(played.acts and not played.seqs)
    reached = stage.world.rounds.get(moment.combat)
    return reached is not None and moment.round >= reached.number - 1


def _newest_first(stage: Stage) -> list[Played]:
    return sorted(stage.table.ledger.all(Played), key=lambda played: -played.number)


def begin(stage: Stage, work: Work, moment: Moment, who: str) -> Played:
    earlier, play = _newest_first(stage), stage.table.browse()
    for old in earlier[TURNS_KEPT:]:
        if not old.id.startswith(moment.combat) or old.round < moment.round - 1:
            work.forget(Played, old.id)
    number, name = earlier[0].number + 1 if earlier else 1, play.character(who).name
    work.note(played := Played(moment.id, number, name, moment.round, play.clock.turns))
    return played


def entries(stage: Stage) -> list[Entry]:
    """Those that Kyberlink played, newest first."""
    deeds = stage.state.all(Deed)
    oldest = min(deed.seq for deed in deeds) if len(deeds) >= history.DEEDS_KEPT else 0
    gone = {reversal.undone: reversal.deed.seq for reversal in stage.state.all(Reversal)}
    return [
        Entry(
            played,
            bool(played.seqs) and not played.undone and played.seqs[0] >= oldest,
            next((gone[undo] for undo in played.undos if undo in gone), None),
        )
        for played in _newest_first(stage)
        if played.acts
    ][:TURNS_SHOWN]


def _with_answers(stage: Stage, played: Played) -> set[int]:
    """An answered action is carried out by its answer, whoever gave it and however late."""
    seqs = set(played.seqs)
    for story in stage.table.stories(played.seqs[0], stage.state.seq, STORIES_SEARCHED):
        answered = (event.question for event in story.events if isinstance(event, Answered))
        if any(asking.seq_of(question) in seqs for question in answered):
            seqs.add(story.seq)
    return seqs


def undoable(stage: Stage, number: int) -> Played:
    played = next((one for one, able, _ in entries(stage) if able and one.number == number), None)
    if played is None:
        raise NotAllowed("That turn has been undone already, or is too long ago.")
    return played


def undo(stage: Stage, work: Work, played: Played, *, sure: bool) -> Json:
    """All of it or none. Where someone's later action builds on it, the GM is asked first."""
    seqs, trial, steps = _with_answers(stage, played), stage.table.browse(), []
    for seq in sorted(seqs, reverse=True):
        if any(deed.seq == seq for deed in trial.draft.all(Deed)):
            steps.append(Undo(seq, cascade=True))
            history.undo(trial, steps[-1])
    gone = {event.seq for event in trial.events if isinstance(event, Undone)} - seqs
    deeds = sorted(stage.state.all(Deed), key=lambda deed: deed.id)
    later = [deed.label for deed in deeds if deed.action and deed.seq in gone]
    if later and not sure:
        again = {"number": played.number, "sure": True}
        html = render(
            "undo", label=f"{played.name}'s turn", later=later, do="undo_turn", args=again
        )
        return {"ok": True, "title": "Undo more?", "html": html}
    turns = [played, *_swept_along(stage, played, gone)]
    first = stage.state.seq + 1
    for step in steps:
        work.run(step)
    for one in turns:
        work.note(structs.replace(one, undone=True, undos=(*range(first, stage.state.seq + 1),)))
    return {"ok": True}


def _swept_along(stage: Stage, played: Played, gone: Set[int]) -> list[Played]:
    """The later turns of which nothing would be left."""
    if not gone:
        return []
    standing = {deed.seq for deed in stage.state.all(Deed) if deed.action}
    later = (one for one in _newest_first(stage) if one.number > played.number and one.seqs)
    deeds = ((one, _with_answers(stage, one) & standing) for one in later)
    return [one for one, own in deeds if own and own <= gone]


def undone_by(stage: Stage, undos: Set[int]) -> list[Played]:
    """The turns in whose taking back one of these undos had a part."""
    return [one for one in _newest_first(stage) if not undos.isdisjoint(one.undos)]
