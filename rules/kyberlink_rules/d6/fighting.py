"""Both D6 rulesets, as whoever chooses actions in a fight sees them."""

from collections.abc import Iterable, Mapping
from random import Random

from msgspec import structs

from ..core.commands import Choice, Use
from ..core.fighting import Fighting, by_sheet
from ..core.play import Figure, Play
from ..core.prospects import FOR_GOOD, Chore, Mettle, Prospect
from ..core.records import Character, Query
from . import answers, armory, chores, harm, ideas, minds, rounds, sparring
from .conditions import D6Condition, conditions_on, game_of, hindrance, master_of
from .contests import TYPICAL
from .dice import Dice
from .fighters import fighter_of
from .sheet import D6Sheet, sheet_of
from .skills import ATTRIBUTES, FORCE_SKILLS

RUNNING = 2  # Moves in a turn of nothing else: the fastest that needs no roll on easy ground
TRAINED = "4D"


class D6Fighting(Fighting):
    def mettle(self, play: Play, figure: Figure) -> Mettle:
        who, character = figure.id, figure.character
        fighter = fighter_of(play, character)
        form, toughness = sparring.form(fighter), sparring.toughness(fighter)
        stride, run = ideas.stride_of(character), RUNNING * sheet_of(character).move
        marks = list(conditions_on(play, who))
        if not marks:
            return Mettle(form.menace, toughness, 1, stride, run, form.reach)
        now, lasting = hindrance(play, who), sparring.hindered_by(fighter)
        body, master = harm.body_of(play, who), master_of(play, who)
        if now and lasting and lasting.hinders in ("injury", "unconscious", "death"):
            dead = body.wound == "dead"
            return Mettle(
                *(form.menace, 0, 0, 0, 0, form.reach),
                holder=_status(lasting),
                master=master,
                dead=dead,
                rallies=game_of(play).last_resorts(play, figure),
            )
        if any(kind.aloft for _, kind in marks):
            stride = run = 0
        toughness *= body.vigour / body._replace(stuns=0).vigour
        free = Mettle(form.menace, toughness, body.vigour, stride, run, form.reach, master=master)
        if now:
            held = _rounds_held(play, who, now, for_long=lasting is not None)
            return structs.replace(free, held=held, holder=_status(now))
        if lull := minds.lull_on(play, who):
            held = rounds.until(play, int(lull.data[minds.LULLED]))
            return structs.replace(free, held=held, holder=play.status_of(lull) or "")
        return free

    def initiative(self, character: Character, rng: Random) -> float:
        code = sheet_of(character).code("perception")
        thrown = Dice(code, "counts").throw(rng).entry if code.dice else 0
        assert isinstance(thrown, int)
        return thrown + code.pips

    def guess(self, play: Play, character: Character) -> tuple[Character, dict[str, int]]:
        """Wounds are statuses, which anyone can see."""
        supposed = _supposed(character)
        return supposed, play.game.fresh(supposed)

    def chores(self, play: Play, user: Figure) -> Iterable[Chore]:
        return chores.releases(play, user)

    def weigh(self, play: Play, query: Query, action: Use) -> Mapping[Choice, Prospect]:
        return answers.weigh(play, query, action)


def _status(kind: D6Condition) -> str:
    return kind.status.id if kind.status else ""


def _rounds_held(play: Play, who: str, kind: D6Condition, *, for_long: bool) -> float:
    ends = [effect.ends for effect, one in conditions_on(play, who) if one is kind]
    if not all(ends):
        return FOR_GOOD if for_long else 0.5
    return rounds.until(play, max(end.at for end in ends if end))


@by_sheet
def _supposed(character: Character) -> Character:
    """Whoever carries a lightsaber is taken to have some training in the Force."""
    sheet, weapons = sheet_of(character), armory.carried(character)
    skills = dict.fromkeys(("dodge", *(weapon.skill for weapon in weapons.values())), TRAINED)
    if "lightsaber" in skills:
        skills |= dict.fromkeys(FORCE_SKILLS, str(TYPICAL))
    supposed = D6Sheet(
        attributes=dict.fromkeys(ATTRIBUTES, str(TYPICAL)),
        skills=skills,
        weapons=weapons,
        armor=sheet.armor,
        species=sheet.species,
        weight_kg=sheet.weight_kg,
    )
    return structs.replace(character, sheet=supposed)
