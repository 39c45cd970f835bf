"""Active defences: what a victim may choose, and the question that lets them."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from ..core import effects
from ..core.game import Status
from ..core.places import space
from ..core.play import Figure, Play
from ..core.records import Effect, Option, Query, Value
from ..core.rolling.checks import Check, Modifier
from . import armory, concentration, sight
from .ability import force_check
from .checks import can_defend, combat_reflexes, dodge_check, marks
from .conditions import GurpsCondition, Task, are_friends, expire, kinds_on
from .force import EXTRA_EFFORT
from .injury import tire
from .ranges import range_penalty
from .reflexes import Deflection, reflexes_of, skill_for
from .rolls import LOWEST_SKILL, chance_of, roll
from .sheet import sheet_of, title_of
from .word import heeded

WITH_EFFORT = "_with_effort"

# Counts one defence of a kind, until its subject's next turn.
DEFENDED = GurpsCondition("defended", on_turn=expire)
FEINTED = GurpsCondition(
    "feinted",
    Status(
        "feinted",
        "Feinted",
        "Defends worse against the feinter's next attack.",
        "falls for the feint",
        "is on guard again",
    ),
)


class Threat(NamedTuple):
    attacker: Figure
    name: str  # "A blaster bolt"
    dice: int
    melee: bool
    energy: bool = False
    armed: bool = True
    parried: bool = True
    blocked: bool = True
    invisible: bool = False  # the attacker is
    deflectable: bool = False  # though it is no shot


class Defense(NamedTuple):
    id: str
    label: str
    who: Figure
    check: Check
    verb: str
    counted_as: str = ""
    bears_it: str = ""  # the weapon that takes the damage of a shot that it stops

    @property
    def costly(self) -> bool:
        return EXTRA_EFFORT in self.check.modifiers or self.bears_it == armory.FIST


def earlier(play: Play, who: str, kind: str) -> int:
    return sum(effect.data["kind"] == kind for effect in effects.of_kind(play, who, DEFENDED))


def count(play: Play, who: Figure, kind: str) -> None:
    effects.begin(play, DEFENDED, who, ends=effects.after(play, 1, who.id), data={"kind": kind})


def feints_behind(play: Play, victim: Figure, threat: Threat) -> list[Effect]:
    feints = effects.of_kind(play, victim.id, FEINTED) if threat.melee else []
    return [feint for feint in feints if feint.source == threat.attacker.id]


def foresees(play: Play, who: str) -> bool:
    return any(kind.foresees for kind in kinds_on(play, who))


def deflection_modifiers(play: Play, who: str, skill: str, dice: int) -> list[Modifier]:
    return [
        Modifier(f"{dice}d of damage", -(dice // 2)),
        Modifier("Earlier uses this turn", -earlier(play, who, skill)),
    ]


def _own_defenses(play: Play, victim: Figure, threat: Threat) -> Iterator[Defense]:
    character = victim.character
    if (dodge := dodge_check(play, character)) is None:
        return
    yield Defense("dodge", "Dodge", victim, dodge, "dodges")
    may_parry = threat.parried and (threat.melee or foresees(play, victim.id))
    if may_parry and (parries := list(_parries(play, victim, threat))):
        yield max(parries, key=lambda d: (not d.costly, d.check.target))
    block = sheet_of(character).block
    if block is not None and threat.blocked and not earlier(play, victim.id, "block"):
        check = Check(victim.id, "Block", block).plus(*marks(play, victim.id, Task(None)))
        yield Defense("block", "Block", victim, check, "blocks", "block")
    yield from _deflections(play, victim, threat)


def _parries(play: Play, victim: Figure, threat: Threat) -> Iterator[Defense]:
    character, sheet = victim.character, sheet_of(victim.character)
    step = 2 if sheet.trait("trained_by_a_master") else 4
    for id, weapon in armory.at_hand(character).items():
        if weapon.range or weapon.parry == 0 or armory.out_of_use(play, victim, id, weapon):
            continue
        name = f"Parry with {title_of(id).lower()}"
        bare = armory.is_bare(id, weapon)
        barehanded = bare and threat.armed and not sheet.best("karate", "judo")
        bearer = armory.FIST if bare else id
        kind = f"parry {weapon.mode_of or bearer}"
        each = step // 2 if weapon.fencing else step
        usual = armory.weapon_level(character, weapon) // 2 + 3
        check = Check(victim.id, name, weapon.parry or usual).plus(
            *([] if weapon.parry else [combat_reflexes(character)]),
            Modifier("Bare hands against a weapon", -3 * barehanded),
            Modifier("Earlier parries this turn", -each * earlier(play, victim.id, kind)),
            *marks(play, victim.id, Task(None, purpose="parry")),
        )
        yield Defense("parry", name, victim, check, "parries", kind, bearer * (not threat.melee))


def _deflections(play: Play, who: Figure, threat: Threat, *extra: Modifier) -> Iterator[Defense]:
    shot = threat.parried and not threat.melee
    for deflection, skill in reflexes_of(play, who, Deflection):
        if (shot or threat.deflectable) and deflection.energy == threat.energy:
            check = force_check(play, who, skill, defense=True).plus(
                *deflection_modifiers(play, who.id, skill.id, threat.dice), *extra
            )
            plain = Defense(skill.id, skill.name, who, check, "deflects it", skill.id)
            yield plain
            yield plain._replace(
                id=skill.id + WITH_EFFORT,
                label=f"{skill.name} with Extra Effort, 1 FP",
                check=check.plus(EXTRA_EFFORT),
            )


def _groping(play: Play, who: Figure, threat: Threat) -> sight.Groping:
    unseen = threat.invisible or sight.overlooks(play, who, threat.attacker)
    return sight.to_defend(play, who, invisible=unseen)


def chance(play: Play, defense: Defense, threat: Threat, *, secrets: bool = True) -> Fraction:
    check = defense.check if secrets else defense.check.without_secrets()
    cases = _groping(play, defense.who, threat).cases(check)
    if len(cases) == 1:
        return chance_of(cases[0][1], defense=True)
    return sum((odds * chance_of(case, defense=True) for odds, case in cases), Fraction(0))


def _is_futile(defense: Defense, odds: dict[str, Fraction]) -> bool:
    """Extra Effort that would not raise the chance."""
    plain = defense.id.removesuffix(WITH_EFFORT)
    return plain != defense.id and odds.get(plain) == odds[defense.id]


def _ask(
    play: Play, kind: str, prompt: str, offered: list[Defense], threat: Threat, victim: Figure
) -> Defense | None:
    hearing = play.hearing
    if hearing and hearing.actor == threat.attacker.id:
        offered = [d._replace(check=heeded(play, d.check, "resistance")) for d in offered]
        if hearing.word.outcome:  # no defence could change it
            return None
    if not offered:
        return None
    eager = offered[0].who.id == victim.id
    odds = {d.id: chance(play, d, threat, secrets=False) for d in offered}
    offered = [d for d in offered if not _is_futile(d, odds)]
    options = [Option(d.id, d.label, float(odds[d.id])) for d in offered]
    free = [defense.id for defense in offered if eager and not defense.costly]
    default = max(free, key=lambda id: odds[id], default="none")
    choices = (*options, Option("none", "No defence" if eager else "Leave it"))
    stakes: dict[str, Value] = {"victim": victim.id, "dice": threat.dice, "energy": threat.energy}
    stakes["bare"] = next((d.id for d in offered if d.bears_it == armory.FIST), "")
    choice = play.ask(Query(kind, offered[0].who.id, prompt, choices, default, stakes=stakes))
    return next((defense for defense in offered if defense.id == choice), None)


def open_to(play: Play, victim: Figure, threat: Threat) -> list[Defense]:
    by = max((int(e.data["by"]) for e in feints_behind(play, victim, threat)), default=0)
    own = list(_own_defenses(play, victim, threat))
    if not by:
        return own
    # The size of a feint is a margin, and would give an NPC's roll away.
    feint = Modifier("Feint", -by, play.has_secret_numbers(threat.attacker.id))
    return [defense._replace(check=defense.check.plus(feint)) for defense in own]


def choose(play: Play, victim: Figure, threat: Threat, *, sure: bool = True) -> Defense | None:
    """The victim's own defence. Unanswered, it is the likeliest one that costs nothing."""
    prompt = f"{threat.name} {'is about to hit' if sure else 'comes at'} {victim.name}."
    return _ask(play, "defense", prompt, open_to(play, victim, threat), threat, victim)


