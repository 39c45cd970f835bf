"""How a character's state bears on the rolls that they make in the game system.

A bearing is `on` "damage", "dr", or ids in `ROLLS` with spaces between, of which "skills" is all
six kinds. Each condition is tried on every kind of roll, so that those rolls follow the same
rules as ours.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from ..core import effects
from ..core.game import Bearing
from ..core.names import listed, signed
from ..core.play import Play
from ..core.records import Effect
from ..core.rolling.dice import PlainDice
from .armory import FIST, FORCE_SWORD
from .checks import shock
from .conditions import SHOCK, GurpsCondition, Task, conditions_on
from .force import upkeep
from .sheet import ATTRIBUTES, title_of
from .sight import SENSING_FOES
from .weapons import Damage

ANY = "any"  # a skill or a weapon that no condition singles out
SENSES = {"vision": "Vision", "hearing": "Hearing", "smell": "Taste and Smell", "touch": "Touch"}
ROLLS: Mapping[str, tuple[str, Task]] = {
    **{id: (name, Task(id)) for id, name in ATTRIBUTES.items()},
    "fright": ("Fright Checks", Task("will")),
    **{id: (name, Task("per", purpose=id)) for id, name in SENSES.items()},
    **{f"{id}_skills": (f"{name} skills", Task(id, ANY)) for id, name in ATTRIBUTES.items()},
    "melee": ("melee attacks", Task("dx", ANY, "melee")),
    "ranged": ("ranged attacks", Task("dx", ANY, "ranged")),
    "dodge": ("Dodge", Task(None)),
    "parry": ("Parry", Task(None, purpose="parry")),
    "block": ("Block", Task(None)),
}
_SKILLS = [f"{id}_skills" for id in ATTRIBUTES]
# Fewer words for several kinds of roll, the widest first.
_TOGETHER = {
    "every success roll": list(ROLLS),
    "skills": _SKILLS,
    "attacks": ["melee", "ranged"],
    "defences": ["dodge", "parry", "block"],
    "Per": ["per", *SENSES],
    "Will": ["will", "fright"],
}


def bearings_on(play: Play, who: str) -> Iterator[Bearing]:
    for modifier in upkeep(play, who):
        if not modifier.secret:
            yield from _across(modifier.label, partial(_upkept, modifier.value))
    hurt = [effect for effect in effects.of_kind(play, who, SHOCK) if not effect.hidden]
    yield from _across("Shock", partial(_shocked, shock(hurt).value), SHOCK.id)
    # As in our own rolls, two effects of one name count once.
    shown = {kind.name: (e, kind) for e, kind in conditions_on(play, who) if not e.hidden}
    for effect, kind in shown.values():
        yield from _of_condition(play, effect, kind)


def _upkept(penalty: int, task: Task) -> int:
    return penalty if task.skill or task.based_on in ("dx", "iq") else 0


def _shocked(penalty: int, task: Task) -> int:
    return 0 if task.based_on in ("st", "ht") else _upkept(penalty, task)


def _of_condition(play: Play, effect: Effect, kind: GurpsCondition) -> Iterator[Bearing]:
    status, who = play.status_of(effect), play.character(effect.subject)
    bonus = partial(kind.bonus, who, effect)

    def reminder(words: str) -> Bearing:
        return Bearing(kind.name, "", 0, words, status)

    if kind.sway and (focus := str(effect.data.get("skill", ""))):
        # Nothing can be said of all skills or attacks alike, where one is excepted.
        own, rest = bonus(Task("dx", focus)), bonus(Task("dx", ANY))
        yield reminder(
            f"{signed(own)} to {title_of(focus)}, {signed(rest)} to IQ, Per and other skills"
        )
    else:
        yield from _across(kind.name, bonus, status)
    if amount := int(effect.data.get("dr", 0)):
        yield Bearing(kind.name, "dr", amount, f"{signed(amount)} DR", status)
    if kind.foresees:
        yield reminder("may parry a shot")
    if kind is SENSING_FOES:
        yield reminder("no penalty for not seeing, on the next attack or defence")
    if kind.hones:
        yield from _honing(kind.name, partial(kind.hones, effect), status)


def _honing(label: str, hone: Callable[[Damage], Damage], status: str | None) -> Iterator[Bearing]:
    usual, sword, fist = (
        hone(Damage(PlainDice(1), "cr", weapon=id)) for id in (ANY, FORCE_SWORD, FIST)
    )
    if adds := usual.dice.adds:
        yield Bearing(label, "damage", adds, f"{signed(adds)} to damage", status)
    if adds := sword.dice.adds - usual.dice.adds:
        yield Bearing(label, "", adds, f"{signed(adds)} to a force sword's damage", status)
    if fist.divisor != usual.divisor:
        # Which divisor it is may be a secret roll's result.
        words = "the next barehanded attack has armour divisor (5), or (0.5) if it was botched"
        yield Bearing(label, "", 0, words, status)


def _across(
    label: str, bonus: Callable[[Task], int], status: str | None = None
) -> Iterator[Bearing]:
    amounts = {id: bonus(task) for id, (_, task) in ROLLS.items()}
    for amount in dict.fromkeys(filter(None, amounts.values())):
        rolls = [id for id in ROLLS if amounts[id] == amount]
        skills = [id for id in rolls if id in _SKILLS]
        others = [id for id in rolls if id not in _SKILLS]
        # A game system may know a skill roll, but not which attribute it is based on.
        groups = [rolls] if skills == _SKILLS else [others, skills]
        for group in filter(None, groups):
            on = [*others, "skills"] if skills == _SKILLS else group
            yield Bearing(
                label, " ".join(on), amount, f"{signed(amount)} to {_words(group)}", status
            )


def _words(rolls: list[str]) -> str:
    names = {id: ROLLS[id][0] for id in rolls}
    left = set(rolls)
    for name, group in _TOGETHER.items():
        if left.issuperset(group):
            left.difference_update(group)
            names |= dict.fromkeys(group, name)
    return listed(dict.fromkeys(names.values()))
