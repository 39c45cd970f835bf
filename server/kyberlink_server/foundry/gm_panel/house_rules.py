"""The GM's tab for house rules: the file, what is in force, and what was wrong."""

from collections.abc import Callable, Mapping

from kyberlink_rules.core.errors import NotAllowed, Refusal
from kyberlink_rules.core.house.house_rules import Adopt
from kyberlink_rules.core.records import Character, Rulebook

from ... import house_rules
from ...replies import Json
from ...tables import Work
from .. import cast
from ..pages import render
from ..requests import Request
from ..sheet_edits import dropped_file
from ..stage import Stage

FILE_NAME = "house-rules.toml"


def _book(stage: Stage) -> Rulebook:
    id = stage.table.game.id
    return stage.state.get(Rulebook, id) or Rulebook(id)


def count(stage: Stage, request: Request) -> int:
    return len(house_rules.summary(_book(stage))["problems"])


def tab(stage: Stage, request: Request) -> str:
    request.require_gm()
    book, game = _book(stage), stage.table.game
    found = house_rules.summary(book)
    characters = stage.state.all(Character) if found["powers"] else []
    powers = [game.powers[id] for id in found["powers"]]
    return render(
        "gm_panel/house_rules",
        book=book,
        game=game,
        problems=found["problems"],
        rulings={id: house_rules.as_written(value) for id, value in book.rulings},
        powers=powers,
        known={
            power.id: sorted({one.name for one in characters if power.rating(one) is not None})
            for power in powers
        },
        refused=stage.table.refused_file,
        most_bytes=house_rules.MAX_BYTES,
    )


def _adopt(stage: Stage, work: Work, command: Adopt) -> Json:
    work.run(command)
    stage.table.refused_file = ""
    cast.enrol(stage, work)
    return {"ok": True}


def load(stage: Stage, work: Work, request: Request) -> Json:
    """A refusal stays in the tab, where the GM can read it while mending the file."""
    request.require_gm()
    name, saved = dropped_file(request)
    try:
        return _adopt(stage, work, house_rules.from_file(name, saved))
    except Refusal as reason:
        stage.table.refused_file = f"{name}: {reason}"
        return {"ok": True}


def remove(stage: Stage, work: Work, request: Request) -> Json:
    request.require_gm()
    if not request.args.get("sure"):
        html = render("gm_panel/house_rules_removal", book=_book(stage))
        return {"ok": True, "title": "Remove the house rules?", "html": html}
    return _adopt(stage, work, Adopt())


def save(stage: Stage, work: Work, request: Request) -> Json:
    request.require_gm()
    book = _book(stage)
    if request.args.get("example"):
        name, text = FILE_NAME, house_rules.example(book.id)
    elif book.text:
        name, text = book.name or FILE_NAME, book.text
    else:
        raise NotAllowed("This table has no file of house rules.")
    return {
        "ok": True,
        "file": {"name": name, "text": text, "type": "application/toml", "next": None},
    }


OTHERS: Mapping[str, Callable[[Stage, Work, Request], Json]] = {
    "load_house_rules": load,
    "remove_house_rules": remove,
    "save_house_rules": save,
}
