"""A dodge or a parry, whose roll replaces an attack's difficulty."""

from collections.abc import Callable, Iterator
from copy import copy

from msgspec import Struct
from msgspec.structs import replace

from ..core.play import Figure, Play
from ..core.records import Option, Query, Value
from ..core.rolling.checks import Check, Modifier
from . import armory, harm, odds, rounds
from .conditions import Task, can_act, conditions_on, game_of, those
from .contests import Contest, Result
from .damage import Hit
from .efforts import Effort
from .harm import Harm
from .odds import Shape
from .rolls import best_roll, skill_roll
from .word import heeded

BARE_HANDS_AGAINST_A_WEAPON = -10


class Threat(Struct, frozen=True):
    attacker: Figure
    name: str  # "A blaster shot"
    hit: Hit
    difficulty: Check  # if there is no defence
    melee: bool = False
    armed: bool = True
    bolt: bool = False  # a shot of energy, which the Force can guide a lightsaber to meet
    returned: bool = False  # it cannot be sent back, as when it has been once already


class Defense(Struct, frozen=True):
    id: str
    label: str
    effort: Effort
    actions: int  # that it adds to the round
    counts_as: str = ""  # the defence whose action covers it, if not its own
    modifiers: tuple[Modifier, ...] = ()  # on the attack's difficulty
    on_use: Callable[[], None] | None = None
    on_success: Callable[[], None] | None = None
    riposte: Callable[[], Harm] | None = None  # what that would do to the attacker
    forceful: bool = False  # the Force has a part in it
    soaks: bool = False  # it is rolled against the damage, and takes ties

    @property
    def cost(self) -> str:
        return f"{self.actions} action{'s' * (self.actions > 1)}" * bool(self.actions)

    def take(self, play: Play, who: str) -> None:
        rounds.take_actions(play, who, self.actions)
        if play.clock.combat:
            rounds.note(play, self.counts_as or self.id, who)
        if self.on_use:
            self.on_use()


def defending(play: Play, victim: Figure, threat: Threat, kind: str, skill: str) -> Task:
    """In combat, one action pays for all of a round's dodges, and one for all of its parries."""
    paid = rounds.noted(play, kind, victim.id)
    return Task(skill, "defense", actions=0 if paid else 1, foe=threat.attacker.id)


def usual(play: Play, victim: Figure, threat: Threat) -> Iterator[Defense]:
    """A dodge against what flies, a parry in melee, and whatever the victim's conditions add."""
    if threat.melee:
        yield _parry(play, victim, threat)
    else:
        task = defending(play, victim, threat, "dodge", "dodge")
        yield Defense("dodge", "Dodge", skill_roll(play, victim.id, task), task.actions)
    for _, kind in conditions_on(play, victim.id):
        yield from kind.defends(play, victim, threat) if kind.defends else ()


def parrying(play: Play, victim: Figure, threat: Threat) -> list[Task]:
    """The ways to parry in melee. Bare hands meet a weapon only when there is nothing else."""
    held = [weapon for weapon in armory.carried(victim.character).values() if not weapon.range]
    armed = [w for w in held if w.skill != "brawling"]
    skills = dict.fromkeys("lightsaber" if w.is_lightsaber else "melee_parry" for w in armed)
    bare = ["brawling_parry"] * (not skills or not threat.armed)
    return [defending(play, victim, threat, "parry", skill) for skill in (*skills, *bare)]


def _parry(play: Play, victim: Figure, threat: Threat) -> Defense:
    tasks = parrying(play, victim, threat)
    outmatched = threat.armed and tasks[0].skill == "brawling_parry"
    modifiers = (Modifier("Bare hands against a weapon", BARE_HANDS_AGAINST_A_WEAPON),) * outmatched
    roll = best_roll(play, victim.id, tasks)
    guided = roll.label == "Lightsaber" and bool(those(play, victim.id, lambda kind: kind.defends))
    return Defense("parry", "Parry", roll, tasks[0].actions, modifiers=modifiers, forceful=guided)


def _drawbacks(defense: Defense) -> str:
    actions = [defense.cost] * bool(defense.actions)
    penalties = (
        f"{one.label.lower()}: −{-one.value}" for one in defense.modifiers if one.value < 0
    )
    return "; ".join([*actions, *penalties])


