"""Meeting, with the Force, an attack that was rolled outside Kyberlink."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from ..core.attempt import Attempt
from ..core.commands import Use
from ..core.errors import NotAllowed
from ..core.fields import Field, Flag, Number, Pick, Text
from ..core.game import Incoming, Manual, Plan, Preview, Reaction
from ..core.places.space import distance
from ..core.plain import PlainPower
from ..core.play import Figure, Play
from ..core.records import Character, Option, Query, Token, Value
from ..core.rolling.checks import Check, Modifier
from ..core.targets import other_target
from . import armory, points
from .bidding import RESISTING
from .codes import Code
from .conditions import Task, can_act, game_of, require_able
from .contests import TYPICAL, Contest, difficulty
from .damage import Hit
from .defenses import Defense, Threat
from .efforts import Effort, Source
from .rolls import ability, pooled, skill_roll
from .sheet import Weapon
from .skills import title_of
from .word import heeded

STOPPED = "stopped"  # the kind of question
MOST_ROLLED = 1000
TYPICAL_DAMAGE = Code(4)
ATTACKS = {"bolt": "A blaster bolt", "shot": "Any other shot", "blow": "A blow"}


def _weapon(attacker: Figure | None, id: str | None, kind: str) -> Weapon | None:
    """The one that is named. A bolt from no named weapon is from the first that fires any."""
    if attacker is None:
        return None
    if id:
        return armory.on_offer(attacker.character).get(id)
    carried = armory.carried(attacker.character).values() if kind == "bolt" else ()
    return next((weapon for weapon in carried if weapon.fires_bolts), None)


def _threat(
    play: Play, victim: Figure, attacker: Figure | None, weapon: Weapon | None, kind: str
) -> Threat:
    """Only a bolt whose firer and weapon are known can be sent back."""
    who, melee, bolt = (attacker or victim).id, kind == "blow", kind == "bolt"
    hit, band = Hit(0, energy=bolt), None
    if attacker and weapon:
        strength = ability(play, who, Task("strength")) if weapon.adds_strength else []
        dice = [*strength, Source(title_of(weapon.skill), weapon.dice)]
        damage = pooled(play, who, "Damage", dice, points.MOST)
        hit = Hit(damage, energy=weapon.is_energy, stunning=weapon.stun)
        if weapon.range and attacker.token and victim.token:
            band = armory.range_band(weapon.range, distance(attacker.token, victim.token))
    why, level = band or ("Long range", "difficult")
    return Threat(
        attacker or victim,
        ATTACKS[kind],
        hit,
        difficulty(play, who, level, why),
        melee=melee,
        armed=not weapon or weapon.skill != "brawling",
        bolt=bolt,
        returned=weapon is None,
    )


def _counters(play: Play, victim: Figure, threat: Threat) -> dict[str, Defense]:
    able = can_act(play, victim) and victim.character.is_living
    offered = {one.id: one for one in game_of(play).counters(play, victim, threat)} if able else {}
    return {id: one for id, one in offered.items() if one.forceful and one.effort.has_dice}


def reactions(play: Play, defender: Figure, attack: Incoming) -> Iterator[Reaction]:
    token = play.draft.get(Token, attack.attacker) if attack.attacker else None
    known = token and (defender.character.npc or play.in_players_view(token))
    attacker = None
    if token and known and token.character != defender.id:
        attacker = Figure(play.character(token.character), token)
    named = attack.weapon if attacker else None
    labels = set()
    for kind in _kinds(attack, _weapon(attacker, named, ""), named=bool(named)):
        threat = _threat(play, defender, attacker, _weapon(attacker, named, kind), kind)
        for defense in _counters(play, defender, threat).values():
            # Once the damage alone is known, it is too late to get out of the way.
            late = attack.total is None and attack.damage is not None and not defense.soaks
            if late or defense.label in labels:
                continue
            labels.add(defense.label)
            rolled = attack.damage if defense.soaks else attack.total
            options: dict[str, Value] = {"defense": defense.id, "attack": kind}
            if rolled is None:
                options["unseen"] = True
            else:
                options["rolled"] = min(max(rolled, 0), MOST_ROLLED)
            if named:
                options["weapon"] = named
            actor = defender.token.id if defender.token else defender.id
            targets = (token.id,) if token and attacker else ()
            yield Reaction(defense.label, Use(actor, Defend.id, targets, options))


def _kinds(attack: Incoming, weapon: Weapon | None, *, named: bool) -> list[str]:
    """A weapon that the sheet leaves out, such as a grenade, fires no bolt."""
    ranged = bool(weapon.range) if attack.ranged is None and weapon else attack.ranged
    shot = "bolt" if (weapon.fires_bolts if weapon else not named) else "shot"
    return [shot] * (ranged is not False) + ["blow"] * (not ranged)


class Meeting(Plan):
    def __init__(self, attempt: Attempt) -> None:
        self.attempt, self.play, self.actor = attempt, attempt.play, attempt.actor
        require_able(self.play, self.actor)
        self.attacker, kind = other_target(attempt, "A defence"), attempt.text("attack")
        self.weapon = _weapon(self.attacker, attempt.text("weapon"), kind)
        self.threat = _threat(self.play, self.actor, self.attacker, self.weapon, kind)
        defense = _counters(self.play, self.actor, self.threat).get(attempt.text("defense"))
        if defense is None:
            raise NotAllowed(f"{self.actor.name} has no such defence against that attack.")
        self.defense = defense = replace(defense, effort=heeded(self.play, defense.effort))
        self.rolled = attempt.whole("rolled") if "rolled" in attempt.options else None
        if self.rolled is None and not attempt.options.get("unseen"):
            raise NotAllowed("Give the total that was rolled.")
        # What raises an attack's difficulty lowers its defence's.
        self.needed = Check(
            self.actor.id, "The damage" if defense.soaks else "The attack", self.rolled or 0
        ).plus(
            Modifier("The attacker takes ties", int(not defense.soaks)),
            *(Modifier(one.label, -one.value) for one in defense.modifiers),
        )
        self.contest = Contest(defense.effort, self.needed, kind=RESISTING)

    def _stand_in(self) -> Effort:
        """For the odds, where the attack's own roll is not known."""
        play, attacker, weapon = self.play, self.attacker, self.weapon
        if attacker and weapon and self.attempt.knows(attacker.id):
            if not self.defense.soaks:
                return skill_roll(play, attacker.id, Task(weapon.skill, "attack"))
            assert isinstance(self.threat.hit.damage, Effort)
            return self.threat.hit.damage
        usual = Source("", TYPICAL_DAMAGE if self.defense.soaks else TYPICAL)
        return pooled(play, self.actor.id, "", [usual], 0)

    def preview(self) -> Preview:
        defense = self.defense
        notes = [f"It takes {defense.cost}."] * bool(defense.cost)
        notes += ["The odds are those of the parry alone."] * bool(defense.on_success)
        if self.rolled is not None:
            chance = self.contest.chance(self.play)
            return Preview(defense.label, self.contest.checks(), chance, notes=notes)
        rival = replace(self._stand_in(), points=0)
        # No Character Point is offered without a figure to reach.
        guess = Contest(replace(defense.effort, points=0), self.needed, (rival,))
        return Preview(
            defense.label,
            defense.effort.checks(),
            guess.chance(self.play),
            notes=[*notes, "The card says how much it stops."],
            partial=True,
            assuming=f"if the {'damage' if defense.soaks else 'attack'} is {rival}",
        )

    def carry_out(self) -> bool | None:
        play, who, defense = self.play, self.actor.id, self.defense
        play.announce(who, defense.label)
        defense.take(play, who)
        if self.rolled is None:
            stopped = self._blindly()
        else:
            result = self.contest.play_out(play)
            play.value, stopped = result.total, result.success
        if stopped:
            done = "absorbs it, and is unhurt" if defense.soaks else "is not hit"
            play.note("{0} {done}.", who, done=done, tone="good")
            if defense.on_success:
                defense.on_success()
        elif stopped is not None:
            done = "takes all of the damage" if defense.soaks else "is hit"
            play.note("{0} {done}. Go on with it where it was rolled.", who, done=done, tone="bad")
        return stopped

    def _blindly(self) -> bool | None:
        """The table compares the figures. It is asked only when something follows from them."""
        play, who, defense = self.play, self.actor.id, self.defense
        play.value = defense.effort.roll(play).total
        most = play.value - self.needed.target
        if most < 1:
            return False
        what = "damage" if defense.soaks else "an attack"
        secret = play.has_secret_numbers(who)
        play.note("{0} stops {what} of {most} or less.", who, what=what, most=most, secret=secret)
        if not (defense.on_success and self.attacker):
            return None
        judge = self.actor if secret else self.attacker
        options = (Option("yes", "Yes"), Option("no", "No"))
        prompt = f"Did the attack on {self.actor.name} come to {most} or less?"
        if play.ask(Query(STOPPED, judge.id, prompt, options, "no")) == "yes":
            return True
        return None


class Defend(PlainPower):
    id = "defend"
    name = "Defend"
    summary = "Meet an attack that was rolled with the game system's own buttons."
    action = Meeting
    aimed = True
    manual = Manual(
        "Offered to the target of such an attack, whose attacker is this action's target. It counts"
        " as the same defence does against an attack of Kyberlink's own. Where the attack's total"
        " is not known, the card says how much is stopped.",
        "The damage of a hit, which the game system deals.",
        "A bolt goes back only if its firer and weapon are known.",
    )

    def __init__(self, defenses: Mapping[str, str]) -> None:
        self.options = (
            Pick("defense", "Defence", defenses),
            Pick("attack", "Against", ATTACKS),
            Number("rolled", "The total rolled", high=MOST_ROLLED, whole=True),
            Text("weapon", "The attacker's weapon", offered_to="nobody"),
        )

    def rating(self, character: Character) -> str | None:
        return None

    def fields(self, character: Character, options: Mapping[str, Value]) -> Sequence[Field]:
        unseen = Flag("unseen", "The total is not known", offered_to="nobody")
        return [*self.options, *[unseen] * (unseen.id in options)]