def cover(play: Play, victim: Figure, threat: Threat) -> Iterator[Defense]:
    """Friends who have learned to deflect such a thing, can see it, and choose to."""
    for friend in play.figures_around(victim) if not threat.melee else ():
        assert friend.token is not None
        assert victim.token is not None
        able = skill_for(play, friend, Deflection)
        if not (able and are_friends(play, friend.character, victim.character)):
            continue
        learned = sheet_of(friend.character).skills
        penalty = range_penalty(space.distance(friend.token, victim.token))
        offered = [
            defense
            for defense in _deflections(play, friend, threat, penalty)
            if defense.counted_as in learned and defense.check.target >= LOWEST_SKILL
        ]
        if (
            offered
            and friend.id != threat.attacker.id
            and (friend.character.npc or not play.concealed(victim.id))
            and can_defend(play, friend.character)
            and play.sees(friend.token, victim.token)
        ):
            prompt = f"{friend.name} can deflect it for {victim.name}."
            if chosen := _ask(play, "cover", prompt, offered, threat, victim):
                yield chosen


def commit(play: Play, defense: Defense) -> None:
    """What a defence costs, whether or not it works."""
    if defense.counted_as:
        count(play, defense.who, defense.counted_as)
    if EXTRA_EFFORT in defense.check.modifiers:
        tire(play, defense.who.id, 1, "Extra Effort")
    concentration.distract(play, defense.who.id)


def stops(play: Play, defense: Defense, threat: Threat) -> bool:
    stopped = roll(play, _groping(play, defense.who, threat).settle(defense.check)).success
    if stopped:
        play.note("{0} {verb}.", defense.who.id, verb=defense.verb, tone="good")
    commit(play, defense)
    return stopped


def as_it_stands(play: Play, defense: Defense, threat: Threat) -> Check:
    """The roll with the best sight that the defender may have."""
    return _groping(play, defense.who, threat).cases(defense.check)[0][1]
