"""A token's powers: each modifier, the cost and the chance, before any dice."""

import contextlib
from collections.abc import Iterator

from msgspec import structs

from kyberlink_rules.core import effects, engine
from kyberlink_rules.core.attempt import attempt_of
from kyberlink_rules.core.commands import Use
from kyberlink_rules.core.errors import Forbidden, Refusal
from kyberlink_rules.core.fields import USE_PICKS, Pick, Someone
from kyberlink_rules.core.game import Power
from kyberlink_rules.core.play import Figure, Play
from kyberlink_rules.core.questions import require_unblocked
from kyberlink_rules.core.records import Effect, Token

from .. import faults
from ..replies import Json
from . import cast, corrections, force_sheet, forms, reactions, rules_choice, standing
from .declaration import Declaration
from .gms_word import GmsWord
from .overlays import reach
from .overlays.endings import ending_of
from .overlays.viewers import Viewer, veiled
from .pages import render
from .requests import Request, in_plain_words
from .stage import Stage


def show(stage: Stage, request: Request) -> Json:
    """A fault in the chosen power must leave the others to choose from."""
    sought = request.text("filter")
    page = faults.or_none(lambda: _page(stage, _fitted(Declaration(stage, request, sought))))
    return page or _page(stage, Declaration(stage, request, sought, faulty=True))


def _page(stage: Stage, declared: Declaration) -> Json:
    request = declared.request
    play, who, gm = stage.table.browse(), declared.character.id, request.gm
    people = _people(play, declared) if any(isinstance(f, Someone) for f in declared.fields) else {}
    word, preview, refusal, targets = GmsWord(declared), None, "", []
    forbidden = False
    # A preview may seat a typed target in its play, so each has its own.
    trial = stage.table.browse()
    try:
        targets = list(_targets(stage, declared, declared.command()))
        require_unblocked(trial, who)
        preview = engine.preview(trial, word.command(), by_player=not gm)
    except Refusal as refused:
        # The GM is not offered a way past one refusal only to meet another that has none.
        cause = word.impasse or refused if gm and isinstance(refused, Forbidden) else refused
        refusal, forbidden = in_plain_words(cause), isinstance(cause, Forbidden)
    html = render(
        "powers",
        gm=gm,
        game=play.game,
        declared=declared,
        groups=_groups(play, declared),
        counts=standing.counts(play, who),
        derived=play.game.derived_statuses(play, who),
        chips=_timed(Viewer(play, gm, veiled(stage)), who),
        doubled=dict(_doubled(play, who, gm=gm)),
        held=standing.maintained(play, who, gm=gm),
        options=forms.controls(declared.fields, request.form, declared.prefix, people),
        untargeted=_untargeted(declared),
        overrides=forms.controls(declared.overrides, request.form, "gm."),
        typed=forms.controls(declared.off_map_fields, request.form, "typed."),
        targets=targets,
        preview=preview,
        refusal=refusal,
        forbidden=forbidden,
        word=word,
        hint="" if targets else _hint(declared, refusal),
        name_of=lambda id: trial.character(id).name,
        reactions=reactions.strip(stage, request),
        rules=rules_choice.offer(stage),
        corrections=corrections.rows(stage, who),
        is_default=cast.has_default_sheet(stage, who),
        amiss=force_sheet.Findings.of(stage, who).amiss,
    )
    title = f"{declared.character.name}: the Force"
    return {"title": title, "html": html, "reach": reach.shown(declared)}


def _fitted(declared: Declaration) -> Declaration:
    """Against a foe, a power opens on its first allowed use: a shot, if a blade is short."""
    stage, request = declared.stage, declared.request
    first = next((field for field in declared.fields if isinstance(field, Pick)), None)
    foes = [stage.state.get(Token, uuid) for uuid in request.targets]
    play = stage.table.browse()
    if (
        not (first and first.id in (*USE_PICKS, "weapon") and foes)
        or declared.prefix + first.id in request.form
    ):
        return declared
    if any(not foe or play.character(foe.character).is_ally_of(declared.character) for foe in foes):
        return declared
    for choice in first.choices:
        form = request.form | {declared.prefix + first.id: choice}
        other = Declaration(stage, structs.replace(request, form=form), request.text("filter"))
        aimed = other.takes_targets or choice == next(iter(first.choices))
        if aimed and _is_allowed(other, with_targets=True):
            return other
    return declared


