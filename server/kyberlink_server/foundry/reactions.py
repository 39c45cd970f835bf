"""A defender's Force reactions to an attack that Kyberlink did not roll."""

from dataclasses import dataclass, replace

import msgspec
from msgspec import structs

from kyberlink_rules.core import engine
from kyberlink_rules.core.commands import Use
from kyberlink_rules.core.errors import NotAllowed, Refusal
from kyberlink_rules.core.fields import Number
from kyberlink_rules.core.game import Incoming, Preview, Reaction
from kyberlink_rules.core.questions import require_unblocked
from kyberlink_rules.core.reading import read
from kyberlink_rules.core.records import Token

from .. import faults
from . import forms
from .pages import render
from .requests import Request, in_plain_words
from .stage import Stage

PREFIX = "attack."
FIGURES = (
    Number("total", "Attack roll", low=-1000, whole=True),
    Number("damage", "Damage", whole=True),
)


@dataclass(frozen=True)
class Offer:
    label: str
    use: Use
    preview: Preview


def _listed(stage: Stage, token: str, attack: Incoming, *, gm: bool) -> list[Reaction]:
    play = stage.table.browse()
    play.for_players = not gm
    play.attend(token)
    defender = play.figure(token, "token")
    return faults.or_none(lambda: list(play.game.reactions(play, defender, attack))) or []


def offers(stage: Stage, token: str, attack: Incoming, *, gm: bool) -> list[Offer]:
    """Those that would be allowed just now, with their odds as the viewer knows them."""
    found = []
    for reaction in _listed(stage, token, attack, gm=gm):
        try:
            # An open question stores its command, and the journal must be able to read that back.
            use = read(msgspec.to_builtins(structs.replace(reaction.use, ask=True)), Use)
            with faults.as_refusal():
                preview = engine.preview(stage.table.browse(), use, by_player=not gm)
        except Refusal:
            continue
        found.append(Offer(reaction.label, use, preview))
    return found


def chosen(stage: Stage, request: Request, token: Token, attack: Incoming) -> Use:
    """A button names its reaction, and the command is worked out afresh."""
    require_unblocked(stage.table.browse(), token.character)
    for offer in offers(stage, token.id, attack, gm=request.gm):
        if offer.label == request.args.get("reaction"):
            return offer.use
    raise NotAllowed("That reaction is not possible now.")


def _typed(stage: Stage, request: Request) -> Incoming:
    """The attack as the strip describes it. Its attacker is the one token that is targeted."""
    foe = stage.state.get(Token, request.targets[0]) if len(request.targets) == 1 else None
    known = foe and (request.gm or stage.table.browse().in_players_view(foe))
    figures = {id: int(n) for id, n in forms.values(FIGURES, request.form, PREFIX).items()}
    return Incoming(
        attacker=foe.id if foe and known and foe.id != request.token else None,
        total=figures.get("total"),
        damage=figures.get("damage"),
    )


def _asked_for(stage: Stage, request: Request) -> list[Number]:
    """A figure gets a box only where it makes a difference."""
    whole = replace(_typed(stage, structs.replace(request, form={})), total=10, damage=10)
    with_both, *lacking = (
        _listed(stage, request.token, attack, gm=request.gm)
        for attack in (whole, replace(whole, total=None), replace(whole, damage=None))
    )
    return [field for field, found in zip(FIGURES, lacking, strict=True) if found != with_both]


def strip(stage: Stage, request: Request) -> str:
    """For the powers window, as HTML. It shows nothing for someone with no reactions."""
    token, play = request.own_token(stage), stage.table.browse()
    found, attacker, refusal = [], "", ""
    try:
        attack = _typed(stage, request)
        found = offers(stage, token.id, attack, gm=request.gm)
        attacker = play.figure(attack.attacker, "targets").name if attack.attacker else ""
    except Refusal as refused:
        refusal = in_plain_words(refused)
    return render(
        "reactions",
        game=play.game,
        offers=found,
        attacker=attacker,
        refusal=refusal,
        figures=forms.controls(_asked_for(stage, request), request.form, PREFIX),
    )


def from_strip(stage: Stage, request: Request) -> Use:
    return chosen(stage, request, request.own_token(stage), _typed(stage, request))
