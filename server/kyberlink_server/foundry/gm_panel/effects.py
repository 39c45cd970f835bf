"""Ongoing effects: all of them for the GM to steer, and a player's own to let go."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace

from kyberlink_rules.core import commands, effects, questions
from kyberlink_rules.core.errors import NotAllowed
from kyberlink_rules.core.gm import steering
from kyberlink_rules.core.play import Play
from kyberlink_rules.core.records import Character, Effect, Token
from kyberlink_rules.core.time.timeline import DAY, HOUR

from ...narration import duration
from ...replies import Json
from .. import forms, standing
from ..looks import picture
from ..overlays.viewers import Viewer
from ..pages import render
from ..requests import Request
from ..stage import Stage

FEW_ROWS = 8  # more get a box to find one
_UNTIL = {
    "end_scene": "Until the scene ends",
    "end_day": "Until the day ends",
    "new_session": "Until the next session",
    "end_adventure": "Until the adventure ends",
}


@dataclass(frozen=True)
class Row:
    """One effect, as far as the viewer may know it."""

    effect: Effect
    name: str
    img: str
    summary: str
    source: str
    lasts: str
    hideable: bool
    releasable: bool  # by its subject's player


@dataclass(frozen=True)
class Group:
    character: Character
    rows: list[Row]
    elsewhere: str = ""  # their scene, where the viewer is looking at another


def _row(play: Play, effect: Effect, *, gm: bool) -> Row:
    play.attend(effect.token)
    status = play.game.conditions[effect.condition].status
    name = " ".join(filter(None, [steering.name_of(play, effect), effect.detail]))
    if effect.progress:
        name += " {}/{}".format(*effect.progress)
    return Row(
        effect,
        name if status else f"{play.game.sustaining} {name}",
        picture(status or "force"),
        status.summary if status else play.game.powers[str(effect.power)].summary,
        _holds(play, effect, gm=gm) if effect.sustained else _source(play, effect, gm=gm),
        _lasts(play, effect, gm=gm),
        steering.can_hide(play, effect),
        _is_releasable(play, effect),
    )


def _is_releasable(play: Play, effect: Effect) -> bool:
    status = play.game.conditions[effect.condition].status
    return not effect.hidden and (effect.sustained or bool(status and status.voluntary))


def _holds(play: Play, held: Effect, *, gm: bool) -> str:
    holds = (hold for hold in effects.children(play, held) if gm or not hold.hidden)
    others = dict.fromkeys(hold.subject for hold in holds if hold.subject != held.subject)
    names = [play.character(who).name for who in others if gm or not play.concealed(who)]
    return f"On {', '.join(names)}" if names else ""


def _source(play: Play, effect: Effect, *, gm: bool) -> str:
    source = play.draft.get(Character, effect.source) if effect.source else None
    power = play.game.powers.get(effect.power or "")
    means = power.name if power else ""
    if gm and effect.cause and not (source and means):  # a wound, say, which no power holds
        source, means = play.draft.get(Character, effect.cause.who), effect.cause.title
    if source is None or not means:
        return ""
    if source.id == effect.subject:
        return f"From their own {means}"
    if not gm and (play.concealed(source.id) or not _is_owned_up_to(play, effect)):
        return ""
    return f"From {source.name}'s {means}"


def _is_owned_up_to(play: Play, effect: Effect) -> bool:
    """A player's window must blame nobody whom the map's tooltip would not."""
    return Viewer(play, gm=False, veiled=frozenset()).knows_hold(effect)


def _lasts(play: Play, effect: Effect, *, gm: bool) -> str:
    if due := effect.ends:
        if due.after is not None and not due.spare and play.clock.combat:
            if due.turn == play.clock.actor and due.after < play.clock.turns:
                return "Through this turn"
            if due.turn == effect.subject:
                return "Through their next turn"
            whose = play.draft.get(Character, due.turn or "") if gm else None
            return f"Through {whose.name}'s next turn" if whose else "Until a turn ends"
        if gm or standing.is_length_public(play, effect):
            return f"{duration(max(1, due.at - play.clock.now))} left"
        return "Wears off"
    if until := play.game.conditions[effect.condition].lasts_until:
        return _UNTIL[until]
    if effect.sustained:
        return "Until released"
    held = effect.parent and (gm or _is_owned_up_to(play, effect))
    return "While the power lasts" if held else "No set end"


def _rows(play: Play, who: str, *, gm: bool) -> list[Row]:
    known = (effect for effect in play.effects_on(who) if gm or not effect.hidden)
    rows = {e.id: _row(play, e, gm=gm) for e in known if steering.is_listed(play, e)}
    for held in [row for row in rows.values() if row.effect.sustained]:
        match effects.children(play, held.effect):
            # A power that does one thing, to its own user, needs only one row.
            case [Effect(ends=None) as own] if own.id in rows and own.hidden == held.effect.hidden:
                shown = rows.pop(own.id)
                source = held.name * (shown.name != steering.name_of(play, held.effect))
                rows[held.effect.id] = replace(
                    held, name=shown.name, img=shown.img, summary=shown.summary, source=source
                )
    return list(rows.values())


def _groups(play: Play, who: Iterable[str], *, gm: bool) -> list[Group]:
    characters = sorted(map(play.character, who), key=lambda one: (one.npc, one.name, one.id))
    return [Group(one, rows) for one in characters if (rows := _rows(play, one.id, gm=gm))]


def _placed(stage: Stage, request: Request, group: Group) -> Group:
    """Two scenes may each have a Guard 1."""
    scenes = {token.scene for token in stage.table.browse().draft.owned(Token, group.character.id)}
    if not request.scene or request.scene in scenes or not scenes:
        return group
    shown = stage.mirror.scenes.get(min(scenes))
    return replace(group, elsewhere=shown.name if shown else "Another scene")


def _found(groups: Iterable[Group], sought: str) -> list[Group]:
    def fits(group: Group, row: Row) -> bool:
        about = group.character.name, group.elsewhere, row.name, row.source
        text = " ".join([*about, "hidden" * row.effect.hidden]).casefold()
        return all(word in text for word in sought.casefold().split())

    narrowed = (replace(one, rows=[row for row in one.rows if fits(one, row)]) for one in groups)
    return [group for group in narrowed if group.rows]


def _extension(stage: Stage, request: Request) -> forms.Control:
    round = stage.table.game.round_seconds
    spans = {str(seconds): duration(seconds) for seconds in (60, 600, HOUR, DAY) if seconds > round}
    choices = {str(round): "1 round"} | spans
    chosen = request.text("extension")
    return forms.Control(
        "extension", "Extend adds", chosen if chosen in choices else str(round), choices
    )


def tab(stage: Stage, request: Request) -> str:
    affected = {effect.subject for effect in stage.state.all(Effect)}
    groups = [_placed(stage, request, g) for g in _groups(stage.table.browse(), affected, gm=True)]
    rows, sought = [row for group in groups for row in group.rows], request.text("find")
    return render(
        "gm_panel/effects",
        gm=True,
        groups=sorted(_found(groups, sought), key=lambda group: group.elsewhere),
        sought=sought,
        many=len(rows) > FEW_ROWS,
        extension=_extension(stage, request),
        timed=any(row.effect.ends for row in rows),
    )


def show_own(stage: Stage, request: Request) -> Json:
    """A player's window. It has nothing that is hidden, whoever asks."""
    seated = (character.id for character in stage.state.all(Character))
    own = [who for who in seated if request.player and stage.owns(request.player, who)]
    groups = _groups(stage.table.browse(), own, gm=False)
    return {"title": "Your effects", "html": render("gm_panel/effects", groups=groups, gm=False)}


def _steer(stage: Stage, request: Request) -> commands.Command:
    request.require_gm()
    fields = {"do": request.do, "effect": request.args.get("effect")}
    if request.do == "extend_effect":
        fields["seconds"] = int(_extension(stage, request).value)
    elif request.do == "hide_effect":
        fields["hidden"] = request.args.get("hidden")
    return commands.parse(fields)


def _let_go(stage: Stage, request: Request) -> commands.Command:
    """What is hidden, or another's, is refused just as what is not there."""
    play = stage.table.browse()
    effect = play.draft.get(Effect, str(request.args.get("effect")))
    own = effect and (request.player is None or stage.owns(request.player, effect.subject))
    if not (effect and own and _is_releasable(play, effect)):
        raise NotAllowed("You have no such effect to end.")
    questions.require_unblocked(play, effect.subject)
    return commands.EndEffect(effect.id)


COMMANDS: Mapping[str, Callable[[Stage, Request], commands.Command]] = {
    **dict.fromkeys(("end_effect", "extend_effect", "hide_effect"), _steer),
    "let_go": _let_go,
}
