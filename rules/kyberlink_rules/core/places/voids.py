"""Where there is no Force, none is used, none reaches in, and nothing is sustained."""

from collections.abc import Iterable, Iterator

from .. import effects, faults
from ..errors import NotAllowed
from ..events import Undone
from ..play import Figure, Play
from ..records import Effect, Token, Zone
from ..undo import history
from . import zones

NO_FORCE = "There is no Force here."


def holds(play: Play, at: Token | None) -> bool:
    return bool(around(play, at))


def around(play: Play, at: Token | None) -> list[Zone]:
    found = zones.reaching(play, at)
    return [zone for zone, _ in found if zone.level == "none"] if found else []


def reachable(play: Play, figures: list[Figure]) -> list[Figure]:
    """Those whom the Force can touch or find."""
    if not zones.any_marked(play):
        return figures
    return [figure for figure in figures if not holds(play, figure.token)]


def forbid(play: Play, why: str) -> None:
    """Where the GM overrules a void, it does not go on to end what they have allowed."""
    play.forbid(why)
    if play.hearing:
        play.hearing.despite_void = True


def require_force(play: Play, user: Figure, subjects: Iterable[Figure] = ()) -> None:
    if not zones.any_marked(play):
        return
    if holds(play, user.token):
        forbid(play, NO_FORCE)
    for subject in subjects:
        if holds(play, subject.token):
            forbid(play, f"The Force cannot reach {subject.name}, who is in a void.")


def enforce(play: Play) -> None:
    """End what anyone in a void sustains, and what is sustained on them."""
    if not zones.any_marked(play):
        return
    scene = play.scene
    # An ending may drop someone into another void.
    while caught := next(_caught(play), None):
        effect, token, voids = caught
        play.attend(token.id)
        secret = effect.hidden or all(zone.secret for zone in voids)
        play.note("{0} is cut off from the Force.", token.character, tone="bad", secret=secret)
        lost = [one for one in _sustained(play) if token in _ends_of(play, one)]
        faults.or_skip(play, play.game.cutting_off, lost)
        effects.end(play, lost, "lost")
    play.scene = scene


def sweep(play: Play) -> None:
    """After any command: a fall may have ended in a void, or an undo have brought one back."""
    if not zones.any_marked(play):
        return
    if not any(kind in (Token, Zone, Effect) for kind, _ in play.draft.written):
        return
    undoing = any(isinstance(event, Undone) for event in play.events)
    caught = list(_caught(play))
    for effect, token, _ in caught if undoing else ():
        # Ending it a second time would roll its fall again.
        if not play.draft.state.get(Effect, effect.id):
            name = play.character(token.character).name
            raise NotAllowed(f"{name} is in a void, where that cannot last. Move them out first.")
    if caught:
        history.accept_as_fact(play)
        action = _reopen_action(play)
        enforce(play)
        history.record(play, action or "what a void ended", action=bool(action))


def _reopen_action(play: Play) -> str:
    """One undo takes back this command's action with all that it set off. Returns its label."""
    latest = next(iter(history.newest_first(play)), None)
    if not (latest and latest.action and latest.seq == play.draft.seq):
        return ""
    play.draft.drop(latest)
    play.sealed.update({history.key_of(one): one.before for one in latest.revisions})
    return latest.label


def _sustained(play: Play) -> list[Effect]:
    """What is in the open comes first, since the players hear why that ends."""
    kinds = play.game.conditions
    held = (
        e for e in play.draft.all(Effect) if e.sustained or e.parent or kinds[e.condition].aloft
    )
    return sorted(
        (e for e in held if not e.despite_void), key=lambda effect: (effect.hidden, effect.id)
    )


def _ends_of(play: Play, effect: Effect) -> list[Token]:
    """Its subject's token, and that of whoever holds them up with nothing sustained."""
    token = play.figure_of(effect).token
    if token is None or effect.sustained or effect.parent or not effect.source:
        return [token] if token else []
    lifters = play.draft.owned(Token, effect.source)
    return [token, *(lifter for lifter in lifters if lifter.scene == token.scene)]


def _caught(play: Play) -> Iterator[tuple[Effect, Token, list[Zone]]]:
    for effect in _sustained(play):
        for token in _ends_of(play, effect):
            if voids := around(play, token):
                yield effect, token, voids
