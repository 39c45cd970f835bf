"""The Redo button. What was taken back together comes back together, an NPC's turn included."""

from kyberlink_rules.core.commands import Redo
from kyberlink_rules.core.reading import read
from kyberlink_rules.core.records import Reversal
from kyberlink_rules.core.undo import redoing

from ..replies import Json
from ..tables import Work
from .npcs import turn_log
from .npcs.autopilot import Autopilot
from .pages import render
from .requests import Request
from .stage import Stage


def press(stage: Stage, work: Work, request: Request, pilot: Autopilot) -> Json:
    """It asks first if more would come back than the button stands for."""
    request.require_gm()
    seq, reversals = read(request.args.get("seq"), int, "seq"), stage.state.all(Reversal)
    asked = redoing.chosen(reversals, seq)
    undos = {reversal.undone for reversal in asked}
    turns = turn_log.undone_by(stage, undos)
    undos.update(*(played.undos for played in turns))
    newest_first = sorted(reversals, key=lambda reversal: reversal.id, reverse=True)
    deeds = [reversal.deed for reversal in newest_first if reversal.undone in undos]
    trial, steps = stage.table.browse(), []
    for deed in deeds:
        if any(reversal.deed == deed for reversal in trial.draft.all(Reversal)):
            steps.append(Redo(deed.seq))
            redoing.redo(trial, steps[-1])
    others = [deed.label for deed in deeds if deed.seq != seq]
    if others and request.args.get("sure") is not True:
        label = next(deed.label for deed in deeds if deed.seq == seq)
        html = render("redo", label=label, others=others, args={"seq": seq, "sure": True})
        return {"ok": True, "title": "Redo more?", "html": html}
    for step in steps:
        work.run(step)
    if turns:
        pilot.redone(stage, work, turns)
    return {"ok": True}
