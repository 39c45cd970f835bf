"""Lifting and moving things with the Force, in either ruleset."""

import math
from itertools import islice
from typing import NamedTuple

from ..core import effects
from ..core.attempt import Attempt
from ..core.errors import NotAllowed
from ..core.fields import Field, Number
from ..core.game import Ending, Status
from ..core.places import motion
from ..core.places.space import COMPASS
from ..core.play import Figure, Play
from ..core.prospects import Options, Sway
from ..core.records import Effect, Token, Value
from ..core.rolling.checks import Check, Modifier
from . import armory, ideas, keeping, outlook, rounds, sparring
from .codes import Level
from .conditions import D6Condition
from .contests import difficulty
from .fighters import fighter_of
from .sheet import MAX_KG, sheet_of

PACE = 10  # metres a round, and each step beyond
PER_EXTRA_PACE = 5


class Load(NamedTuple):
    most_kg: int
    level: Level
    damage: int  # dice against a character, with those that its scale adds


LOADS = (
    Load(1, "very_easy", 1),
    Load(10, "easy", 2),
    Load(100, "moderate", 4),
    Load(1_000, "difficult", 3 + 2),
    Load(10_000, "very_difficult", 3 + 6),
    Load(100_000, "heroic", 5 + 6),
)
WEIGHT = Number("weight_kg", "Weight (kg)", high=MAX_KG, blank="its own")
FIELDS: tuple[Field, ...] = (
    Number("metres", "Move it (m)", 0, high=200),
    motion.DIRECTION,
    Number("rise", "Raise it (m)", 0, -200, 200),
    WEIGHT,
    Number("maneuver", "Added for a manoeuvre", 0, high=25, whole=True),
)


def _set_down(play: Play, hold: Effect, how: Ending) -> None:
    token = play.draft.get(Token, hold.token) if hold.token else None
    if token is None or motion.holds_on(play, hold.subject):
        return
    height = round(token.elevation - float(hold.data["ground"]), 1)
    if height > 0:
        motion.set_height(play, token.id, float(hold.data["ground"]))
        if how == "lost":
            text = "{0} falls {height:g} m. The GM decides the damage."
            play.note(text, hold.subject, height=height, tone="bad")


def _watch(play: Play, hold: Effect) -> None:
    parent = play.draft.get(Effect, hold.parent) if hold.parent else None
    eye, seen = parent and play.figure_of(parent).token, play.figure_of(hold).token
    if parent and eye and seen and hold.data["watched"] and not play.sees(eye, seen):
        play.note("{0} loses sight of {1}.", parent.subject, hold.subject)
        effects.end(play, [hold], "lost")


LEVITATING = D6Condition(
    "levitating",
    Status(
        "levitating",
        "Lifted",
        "Held by the Force. Released, it is set down. If the hold is lost, it falls.",
        "is lifted",
        "is no longer held up",
    ),
    on_end=_set_down,
    on_move=_watch,
    enduring=True,
    aloft=True,
)
BEARING = D6Condition("bearing")  # on a user whose load has no token
OUT_OF_REACH: Options = {"rise": 2 * armory.MELEE_REACH, "keep_up": True}
ALOFT = " (hold aloft)"
CONDITIONS = (keeping.KEPT_UP, LEVITATING, BEARING)


def has_foes_to_spare(play: Play, user: Figure) -> bool:
    """Holding the last foe aloft would end nothing."""
    afoot = (foe for foe in ideas.foes_of(play, user) if not play.has(foe.id, "levitating"))
    return len(list(islice(afoot, 2))) > 1


def stranding(play: Play, foe: Figure) -> float:
    """The share of their menace that they would lose in mid-air, if it is most of it."""
    form = sparring.form(fighter_of(play, foe.character))
    lost = 1 - form.afar / form.menace
    return lost if lost > 0.5 and not play.has(foe.id, "levitating") else 0


def load_of(attempt: Attempt, thing: Figure | None) -> Load:
    own = sheet_of(thing.character).weight_kg if thing else None
    kg = attempt.number("weight_kg") if "weight_kg" in attempt.options else own
    if kg is None:
        raise NotAllowed(f"{attempt.power.name} needs something to move, or else a weight.")
    if attempt.by_player and own and kg < own:
        raise NotAllowed("options.weight_kg: only the GM can make it lighter than its sheet says.")
    for load in LOADS:
        if kg <= load.most_kg:
            return load
    raise NotAllowed(f"Nothing heavier than {LOADS[-1].most_kg // 1000} tonnes can be moved.")


