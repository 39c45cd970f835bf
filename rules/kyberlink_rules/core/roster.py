"""Who is at the table, and where."""

from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Meta, structs, to_builtins

from . import effects, faults, temperaments, trials
from .commands import MAX_CHARACTERS, Command, Configure, Move, OffMap, Setup
from .errors import Invalid, NotAllowed, unknown
from .events import Answered
from .game import Game
from .house import house_rules
from .places import voids
from .play import Figure, Play
from .reading import Id, Name, read
from .records import (
    Character,
    Clock,
    Commons,
    Effect,
    Kind,
    Memo,
    Question,
    Resources,
    Scene,
    Table,
    Temperament,
    Token,
    Wall,
)
from .state import ONLY
from .undo import history

SCENARIO_SCENE = "scene"
OFF_MAP = "off_map:"  # begins the id of a typed target

Common = Annotated[int, Meta(ge=0, le=1000)]
AnswerSeconds = Annotated[int, Meta(ge=1, le=3600)]

_OWN_SETTINGS: Mapping[str, Any] = {
    "open_numbers": bool,
    "answer_seconds": AnswerSeconds | None,
    "secret_sheets": bool,
    "temperaments": Annotated[dict[Id, Temperament], Meta(max_length=100)],
}


class Enrol(Command, frozen=True, tag="enrol"):
    """A sheet as the tabletop holds it. The resources are those that it starts with."""

    character: Character
    resources: Mapping[str, int]
    kept: tuple[str, ...] = ()  # the resources that the tabletop does not hold
    replaces: Mapping[str, int] | None = None  # for a whole new sheet, what the last started with


class Survey(Command, frozen=True, tag="survey"):
    """Changes to the map, as the tabletop reports them."""

    scenes: tuple[Scene, ...] = ()
    tokens: tuple[Token, ...] = ()
    removed: tuple[str, ...] = ()  # tokens
    departed: tuple[str, ...] = ()  # characters


def read_character(
    game: Game, id: str, sheet: Mapping[str, Any], field: str, **standing: Any
) -> Character:
    """`name` and `kind` belong to every game's sheet; the rest is the game's own."""
    rest = dict(sheet)
    name: str = read(rest.pop("name", ""), Name, f"{field}.name")
    kind: Kind = read(rest.pop("kind", "person"), Kind, f"{field}.kind")  # type: ignore[arg-type]
    return Character(id, name or id, read(rest, game.sheet_type, field), kind, **standing)


def setup(play: Play, command: Setup) -> None:
    draft, game = play.draft, play.game
    fields = dict(command.table)
    if game.commons:
        draft.put(Commons(ONLY, dict.fromkeys(game.commons, 0) | _take_commons(game, fields)))
    draft.put(_read_table(game, fields))
    draft.put(Clock(ONLY))
    draft.put(Scene(SCENARIO_SCENE, tuple(Wall(ends) for ends in command.walls)))
    for id, member in command.characters.items():
        field = f"characters.{id}"
        if id.startswith(OFF_MAP):
            raise Invalid(f'{field}: an id cannot begin with "{OFF_MAP}".')
        for resource in member.resources:
            if resource not in game.resources:
                raise unknown(f"{field}.resources", resource, game.resources)
        if member.temperament:
            temperaments.named(play.table, member.temperament, f"{field}.temperament")
        standing = {"side": member.side, "npc": member.npc, "temperament": member.temperament}
        character = read_character(game, id, member.sheet, f"{field}.sheet", **standing)
        _seat(play, character, member.resources)
        x, y, elevation, *_ = (*member.at, 0)
        draft.put(Token(id, id, SCENARIO_SCENE, x, y, elevation, hidden=member.hidden))


def table_fields(play: Play) -> dict[str, Any]:
    fields = _settings(play.table)
    for id, count in play.commons.items():
        pool, _, part = id.partition(".")
        fields.setdefault(pool, {})[part] = count
    return fields


def _settings(table: Table) -> dict[str, Any]:
    own = {name: to_builtins(getattr(table, name)) for name in _OWN_SETTINGS}
    return {**to_builtins(table.settings), **own}


def configure(play: Play, command: Configure) -> None:
    fields = dict(command.table)
    for id, count in _take_commons(play.game, fields).items():
        play.count_common(id, count - play.commons[id])
    table = _read_table(play.game, _settings(play.table) | fields)
    house_rules.require_unruled(play, table)
    if table != play.table:
        play.draft.put(table)
        faults.or_skip(play, play.game.surroundings_changed)
        history.record(play, "a change to the table's settings")
    else:
        history.record(play, "an edit of the table's counts", action=False)


def _take_commons(game: Game, fields: dict[str, Any]) -> dict[str, int]:
    """Remove the table's counts from its fields, and read them."""
    counts: dict[str, int] = {}
    for pool in {id.partition(".")[0] for id in game.commons} & fields.keys():
        parts = [id.partition(".")[2] for id in game.commons if id.startswith(f"{pool}.")]
        for part, count in read(fields.pop(pool), dict[str, Common], f"table.{pool}").items():
            if part not in parts:
                raise unknown(f"table.{pool}", part, parts)
            counts[f"{pool}.{part}"] = count
    return counts


def _read_table(game: Game, fields: Mapping[str, Any]) -> Table:
    rest = dict(fields)
    own = {
        name: read(rest.pop(name), shape, f"table.{name}")
        for name, shape in _OWN_SETTINGS.items()
        if name in rest
    }
    return Table(ONLY, read(rest, game.settings_type, "table"), **own)


