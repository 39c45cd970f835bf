"""A prospect in the making, to which each part of an action adds what it expects."""

from collections.abc import Mapping, Sequence
from math import prod

from msgspec import structs

from ...core import effects
from ...core.play import Figure, Play
from ...core.prospects import Enthrall, Hurt, Mend, Prospect, Result, Sway, Toll
from ...core.records import Effect, Value
from ..ailments import LEGS
from ..conditions import (
    DISARMED,
    PRONE,
    STUNNED_STATUS,
    GurpsCondition,
    Task,
    expire,
    kind_of,
    kinds_on,
)
from ..injury import rolls_to_act
from ..sheet import max_fp
from .mettle import (
    DOWN,
    Change,
    armed_share,
    foes_share,
    form_of,
    onset,
    relief,
    rounds_left,
    stops,
    to_recover,
)
from .odds import Wins, succeeds
from .prowess import SOLDIER
from .suffering import ROUNDS_AHEAD, Suffering, body_of, by_margin, suffer

A_POINT_OF_SHOCK = 0.17  # of their menace
A_POINT_OF_WILL = 0.15  # of their toughness, against the Force
RESISTING = Task("will", purpose="resolve")
TO_GET_UP = 1.5  # turns: to pick up a weapon, and perhaps to stand
AN_FP, GROWING_TIRED, THE_LAST_FP = 0.025, 0.15, 0.5  # of the user's worth


class _Unknown(dict[str, Value]):
    def __missing__(self, key: str) -> Value:
        return 0


def supposed(kind: GurpsCondition, who: str, source: str, data: Mapping[str, Value]) -> Effect:
    """An effect that never begins. What is not known of it counts as 0."""
    return Effect("", kind.id, who, source=source, data=_Unknown(data))


def fatigue_weight(fp: int, most: int, spent: int) -> float:
    left = fp - spent
    tires = 3 * left < most <= 3 * fp
    scarcity = 1 + 2 * (1 - max(0, left) / max(1, most))
    return AN_FP * scarcity * spent + GROWING_TIRED * tires + THE_LAST_FP * (left <= 0 < spent)


def _lasting(play: Play, who: Figure, kind: GurpsCondition, rounds: float) -> float:
    """Less than its time, where the next roll, turn or injury is sure to end it."""
    spent = kind.used_up or expire in (kind.on_attack, kind.on_turn)
    frail = kind.fragile or kind.ends_when_hurt
    shaken = frail and any(other.saps for other in kinds_on(play, who.id))
    return 0 if shaken else min(rounds, 1) if spent else rounds


