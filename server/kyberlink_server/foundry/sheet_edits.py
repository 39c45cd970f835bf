"""What the GM can do on a Force sheet. Each is safe to receive twice."""

import asyncio
import base64
import re
from collections.abc import Callable, Mapping
from typing import Any

from msgspec import structs

from kyberlink_rules import GAMES
from kyberlink_rules.core import roster
from kyberlink_rules.core.errors import Invalid, NotAllowed, printable
from kyberlink_rules.core.fields import Field
from kyberlink_rules.core.reading import Id, read

from ..importers import read_file
from ..importers.format import Contents, Found
from ..ledger import Amendment, Glossary, Kept
from ..replies import Json
from ..sheets import ready_made
from ..sheets.compiling import Compiled, compiled, entries, value_at
from ..sheets.layout import bounded
from ..sheets.layouts import LAYOUTS
from ..sheets.strangers import meanings_on_offer
from ..systems.system import Source
from ..systems.values import quoted
from ..tables import Work
from . import cast, forms
from .requests import Request, in_plain_words
from .stage import Stage

ORDINARY = "Ordinary person"
VALUE = "value."  # begins the name of a control that holds one


def dropped_file(request: Request) -> tuple[str, bytes]:
    """Its name and its contents."""
    name = printable(request.args.get("name"))
    try:
        return name, base64.b64decode(str(request.args.get("base64")), validate=True)
    except ValueError:
        raise Invalid(f"{quoted(name)} did not arrive whole. Drop it again.") from None


async def with_file_read(request: Request) -> Request:
    """A large file takes seconds, for which no table may be kept waiting."""
    request.require_gm()
    name, saved = dropped_file(request)
    try:
        contents = await asyncio.to_thread(read_file, name, saved)
    except Invalid as reason:
        raise Invalid(f"Nothing was changed. {reason}") from None
    return structs.replace(request, args={"name": name, "contents": contents})