def _seat(play: Play, character: Character, resources: Mapping[str, int]) -> None:
    seated = play.draft.state.records.get(Character, {})
    if character.id not in seated and len(seated) >= MAX_CHARACTERS:
        raise NotAllowed(f"A table holds at most {MAX_CHARACTERS:,} characters.")
    play.draft.put(character)
    play.draft.put(Resources(character.id, {**play.game.fresh(character), **resources}))
    faults.or_skip(play, play.game.arrived, character.id)


def enrol(play: Play, command: Enrol) -> None:
    game, new = play.game, command.character
    old = play.draft.get(Character, new.id)
    if old is None:
        _seat(play, new, command.resources)
        return
    before, after = game.fresh(old), game.fresh(new)
    replaced = command.resources if command.replaces is None else command.replaces
    started, starts = {**before, **replaced}, {**after, **command.resources}
    counts = play.draft.need(Resources, new.id)
    values, restarted = dict(counts.values), command.replaces is not None
    for id in command.kept:
        if values[id] == started[id] != starts[id]:  # play has not touched it
            values[id], restarted = starts[id], True
        elif id in game.limits(new):  # a higher maximum is no injury
            values[id] += after[id] - before[id]
    play.draft.put(new)
    play.draft.put(recounted := Resources(new.id, values))
    if restarted:
        was, now = _implied(play, old, counts), _implied(play, new, recounted)
        stale = [effect for effect in play.effects_on(new.id) if effect.condition in was - now]
        effects.end(play, stale, "dismissed", quietly=True)
        if now - was and not play.effects_on(new.id):
            game.arrived(play, new.id)


def _implied(play: Play, character: Character, counts: Resources) -> set[str]:
    """The conditions that a newcomer like this one would arrive with."""
    trial = trials.trial(play.draft.state, play.game)
    for effect in trial.effects_on(character.id):
        trial.draft.drop(effect)
    trial.draft.put(character)
    trial.draft.put(counts)
    play.game.arrived(trial, character.id)
    return {effect.condition for effect in trial.effects_on(character.id)}


def summon(play: Play, target: OffMap, field: str, user: Figure) -> Figure:
    """Seat a typed target. Typing the same one again finds it as it was left, unless destroyed."""
    name = target.sheet.get("name")
    if not isinstance(name, str) or not name.strip():
        raise Invalid(f"{field}.sheet.name: a target off the map needs a name.")
    id = f"{OFF_MAP}{name.strip().casefold()[:100]}"
    known = play.draft.get(Character, id)
    hidden = play.concealed(user.id) and (known is None or known.hidden)
    standing = {"npc": True, "off_map": target.distance, "hidden": hidden}
    typed = read_character(play.game, id, target.sheet, f"{field}.sheet", **standing)
    in_a_hold = any(effect.parent or effect.sustained for effect in play.effects_on(id))
    same = known and (known.sheet, known.kind) == (typed.sheet, typed.kind)
    if same and (in_a_hold or not play.game.is_spent(play, id)):
        play.draft.put(typed)
    elif known and in_a_hold:
        raise NotAllowed(f'Another "{known.name}" is being held. Give this one its own name.')
    else:
        for effect in play.effects_on(id):
            play.draft.drop(effect)
        _seat(play, typed, {})
    return Figure(typed, None)


def move(play: Play, command: Move) -> None:
    mover = play.figure(command.actor, "actor")
    if mover.token is None:
        raise NotAllowed(f"{mover.name} has no token to move.")
    x, y, elevation, *_ = (*command.to, mover.token.elevation)
    moved = structs.replace(mover.token, x=x, y=y, elevation=elevation)
    if not command.walk:
        survey(play, Survey(tokens=(moved,)))
        return
    if play.is_barred(mover.token, moved):
        raise NotAllowed(f"A wall is in {mover.name}'s way.")
    play.attend(moved.id)
    play.draft.put(moved)
    voids.enforce(play)
    faults.or_skip(play, play.game.surroundings_changed)
    history.record(play, f"{mover.name}'s move")


def survey(play: Play, command: Survey) -> None:
    draft = play.draft
    for token in command.tokens:
        if not draft.get(Character, token.character):
            raise unknown("tokens", token.character, ())
    for record in (*command.scenes, *command.tokens):
        draft.put(record)
    history.accept_as_fact(play)
    # A tabletop may report a deletion twice, and a character takes its tokens along.
    departed = {id for id in command.departed if draft.get(Character, id)}
    removed = {id for id in command.removed if draft.get(Token, id)}
    removed.update(token.id for id in departed for token in draft.owned(Token, id))
    if removed or departed:
        # Holds end while their tokens still stand, so that events know who was hidden.
        held = [
            effect
            for effect in draft.all(Effect)
            if (effect.sustained or effect.parent)
            and (effect.token in removed or effect.subject in departed)
        ]
        for effect in sorted(held, key=lambda effect: effect.id):
            play.attend(effect.token)
            effects.end(play, [effect], "dismissed")
        for id in sorted(removed):
            draft.drop(draft.need(Token, id))
        for id in sorted(departed):
            _unseat(play, id)
        history.accept_as_fact(play)
    voids.enforce(play)
    faults.or_skip(play, play.game.surroundings_changed)
    history.record_consequences(play, "a move on the map")


def _unseat(play: Play, who: str) -> None:
    draft = play.draft
    for question in draft.all(Question):
        if who in question.participants:
            history.forget_asking(play, question)
            play.tell(Answered(question.id, audience="gm"))
    hangers = [e for anchor in play.effects_on(who) for e in effects.tied(play, anchor)]
    effects.end(play, hangers, "dismissed")
    forget(play, who)


def forget(play: Play, who: str) -> None:
    draft = play.draft
    memos = [memo for memo in draft.all(Memo) if who in memo.about]
    for record in (*memos, *play.effects_on(who), draft.need(Resources, who), play.character(who)):
        draft.drop(record)
