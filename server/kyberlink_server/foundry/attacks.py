"""Attacks that are rolled with the game system's own buttons, and the prompts that they raise."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import replace

from kyberlink_rules.core.errors import NotAllowed
from kyberlink_rules.core.game import Incoming
from kyberlink_rules.core.records import Token

from ..ledger import Account
from ..replies import Json
from ..tables import Work
from . import cast, icons, lending, reactions
from .facts import MessageFact, Speaker, Threat, received
from .pages import render
from .requests import Request
from .stage import Stage

PATIENCE = 300  # real seconds, for when no turn ends and the clock stands still
GAME_SECONDS = 60  # some worlds' clocks run by themselves
MOST_AT_ONCE = 3  # for one target


def hear(stage: Stage, request: Request) -> Json | None:
    """A message has been posted. Returns news for the GM's tabs: the roller is told nothing."""
    message = received(request.args.get("message"), MessageFact)
    play = stage.table.browse()
    targets = [t for id in dict.fromkeys(request.targets) if (t := stage.state.get(Token, id))]
    attacker = _token_of(stage, message.speaker, targets)
    if not request.gm:
        if message.author != request.player:
            raise NotAllowed("That message is not yours.")
        request.require_owner(stage, attacker.id if attacker else "")
    attack = _attack_in(stage, message, attacker)
    if attack is None:
        return None
    targets = [t for t in targets if not attacker or t.character != attacker.character]
    secret = message.private or bool(attacker and not play.in_players_view(attacker))
    raised = []
    for target in targets:
        asked = () if secret else tuple(u for u in message.online if stage.owns(u, target.id))
        clock = play.clock
        threat = Threat(message.id, target.id, attack, asked, secret, clock, time.monotonic())
        if _is_live(stage, threat) and reactions.offers(stage, target.id, attack, gm=not asked):
            raised.append(threat)
            _keep(stage, threat)
    everyone = [attacker, *targets] if attacker else targets
    seen = [] if secret else [token for token in everyone if play.in_players_view(token)]
    public = _notes(stage, seen, attacker, gm=False)
    whole = _notes(stage, everyone, attacker, gm=True)
    notes = {"message": message.id, "public": public, "whole": whole}
    return _call(raised) | notes | {"attacker": attack.attacker}


def _attack_in(stage: Stage, message: MessageFact, attacker: Token | None) -> Incoming | None:
    who = attacker.character if attacker else None
    actor = cast.with_aliases(stage, who) if who in stage.mirror.actors else None
    attack = stage.system.playing(stage.table.game).attack_in(message.parts, actor)
    if attack is None:
        return None
    if message.private:  # a reaction's card would repeat its figures
        attack = replace(attack, total=None, damage=None)
    if who in stage.mirror.readings:
        own, played = stage.mirror.readings[who].sheet, cast.sheet_of(stage, who).sheet
        # A kept sheet has weapons of its own, which need not have the actor's names.
        if attack.weapon in own.get("weapons", {}).keys() - played.get("weapons", {}).keys():
            attack = replace(attack, weapon=None)
    return replace(attack, attacker=attacker.id if attacker else None)


def _token_of(stage: Stage, speaker: Speaker, targets: Sequence[Token]) -> Token | None:
    """Game systems fill in more or less of a speaker. A doubt leaves the attacker unknown."""
    scene = f"Scene.{speaker.scene}" if speaker.scene else next((t.scene for t in targets), None)
    found: list[Token] = []
    for uuid, fact in stage.mirror.tokens.items():
        actor, spoke = stage.mirror.actors.get(fact.actor), f"Actor.{speaker.actor}"
        copied = not speaker.token and actor and actor.base == spoke
        # A sheet goes on speaking as the token that it was opened from, even on another scene.
        if actor and (uuid.endswith(f".Token.{speaker.token}") or fact.actor == spoke or copied):
            found += filter(None, [stage.state.get(Token, uuid)])
    found = [token for token in found if token.scene == scene] or found
    found = [token for token in found if token.id.endswith(f".Token.{speaker.token}")] or found
    if len({token.character for token in found}) != 1:
        return None
    return min(found, key=lambda token: token.hidden)