class Exchange:
    """One attack on one victim, up to the point where it hits or misses."""

    def __init__(self, play: Play, effort: Effort, victim: Figure, threat: Threat) -> None:
        self.play, self.effort, self.victim, self.threat = play, effort, victim, threat
        offered = game_of(play).defenses(play, victim, threat) if can_act(play, victim) else ()
        self.defenses = {one.id: one for one in offered if one.effort.has_dice}
        if play.hearing and play.hearing.actor == effort.who:
            self.effort = heeded(play, effort)
            for id, one in self.defenses.items():
                self.defenses[id] = replace(one, effort=heeded(play, one.effort, "resistance"))
            if play.hearing.word.outcome:  # no defence could change it
                self.defenses = {}
        self._weigh()

    def _weigh(self) -> None:
        self._safety = self._safety_from(self.effort.shape)
        self._safest = max(self._safety, key=self._safety.__getitem__)

    def _safety_from(self, attack: Shape) -> dict[str, float]:
        plain = self.threat.difficulty
        target = plain.target
        safety = {"none": 1 - odds.chance(attack, target)}
        for id, one in self.defenses.items():
            added = target - plain.base + sum([modifier.value for modifier in one.modifiers])
            safety[id] = 1 - odds.chance(attack, added, (one.effort.shape,))
        return safety

    @property
    def likelihood(self) -> float:
        """Of a hit, against the safest defence."""
        return 1 - self._safety[self._safest]

    def harm(self) -> Harm:
        """What a hit would do."""
        return harm.of_hit(self.play, self.victim, self.threat.hit)

    def _against(self, choice: str) -> Contest:
        if choice not in self.defenses:
            return Contest(self.effort, self.threat.difficulty)
        defense = self.defenses[choice]
        replaced = Check(self.effort.who, "Defended", 0).plus(
            *self.threat.difficulty.modifiers, *defense.modifiers
        )
        return Contest(self.effort, replaced, (defense.effort,))

    def _as_players_know_it(self) -> "Exchange":
        known = copy(self)
        known.effort = self.effort.without_secrets()
        known.threat = replace(self.threat, difficulty=self.threat.difficulty.without_secrets())
        known.defenses = {
            id: replace(one, effort=one.effort.without_secrets())
            for id, one in self.defenses.items()
        }
        if vars(known) != vars(self):
            known._weigh()
        return known

    def _query(self) -> Query:
        play, victim = self.play, self.victim
        known = self if play.has_secret_numbers(victim.id) else self._as_players_know_it()
        safety = known._safety
        # The odds of a defence would tell a player how good an NPC's attack is.
        told = play.has_secret_numbers(victim.id) or not play.has_secret_numbers(self.effort.who)
        options = [
            Option(
                one.id,
                f"{one.label} ({one.effort})",
                safety[one.id] if told else None,
                _drawbacks(one),
            )
            for one in known.defenses.values()
        ]
        fixed = known.threat.difficulty.target
        options.append(
            Option("none", f"No defence (difficulty {fixed})", safety["none"] if told else None)
        )
        prompt = f"{self.threat.name} is coming at {victim.name}. Defend?"
        notes = ("A defence's roll replaces the difficulty, even if it is lower.",)
        stakes = self._stakes()
        return Query("defense", victim.id, prompt, tuple(options), known._safest, notes, "", stakes)

    def _stakes(self) -> dict[str, Value]:
        """There are none where the safest is plainly the best, or where a player will answer."""
        play, victim, attacker = self.play, self.victim, self.threat.attacker
        priced = any(one.actions for one in self.defenses.values())
        guessed = play.table.secret_sheets and not attacker.character.npc
        if not (priced or guessed) or (play.asking and not victim.character.npc):
            return {}
        if guessed:
            safety, hit = self._safety_from(harm.USUAL_ATTACK), harm.USUAL_HIT
        else:
            safety, hit = self._safety, self.harm()
        stakes = hit.as_stakes("harm")
        stakes |= {"attacker": attacker.id, "none actions": 0}
        stakes |= {f"{id} safety": chance for id, chance in safety.items()}
        for id, one in self.defenses.items():
            stakes[f"{id} actions"] = one.actions
            stakes |= one.riposte().as_stakes(id) if one.riposte else {}
        return stakes

    def expected(self) -> Contest:
        """Under the command's answer, or else the default. A player cannot know an NPC's."""
        play = self.play
        if play.for_players and play.has_secret_numbers(self.victim.id):
            return replace(self._against("none"), partial=can_act(play, self.victim))
        ahead = play.answers.get("defense")
        given = ahead == "none" or ahead in self.defenses
        return self._against(str(ahead if given else self._safest))

    def play_out(self) -> Result:
        play, who = self.play, self.victim.id
        choice = str(play.ask(self._query())) if self.defenses else "none"
        defense = self.defenses.get(choice)
        if defense:
            defense.take(play, who)
        result = self._against(choice).play_out(play)
        if result.success:
            play.note("{0} is hit.", who)
        elif defense is None:
            play.note("The attack misses {0}.", who)
        else:
            play.note(
                "{0}'s {defense} succeeds.", who, defense=defense.counts_as or defense.label.lower()
            )
            if defense.on_success:
                defense.on_success()
        return result
