"""A skill or attribute roll, with everything that adds dice to it or takes them away."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from ..core import effects
from ..core.places import zones
from ..core.play import Figure, Play
from . import places, points, rounds
from .codes import PIPS_PER_DIE, Code, read_code
from .conditions import Marks, Task, conditions_on, game_of, those
from .dice import MOST_DICE
from .efforts import Effort, Roll, Source
from .sheet import D6Sheet, settings_of, sheet_of
from .skills import FORCE_SKILLS, title_of
from .word import heeded

DARK_DICE = "Dark Side Points"
GEAR = "Gear and effects"


def total_of(sources: Iterable[Source]) -> Code:
    dice = pips = 0
    for source in sources:
        dice += source.code.dice
        pips += source.code.pips
    return Code(dice, pips)


def pooled(play: Play, who: str, label: str, sources: Sequence[Source], most_points: int) -> Roll:
    """The first source is the pool's base."""
    code = total_of(sources)
    code = code if code.dice <= MOST_DICE else Code(MOST_DICE, code.pips)
    return Roll(who, label, most_points, code, settings_of(play).wild_one, sources)


def name_of(task: Task) -> str:
    within = f": {title_of(task.specialization)}" if task.specialization else ""
    return title_of(task.skill) + within


def _reaching(play: Play, who: str, task: Task) -> Marks:
    """The conditions that will not have run out when the roll is made."""
    marks = conditions_on(play, who)
    if not (marks and task.rounds_ahead):
        return marks
    then = play.clock.now + rounds.SECONDS * task.rounds_ahead
    return [(effect, kind) for effect, kind in marks if not effect.ends or effect.ends.at > then]


def _standing(sheet: D6Sheet, task: Task, marks: Marks) -> list[Source]:
    """The sheet's code, and what has changed it."""
    special = task.specialization and sheet.specializations.get(task.skill, {}).get(
        task.specialization
    )
    sources = [Source(name_of(task), read_code(special) if special else sheet.code(task.skill))]
    if not (marks or sheet.pip_modifiers):
        return sources
    names = {task.skill, sheet.attribute_of(task.skill)}
    changes = [Source(k.name, k.alters(e, names), e.hidden) for e, k in marks if k.alters]
    if sheet.pip_modifiers:
        pips = sum(sheet.pip_modifiers.get(name or "", 0) for name in names)
        changes.insert(0, Source(GEAR, Code.of_pips(pips)))
    for change in changes:
        # A pip taken from 3D leaves 2D+2.
        short = change.code.pips < 0 and total_of(sources).pips + change.code.pips < 0
        sources.append(replace(change, code=change.code + Code(-1, PIPS_PER_DIE).times(short)))
    return sources


def code_of(play: Play, who: str, skill: str) -> Code:
    """As the character has it now, with no penalty and no Force Point."""
    sheet = sheet_of(play.character(who))
    return total_of(_standing(sheet, Task(skill), conditions_on(play, who)))


def ability(play: Play, who: str, task: Task) -> list[Source]:
    """The dice that a skill or attribute gives this round, before any penalty."""
    return _ability(play, who, task, _reaching(play, who, task))


def _ability(play: Play, who: str, task: Task, marks: Marks) -> list[Source]:
    sources = _standing(sheet_of(play.character(who)), task, marks)
    doublings = [(kind.name, effect.hidden) for effect, kind in marks if kind.doubles]
    if task.force_point and not points.spent_this_round(play, who):
        doublings.append((points.FORCE_POINT.name, False))
    for label, hidden in doublings:
        if 0 < (code := total_of(sources)).dice < MOST_DICE:
            sources.append(Source(label, code, hidden))
    return sources


def actions_in_round(play: Play, who: str, task: Task) -> int:
    """Without the powers that are kept up."""
    if task.rounds_ahead:
        return task.actions
    earlier = 0 if play.clock.combat else len(those(play, who, lambda kind: kind.took_action))
    return rounds.ACTIONS.total(play, who, task.actions + earlier, task.declared)