class Outlook:
    """Every chance that it is given supposes that the user has the strength to act."""

    def __init__(self, play: Play, user: Figure, title: str, *, strenuous: bool = True) -> None:
        self.play, self.user, self.title = play, user, title
        self.results: list[Result] = []
        self.tolls: list[Toll] = []
        self.details: list[str] = []  # for the title
        self.turns = 1
        self.wins: dict[str, Wins] = {}  # a skill's, by subject
        self.before = 1.0  # the chance that it comes to the skill's roll
        self.after = 1.0  # and that what follows a win goes the user's way
        gates = rolls_to_act(play, user.character) if strenuous else ()
        self.acts = prod(succeeds(gate.target) for gate in gates)

    def hurt(self, who: Figure, chance: float, suffering: Suffering) -> None:
        if who.character.kind == "object":
            return
        id, chance = who.id, chance * self.acts
        points, share, fells, kills, floored, stunned, shock, _ = (chance * n for n in suffering)
        self.results.append(Hurt(id, points, share, fells, kills))
        if stuns := floored + stunned:
            rounds = to_recover(body_of(self.play, who.character).ht) + TO_GET_UP * floored / stuns
            self.results.append(Sway(id, stuns, rounds, -1, status=STUNNED_STATUS.id))
        if shock:
            self.results.append(Sway(id, chance, 1, -min(0.9, A_POINT_OF_SHOCK * shock / chance)))

    def disable(self, who: Figure, chance: float, limb: str) -> None:
        """A useless leg gives way, and a useless arm drops what it held."""
        if limb in LEGS:
            self.begin(PRONE, who, chance, ROUNDS_AHEAD)
        else:
            self.disarm(who, chance)

    def disarm(self, who: Figure, chance: float) -> None:
        """It takes them a turn to pick it up."""
        self.sway(who, chance, 1, Change(-armed_share(self.play, who)), DISARMED.id)

    def hurt_later(self, who: Figure, chance: float, suffering: Suffering, turns: int) -> None:
        """What this action prepares, over so many turns in all."""
        self.turns = turns
        self.hurt(who, chance, suffering._replace(points=0))

    def heal(self, who: Figure, chance: float, hp: float) -> None:
        body, form = body_of(self.play, who.character), form_of(self.play, who.character)
        healed = structs.replace(body, hp=min(body.most, body.hp + round(hp)))
        gain = form.rating.guard * (healed.health - body.health) / SOLDIER.health
        if chance and gain > 0:
            self.results.append(Mend(who.id, self.acts * chance * gain))

    def sway(self, who: Figure, chance: float, rounds: float, by: Change, status: str = "") -> None:
        if chance and rounds and any(by):
            self.results.append(Sway(who.id, self.acts * chance, rounds, *by, status))

    def begin(
        self,
        kind: GurpsCondition,
        who: Figure,
        chance: float,
        rounds: float,
        data: Mapping[str, Value] | None = None,
    ) -> None:
        """Whatever the condition's own description says that it does."""
        if not chance:
            return
        play, status = self.play, kind.status.id if kind.status else ""
        effect = supposed(kind, who.id, self.user.id, data or {})
        if kind.enthralls:
            self.results.append(Enthrall(who.id, self.acts * chance, rounds))
        elif status in DOWN:
            self.hurt(who, chance, Suffering(0, 1, 1, status != "unconscious"))
        elif who.character.kind != "object" and (status or not effects.of_kind(play, who.id, kind)):
            by, rounds = self._onset(who, effect, kind), _lasting(play, who, kind, rounds)
            if by.menace <= -1 and rounds > ROUNDS_AHEAD:  # nobody need attack them at all
                by = Change(-1)
            self.sway(who, chance, rounds, by, status)
            if kind.saps and not kind.stops_actions and (hp := kind.saps(effect)):
                total = ((max(1, round(hp * min(rounds, ROUNDS_AHEAD))), 1.0),)
                share = by_margin(body_of(play, who.character), total).share
                self.hurt(who, chance, Suffering(share=share))

    def _onset(self, who: Figure, effect: Effect, kind: GurpsCondition) -> Change:
        """Will matters only against foes who fight with the Force."""
        play, by = self.play, onset(form_of(self.play, who.character), effect, kind)
        will = kind.bonus(who.character, effect, RESISTING)
        if will and by.menace > -1:
            tested = foes_share(play, who, lambda offence: not offence.weapon)
            return Change(by.menace, max(-0.9, by.toughness + A_POINT_OF_WILL * will * tested))
        return by

    def end(self, who: Figure, chance: float, ended: Sequence[Effect]) -> None:
        """The opposite, for effects that are there now."""
        play, sure = self.play, self.acts * chance
        form, rounds = form_of(play, who.character), 0.0
        for effect in ended:
            kind, left = kind_of(play, effect), rounds_left(play, effect)
            rounds = max(rounds, left)
            if kind.enthralls:
                self.results.append(Enthrall(who.id, sure, left))
            elif stops(effect, kind) and left > ROUNDS_AHEAD:
                whole = form.rating.guard * body_of(play, who.character).health / SOLDIER.health
                self.results.append(Mend(who.id, sure * whole, sure))
            elif kind.saps:
                self.heal(who, chance, ROUNDS_AHEAD * kind.saps(effect))
        self.sway(who, chance, rounds, relief(form, ended))

    def attacks(self) -> None:
        """That breaks off whatever the user concentrates on."""
        play = self.play
        for maintained in effects.sustained_by(play, self.user.id):
            broken = maintained.data["needs_concentration"]
            for hold in effects.children(play, maintained) if broken else ():
                if not (kind_of(play, hold).lingers or play.has(hold.subject, *DOWN)):
                    self.end(play.figure_of(hold), 1, [hold])

    def tire(self, fp: int, chance: float = 1, words: str | None = None) -> None:
        """Below zero each point is also 1 HP, and at minus the maximum they pass out."""
        user = self.user.character
        now, most = self.play.resource(user.id, "fp"), max_fp(user)
        weight = chance * fatigue_weight(now, most, fp)
        self.tolls.append(Toll(f"{fp} FP" if words is None else words, weight))
        if fp > now:
            hurt = suffer(body_of(self.play, user), fp - max(0, now))
            out = now - fp <= -most
            self.hurt(self.user, chance, hurt._replace(share=1, fells=1) if out else hurt)

    def prospect(self, chance: float) -> Prospect | None:
        if not self.results:
            return None
        if self.acts < 1:
            self.results.append(Hurt(self.user.id, 0, 1 - self.acts, 1 - self.acts))
        title = self.title + f" ({', '.join(self.details)})" * bool(self.details)
        return Prospect(title, self.acts * chance, self.results, self.tolls, self.turns)