def _is_allowed(declared: Declaration, *, with_targets: bool) -> bool:
    try:
        command = declared.command(with_targets=with_targets)
        engine.preview(declared.stage.table.browse(), command, by_player=not declared.request.gm)
    except Refusal:
        return False
    return True


def _timed(viewer: Viewer, who: str) -> Iterator[tuple[standing.Chip, str]]:
    """Each status with its time left, in the words that the token has."""
    for chip in standing.chips(viewer.play, who, gm=viewer.gm):
        behind = effects.with_status(viewer.play, who, chip.status.id)
        yield chip, ending_of(viewer, [one for one in behind if viewer.gm or not one.hidden]).left


def _doubled(play: Play, who: str, *, gm: bool) -> Iterator[tuple[str, standing.Chip]]:
    """By power: a status that is all that the power does, and so needs no chip of its own."""
    for chip in standing.chips(play, who, gm=gm):
        behind = [e for e in effects.with_status(play, who, chip.status.id) if gm or not e.hidden]
        for held in standing.sustained(play, who, gm=gm):
            match [one for one in effects.children(play, held) if gm or not one.hidden]:
                case [Effect(ends=None, detail="") as own] if behind == [own]:
                    if own.hidden == held.hidden:
                        yield str(held.power), chip


def _groups(play: Play, declared: Declaration) -> dict[str, list[Power]]:
    groups: dict[str, list[Power]] = {}
    for id in declared.ratings:
        groups.setdefault(play.game.powers[id].group, []).append(play.game.powers[id])
    return groups


def _hint(declared: Declaration, refusal: str) -> str:
    """Many powers may take a target and need none, so this never asks for one."""
    if not declared.takes_targets or declared.request.targets:
        return ""
    if not refusal:
        return "A target is optional: point at one and press T."
    return "No token is targeted. To target one, point at it and press T."


def _untargeted(declared: Declaration) -> list[forms.Control]:
    """Targets linger from the last action, so a power that can do without them offers to."""
    if not (declared.takes_targets and declared.request.targets):
        return []
    if not (declared.ignores_targets or _is_allowed(declared, with_targets=False)):
        return []
    return [forms.Control(declared.untargeted, "Use it with no target", declared.ignores_targets)]


def _targets(stage: Stage, declared: Declaration, command: Use) -> Iterator[Json]:
    attempt = attempt_of(stage.table.browse(), command, by_player=not declared.request.gm)
    for target in attempt.targets:
        metres = attempt.distance(target)
        yield {
            "name": target.name,
            "range": "on another scene" if metres is None else declared.scale.length(metres),
            "seen": attempt.sees(target),
            "is_default": declared.request.gm and cast.has_default_sheet(stage, target.id),
        }


def _people(play: Play, declared: Declaration) -> dict[str, str]:
    """Whom an option may name: what the user holds, and whom the viewer knows on the scene."""
    user, gm = Figure(declared.character, declared.token), declared.request.gm
    holds = [h for e in standing.sustained(play, user.id, gm=gm) for h in effects.children(play, e)]
    ids = [hold.token or hold.subject for hold in holds if gm or not hold.hidden]
    here = (token for token in play.draft.all(Token) if token.scene == declared.token.scene)
    ids += [token.id for token in here if gm or play.in_players_view(token)]
    people: dict[str, str] = {}
    for id in ids:
        with contextlib.suppress(Refusal):
            figure = play.figure(id, "") if gm else play.known_figure(id, "", user)
            people |= {id: figure.name} if figure.id != user.id else {}
    return people
