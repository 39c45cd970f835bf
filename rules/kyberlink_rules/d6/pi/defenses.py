"""Dodges and parries, plain and enhanced."""

from collections.abc import Iterator

from msgspec.structs import replace

from ...core.play import Figure, Play
from .. import armory, defenses
from ..codes import Code
from ..conditions import Task
from ..defenses import Defense, Threat, defending, parrying
from ..efforts import Source
from ..rolls import skill_roll
from ..sheet import settings_of, sheet_of
from ..skills import title_of
from .enhancing import Channel

CHOICES = ("dodge", "enhanced_dodge", "parry", "enhanced_parry", "none")
ENHANCED = {
    "enhanced_dodge": "Enhanced dodge",
    "enhanced_parry": "Enhanced parry",
    "parry": "Parry with the lightsaber",
}


class Arc(Threat, frozen=True):
    """Lightning, which can only be dodged."""


def _erratic(play: Play) -> Source:
    return Source("Erratic and widespread", Code(-settings_of(play).lightning_dodge))


def offered(play: Play, victim: Figure, threat: Threat) -> Iterator[Defense]:
    extra = [_erratic(play)] if isinstance(threat, Arc) else []
    dodge = defending(play, victim, threat, "dodge", "dodge")
    usual = list(defenses.usual(play, victim, threat))
    if extra:
        usual = [
            Defense("dodge", "Dodge", skill_roll(play, victim.id, dodge, *extra), dodge.actions)
        ]
    yield from usual
    sheet = sheet_of(victim.character)
    known = [force for force in ("sense", "control") if sheet.knows(force)]
    if not (known and victim.character.is_living):
        return
    channel = Channel(play, victim.id, max(known, key=lambda force: sheet.code(force).in_pips))
    has_blade = any(one.is_lightsaber for one in armory.carried(victim.character).values())
    with_blade = has_blade and "control" in known and (threat.melee or threat.bolt)
    if not threat.melee:
        yield _enhanced(usual[0], channel, dodge, *extra)
    elif not with_blade:
        task = max(parrying(play, victim, threat), key=lambda task: sheet.code(task.skill).in_pips)
        yield _enhanced(usual[0], channel, task)
    if with_blade:
        blade = Channel(play, victim.id, "control", blade=True)
        task = defending(play, victim, threat, "parry", "lightsaber")
        label = "Parry with the lightsaber"
        roll = blade.behind(task)
        yield Defense("parry", label, roll, task.actions, "parry", on_use=blade.take, forceful=True)


def _enhanced(plain: Defense, channel: Channel, task: Task, *extra: Source) -> Defense:
    return replace(
        plain,
        id=f"enhanced_{plain.id}",
        label=f"{plain.label} with {title_of(channel.force)}",
        effort=channel.behind(task, *extra),
        counts_as=plain.id,
        on_use=channel.take,
        forceful=True,
    )
