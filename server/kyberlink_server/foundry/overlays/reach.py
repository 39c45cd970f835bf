"""While a power is being chosen: how far it reaches, and who is inside that."""

from collections.abc import Iterator

from kyberlink_rules.core.attempt import attempt_of
from kyberlink_rules.core.commands import Use
from kyberlink_rules.core.errors import Refusal
from kyberlink_rules.core.records import Token

from ..declaration import Declaration
from ..pages import macros
from .viewers import Viewer, veiled


def shown(declared: Declaration) -> str:
    play, user = declared.stage.table.browse(), declared.token
    viewer = Viewer(declared.stage.table.browse(), declared.request.gm, veiled(declared.stage))
    try:
        chosen = declared.command(with_targets=False)
        # The map as it is, without what the GM has overruled.
        use = Use(chosen.actor, chosen.power, options=chosen.options)
        attempt = attempt_of(play, use, by_player=not declared.request.gm)
        reach = attempt.power.reach(attempt)
    except Refusal:
        return ""
    if reach.caught is not None:
        inside = [figure.token for figure in reach.caught if figure.token]
    else:
        inside = list(_legal_targets(declared, use, viewer)) if declared.takes_targets else []
    scale = declared.scale
    rings = [(round(r.metres / scale.pixel), r, scale.length(r.metres)) for r in reach.rings]
    seen = [token.id for token in inside if viewer.sees(token)]
    return str(macros("overlays").reach(user.id, rings, seen, reach.caught is not None))


def _legal_targets(declared: Declaration, use: Use, viewer: Viewer) -> Iterator[Token]:
    """The rules are asked about each, so the map cannot disagree with the window."""
    stage, user = declared.stage, declared.token
    for token in stage.state.all(Token):
        if token.scene != user.scene or token.character == user.character or not viewer.sees(token):
            continue
        aimed = Use(use.actor, use.power, (token.id,), use.options)
        try:
            attempt = attempt_of(stage.table.browse(), aimed, by_player=not declared.request.gm)
            attempt.power.plan(attempt)
        except Refusal:
            continue
        yield token