def kept_up(play: Play, who: str, task: Task) -> int:
    """A power raised in this round is among the round's actions already."""
    if not (held := effects.sustained_by(play, who)):
        return 0
    game, now = game_of(play), rounds.name(play)
    counted = (e for e in held if task.rounds_ahead or e.data.get("round") != now)
    return sum(game.upkeep(play, e.power) for e in counted if not (e.hidden and play.for_players))


def action_penalty(play: Play, who: str, task: Task) -> Source:
    """A die for each action beyond the free ones."""
    up, free = kept_up(play, who, task), game_of(play).free_actions(play, who)
    total = actions_in_round(play, who, task) + up
    label = f"{total} actions" + f", {up} of them kept up" * bool(up)
    secret = bool(up) and any(effect.hidden for effect in effects.sustained_by(play, who))
    return Source(label, Code(min(0, free - total)), secret)


def _circumstances(play: Play, who: str, task: Task, marks: Marks) -> Iterator[Source]:
    stun_dice = sheet_of(play.character(who)).stun_dice
    numb = marks and any(kind.numbs(play, effect) for effect, kind in marks if kind.numbs)
    for effect, kind in marks:
        if kind.penalty and not numb:
            yield Source(kind.name, Code(-kind.penalty), effect.hidden)
        if kind.bonus:
            yield Source(kind.name, kind.bonus(play, effect, task), effect.hidden)
    if stun_dice and not (numb or task.rounds_ahead or any(kind.shrugs_stuns for _, kind in marks)):
        # The game system counts the same stuns as we do, and perhaps more.
        ours = sum(kind.id == "stunned" for _, kind in marks)
        yield Source("Stuns on the sheet", Code(min(0, ours - stun_dice)))
    if task.dark_bonus and task.skill in FORCE_SKILLS:
        yield Source(DARK_DICE, Code(max(0, play.resource(who, "dark_side_points"))))


def skill_roll(play: Play, who: str, task: Task, *extra: Source, label: str = "") -> Roll:
    return play.keep((who, task, extra, label), lambda: _skill_roll(play, who, task, extra, label))


def _skill_roll(play: Play, who: str, task: Task, extra: Sequence[Source], label: str) -> Roll:
    marks = _reaching(play, who, task)
    sources = [
        *_ability(play, who, task, marks),
        game_of(play).action_penalty(play, who, task),
        *_circumstances(play, who, task, marks),
        *extra,
    ]
    if task.skill in FORCE_SKILLS and zones.any_marked(play):
        sources += places.on_roll(play, who, task, total_of(sources).dice)
    most = (
        points.MOST_DEFENDING if task.specialization or task.purpose == "defense" else points.MOST
    )
    return pooled(play, who, label or name_of(task), sources, 0 if task.force_point else most)


def best_roll(play: Play, who: str, tasks: Iterable[Task]) -> Roll:
    """Of equal rolls, the first."""
    rolls = (skill_roll(play, who, task) for task in tasks)
    return max(rolls, key=lambda roll: 7 * roll.code.dice + 2 * roll.code.pips)


def resisting(skill: str) -> Task:
    """Resisting is no action, but the round's penalties reach it."""
    return Task(skill, "resistance", actions=0)


def resistance(play: Play, subject: Figure, *others: str) -> Roll:
    """The better of Control and Perception, or of any other skill that they have."""
    known = filter(sheet_of(subject.character).knows, ("control", *others))
    return best_roll(play, subject.id, map(resisting, (*known, "perception")))


def require_dice(play: Play, effort: Effort) -> None:
    """A player whose dice were taken in secret is not refused, which would tell them so."""
    if effort.has_dice or heeded(play, effort).has_dice:
        return
    secret = any(share.secret for check in effort.checks() for share in check.shares)
    if play.character(effort.who).npc or not secret:
        name = play.character(effort.who).name
        play.forbid(f"{name} has no dice left for {effort.label}. It takes at least 1D.")