def difficulty_of(play: Play, who: str, load: Load, metres: float) -> Check:
    extra = max(0, math.ceil(metres / PACE) - 1)
    return difficulty(play, who, load.level, f"Up to {load.most_kg:,} kg").plus(
        Modifier(f"{PACE * (extra + 1)} m a round", PER_EXTRA_PACE * extra)
    )


class Lift:
    """An action with `FIELDS`. If `held` is set, the subject is kept up and needs no new roll."""

    def __init__(self, attempt: Attempt, subject: Figure | None) -> None:
        self.attempt, self.subject = attempt, subject
        play, user = attempt.play, attempt.actor
        self.metres = math.hypot(attempt.number("metres"), attempt.number("rise"))
        hold = subject and keeping.hold_on(play, user, attempt.power.id, subject)
        self.held = hold if hold and hold.condition == LEVITATING.id else None
        if subject and attempt.number("metres"):
            motion.require_bearing(attempt, subject)
            if subject.id == user.id and attempt.options["direction"] not in COMPASS:
                raise NotAllowed(f"Choose a compass direction for {user.name} to move in.")
        if self.held:
            pace = int(self.held.data["pace"])
            if self.metres + rounds.noted(play, "carried", self.held.subject) > pace:
                raise NotAllowed(f"It moves {pace} m a round. Release it and roll to go faster.")

    def difficulty(self) -> Check:
        maneuver = Modifier("Manoeuvre", self.attempt.whole("maneuver"))
        load = load_of(self.attempt, self.subject)
        play, who = self.attempt.play, self.attempt.actor.id
        return difficulty_of(play, who, load, self.metres).plus(maneuver)

    def results(self, chance: float, *, keep_up: bool) -> list[Sway]:
        """A fall does only what the GM says, so it is not counted on."""
        foe, high = self.subject, self.attempt.number("rise") > armory.MELEE_REACH
        lost = stranding(self.attempt.play, foe) if foe and high and keep_up else 0
        return [Sway(foe.id, chance, outlook.KEPT_FOR, -lost)] if foe and lost else []

    def carry_out(self, *, keep_up: bool) -> None:
        attempt, subject = self.attempt, self.subject
        play, user = attempt.play, attempt.actor
        if subject is None:
            play.note("{0} moves it.", user.id)
            if keep_up:
                parent = keeping.keep_up(play, user, attempt.power.id)
                effects.begin(
                    play, BEARING, user, source=user.id, power=parent.power, parent=parent
                )
            return
        hold = self.held or self._take_hold(subject, keep_up)
        if metres := attempt.number("metres"):
            moved, blocked = motion.carry(
                play, subject, metres, attempt.text("direction"), user.token
            )
            text = "{0} moves {metres:g} m" + (", and stops at a wall." if blocked else ".")
            play.note(text, subject.id, metres=round(moved, 1))
        if subject.token and (rise := attempt.number("rise")):
            ground = float(hold.data["ground"])
            # It may be lowered from a ledge, but not into the floor.
            height = max(play.draft.need(Token, subject.token.id).elevation + rise, min(0, ground))
            effects.amend(play, hold, ground=min(ground, height))
            motion.set_height(play, subject.token.id, height)
        if play.clock.combat:
            carried = rounds.noted(play, "carried", subject.id) + int(self.metres)
            rounds.note(play, "carried", subject.id, carried)
        play.game.surroundings_changed(play)

    def _take_hold(self, subject: Figure, keep_up: bool) -> Effect:
        play, user, power = self.attempt.play, self.attempt.actor, self.attempt.power.id
        here, there = user.token, subject.token
        data: dict[str, Value] = {
            "ground": motion.ground_under(play, subject),
            "pace": PACE * max(1, math.ceil(self.metres / PACE)),
            "watched": bool(here and there and play.sees(here, there)),
        }
        return effects.begin(
            play,
            LEVITATING,
            subject,
            source=user.id,
            power=power,
            parent=keeping.keep_up(play, user, power) if keep_up else None,
            ends=None if keep_up else rounds.end(play),
            data=data,
        )