class Editor:
    def __init__(self, stage: Stage, work: Work, request: Request) -> None:
        request.require_gm()
        self.stage, self.work, self.request = stage, work, request
        self.layout, self.who = stage.layout, request.own_actor(stage)
        own = cast.amendment_id(stage, self.who)
        self.amendment = structs.replace(cast.amendment_of(stage, self.who), id=own)

    def set_value(self) -> None:
        path = self._path()
        field = bounded(self._field_at(path), self.stage.table.game.sheet_type, path)
        typed = {field.id: self.request.form.get(VALUE + path, "")}
        if (value := forms.values([field], typed, "").get(field.id)) is None:
            self.reset_value()
            return
        bare = value_at(self.layout, self._sheet(self._without(path)), path)
        try:
            # A box that the sheet leaves out is an empty one.
            self._put(path, None if value is False and bare is None else value)
        except Invalid as reason:
            raise Invalid(re.sub(r"\S+(?= is written like)", field.label, str(reason))) from None

    def tick(self) -> None:
        head, id, upgrade, *_ = *self._path().split("."), "", ""
        listing = self.layout.listing(head)
        _, most = (listing.upgrades(id) if listing else {}).get(upgrade, ("", -1))
        if not 0 <= (owned := read(self.request.args.get("owned"), int, "owned")) <= most:
            raise Invalid("There is no such upgrade.")
        self._put(f"{head}.{id}.{upgrade}", owned or None)

    def add_entry(self) -> None:
        path = self.request.text("add")
        head, _, id = path.partition(".")
        listing, sheet = self.layout.listing(head), self._sheet(self.amendment)
        weapons = ready_made.weapons(self.stage.table.game.id) if head == "weapons" else {}
        if listing is None or not (id in listing.offered or id in weapons):
            raise Invalid("Choose what to add first.")
        if id not in entries(sheet, head):
            # What the GM took away comes back as the sheet has it.
            own = value_at(self.layout, self._sheet(self._without(path)), path)
            self._put(path, weapons.get(id) or listing.start(sheet, id) if own is None else own)

    def remove_entry(self) -> None:
        head, dot, id = (path := self._path()).partition(".")
        if not (self.layout.listing(head) and dot) or "." in id:
            raise Invalid("Only an entry of a list can be removed.")
        self._put(path, None)

    def reset_value(self) -> None:
        self._save(self._without(self._path()))

    def reset_values(self) -> None:
        self._save(structs.replace(self.amendment, values={}), checked=False)

    def heed(self) -> None:
        sheet, remark = self._compiled(self.amendment), self.request.args.get("remark")
        heeded = (*sheet.heeded, *(one for one in sheet.remarks if one == remark))
        self._save(structs.replace(self.amendment, heeded=heeded))

    def share(self) -> None:
        base, ledger = self.stage.mirror.actors[self.who].base, self.stage.table.ledger
        if base and ledger.get(Amendment, self.amendment.id):
            self.work.note(structs.replace(self.amendment, id=cast.amendment_id(self.stage, base)))
            self.work.forget(Amendment, self.amendment.id)
            self._enrol()

    def map_name(self) -> None:
        id = self._id(self.request.args.get("name") or self.request.text("name"))
        chosen = self.request.text(f"meaning.{self.request.args.get('name', '')}")
        meaning = "" if self.request.args.get("nothing") else chosen
        offered = meanings_on_offer(self.layout).values()
        if not self.request.args.get("nothing") and not any(meaning in paths for paths in offered):
            raise Invalid("Choose what the name means first.")
        self._gloss(cast.meanings(self.stage) | {id: meaning})

    def forget_name(self) -> None:
        meanings, id = cast.meanings(self.stage).items(), self.request.args.get("name")
        self._gloss({name: meaning for name, meaning in meanings if name != id})

    def drop_file(self) -> None:
        name, contents = self.request.args["name"], self.request.args["contents"]
        fitting = [one for one in contents.characters if LAYOUTS[one.ruleset].id == self.layout.id]
        if not fitting:
            theirs, ours = GAMES[contents.characters[0].ruleset], self.stage.table.game
            raise NotAllowed(
                f"{quoted(name)} is for {theirs.name}, and this table plays {ours.name}."
            )
        others = [
            f"{quoted(one.sheet['name'])} is for {GAMES[one.ruleset].name}."
            for one in contents.characters
            if LAYOUTS[one.ruleset].id != self.layout.id
        ]
        fitting.sort(key=lambda one: one.sheet["name"].casefold())
        origin, problems = f"{name} ({contents.format})", [*contents.problems, *others]
        self.stage.table.dropped = {self.who: Contents(origin, fitting, problems)}

    def use_dropped(self) -> None:
        contents = self.stage.table.dropped.get(self.who)
        if contents is None:
            raise NotAllowed("Drop the file again.")
        found = {str(n): one for n, one in enumerate(contents.characters)}
        if (chosen := self.request.text("dropped") or "0") not in found:
            raise Invalid("Choose a character of the file first.")
        self._keep(f"{found[chosen].sheet['name']} in {contents.format}", found[chosen])
        self.put_away()

    def put_away(self) -> None:
        self.stage.table.dropped.pop(self.who, None)

    def use_template(self) -> None:
        name, ruleset = self.request.text("template"), self.stage.table.game.id
        templates = {ORDINARY: Found(ruleset, {"name": ORDINARY}), **ready_made.templates(ruleset)}
        if name not in templates:
            raise Invalid("Choose a template first.")
        sources = dict.fromkeys(templates[name].sheet, Source("The template"))
        self._keep(f"the template {name}", templates[name]._replace(sources=sources))

    def use_own_sheet(self) -> None:
        self._save(structs.replace(self.amendment, kept=None), checked=False)

    def _keep(self, origin: str, found: Found) -> None:
        remarks, sources = tuple(found.remarks), dict(found.sources)
        kept = Kept(origin, found.sheet, dict(found.resources), remarks, sources)
        self._save(structs.replace(self.amendment, kept=kept, heeded=()))

    def _path(self) -> str:
        return self._id(self.request.args.get("path"))

    def _id(self, given: object) -> str:
        if not given:
            raise Invalid("Choose a name first.")
        return read(given, Id, "name")

    def _field_at(self, path: str) -> Field:
        head, id, part, *_ = *path.split("."), "", ""
        listing = self.layout.listing(head)
        if listing and listing.value and id and part == listing.value.id:
            return structs.replace(listing.value, label=listing.name_of(id))
        for field in self.layout.figures:
            if field.id == path:
                return field
        raise Invalid("The sheet has no such value.")

    def _without(self, path: str) -> Amendment:
        values = self.amendment.values.items()
        rest = {key: value for key, value in values if not f"{key}.".startswith(f"{path}.")}
        return structs.replace(self.amendment, values=rest)

    def _put(self, path: str, value: Any) -> None:
        """A value that the sheet has anyway is no change, and goes on following the sheet."""
        bare = self._without(path)
        if value_at(self.layout, self._sheet(bare), path) != value:
            bare = structs.replace(bare, values=bare.values | {path: value})
        self._save(bare)

    def _sheet(self, amendment: Amendment) -> dict[str, Any]:
        return self._compiled(amendment).sheet

    def _compiled(self, amendment: Amendment) -> Compiled:
        reading = cast.reading_of(self.stage, self.who, amendment)
        return compiled(self.layout, reading, amendment, cast.meanings(self.stage))

    def _save(self, amendment: Amendment, *, checked: bool = True) -> None:
        if checked:
            try:
                roster.read_character(self.stage.table.game, self.who, self._sheet(amendment), "")
            except Invalid as reason:
                raise Invalid(f"That was not saved. {in_plain_words(reason)}") from None
        # With nothing of its own left, a token follows its actor's changes again.
        if amendment == structs.replace(cast.inherited(self.stage, self.who), id=amendment.id):
            self.work.forget(Amendment, amendment.id)
        else:
            self.work.note(amendment)
        self._enrol()

    def _gloss(self, meanings: dict[str, str]) -> None:
        self.work.note(Glossary(self.layout.id, meanings))
        self._enrol()

    def _enrol(self) -> None:
        """An edit is no command, so it would not stir anyone until the next report."""
        self.stage.attention.widen()
        cast.enrol(self.stage, self.work)


def _action(edit: Callable[[Editor], None]) -> Callable[[Stage, Work, Request], Json]:
    def act(stage: Stage, work: Work, request: Request) -> Json:
        edit(Editor(stage, work, request))
        return {"ok": True}

    return act


ACTIONS: Mapping[str, Callable[[Stage, Work, Request], Json]] = {
    edit.__name__: _action(edit)
    for edit in (
        *(Editor.set_value, Editor.tick, Editor.add_entry, Editor.remove_entry),
        *(Editor.reset_value, Editor.reset_values, Editor.heed, Editor.share),
        *(Editor.map_name, Editor.forget_name),
        *(Editor.drop_file, Editor.use_dropped, Editor.put_away),
        *(Editor.use_template, Editor.use_own_sheet),
    )
}