def _notes(stage: Stage, tokens: Iterable[Token], attacker: Token | None, *, gm: bool) -> list[str]:
    play, notes = stage.table.browse(), list[str]()
    for who in dict.fromkeys(token.character for token in tokens):
        if who in stage.mirror.readings and (account := stage.table.ledger.get(Account, who)):
            loans = icons.showing(stage, play, account).loans
            name, actor = play.character(who).name, stage.mirror.actors[who]
            attacking = attacker is not None and who == attacker.character
            notes += lending.notes(name, actor, loans, attacking=attacking)
            notes += lending.secret_notes(stage, who, attacking=attacking) if gm else ()
    return list(dict.fromkeys(notes))


def _keep(stage: Stage, new: Threat) -> None:
    """It replaces the same attacker's last. A secret one never disturbs a player's prompts."""
    live = _live(stage)
    alike = [old for old in live if (old.target, old.secret) == (new.target, new.secret)]
    others = [old for old in alike if old.attack.attacker != new.attack.attacker]
    rest = [old for old in live if old not in alike]
    stage.mirror.threats[:] = [*rest, *others[1 - MOST_AT_ONCE :], new]


def _command_id(message: object, target: object) -> str:
    """Fixed, so that an attack is met once, whoever clicks and however often."""
    return f"react {message} {target}"


def _is_live(stage: Stage, threat: Threat) -> bool:
    then, now = threat.clock, stage.table.browse().clock
    return (
        (then.combat, then.turns) == (now.combat, now.turns)
        and now.now - then.now < GAME_SECONDS
        and time.monotonic() - threat.heard < PATIENCE
        and all(stage.state.get(Token, id) for id in (threat.target, threat.attack.attacker) if id)
        and not stage.table.first_reply(_command_id(threat.message, threat.target))
    )


def _live(stage: Stage) -> list[Threat]:
    return [threat for threat in stage.mirror.threats if _is_live(stage, threat)]


def _put_to(stage: Stage, request: Request) -> list[Threat]:
    if request.player is None:
        return [threat for threat in _live(stage) if not threat.asked]
    player = request.player
    return [t for t in _live(stage) if player in t.asked and stage.owns(player, t.target)]


def _named(stage: Stage, request: Request) -> Threat | None:
    named = request.args.get("message"), request.args.get("target")
    return next((t for t in _put_to(stage, request) if (t.message, t.target) == named), None)


def _call(threats: Sequence[Threat]) -> Json:
    """Whose windows should look again."""
    players = sorted({user for threat in threats for user in threat.asked})
    return {"players": players, "gm": any(not threat.asked for threat in threats)}


def _drop(stage: Stage, threats: Sequence[Threat]) -> Json:
    stage.mirror.threats[:] = [kept for kept in stage.mirror.threats if kept not in threats]
    return _call(threats)


def decline(stage: Stage, request: Request) -> Json | None:
    threat = _named(stage, request)
    return _drop(stage, [threat]) if threat else None


def withdraw(stage: Stage, request: Request) -> Json | None:
    """Its message has been deleted."""
    request.require_gm()
    return _drop(stage, [t for t in _live(stage) if t.message == request.args.get("message")])


def meet(stage: Stage, work: Work, request: Request) -> Json:
    target = str(request.args.get("target"))
    request.require_owner(stage, target)
    id = _command_id(request.args.get("message"), target)
    if first := stage.table.first_reply(id):
        return first
    threat = _named(stage, request)
    token = stage.state.get(Token, threat.target) if threat else None
    if not (threat and token):
        raise NotAllowed("That attack is over.")
    return work.answer(
        id,
        request.args,
        lambda: reactions.chosen(stage, request, token, threat.attack),
        by_player=not request.gm,
        final=False,
    )


def show(stage: Stage, request: Request) -> Json:
    """With nothing to offer, the page is empty, and that closes its window."""
    play = stage.table.browse()
    prompts = [
        {
            "threat": threat,
            "defender": play.figure(threat.target, "target").name,
            "attacker": play.figure(foe, "attacker").name
            if (foe := threat.attack.attacker)
            else "",
            "offers": offers,
        }
        for threat in _put_to(stage, request)
        if (offers := reactions.offers(stage, threat.target, threat.attack, gm=request.gm))
    ]
    return {"title": "Under attack", "html": render("attacks", prompts=prompts, game=play.game)}
