"""Stuns and wounds: how they add up, and what each does."""

from typing import Literal

from ..core import effects
from ..core.game import Ending, Mark, Status
from ..core.play import Figure, Play
from ..core.records import Effect
from ..core.rolling.checks import Check
from ..core.undo import history
from . import rounds
from .conditions import FELLED, PRONE, UNCONSCIOUS, D6Condition, is_gone, let_go, those
from .efforts import roll_plainly
from .rolls import code_of

Injury = Literal["stunned", "wounded", "wounded_twice", "incapacitated", "mortally_wounded", "dead"]
STUN_TALLY_SECONDS = 30 * 60

# The least by which damage must exceed the roll to resist it.
_BY_EXCESS: tuple[tuple[int, Injury], ...] = (
    (16, "dead"),
    (13, "mortally_wounded"),
    (9, "incapacitated"),
    (4, "wounded"),
    (0, "stunned"),
)
RESULTS = _BY_EXCESS[::-1]
# What a wound makes of the one already there. Otherwise the worse of the two stands.
_ADDED: dict[tuple[Injury | None, Injury], Injury] = {
    ("wounded", "wounded"): "wounded_twice",
    ("wounded", "wounded_twice"): "incapacitated",
    ("wounded_twice", "wounded"): "incapacitated",
    ("wounded_twice", "wounded_twice"): "mortally_wounded",
    ("incapacitated", "wounded"): "mortally_wounded",
    ("incapacitated", "wounded_twice"): "mortally_wounded",
    ("incapacitated", "incapacitated"): "mortally_wounded",
    ("mortally_wounded", "incapacitated"): "dead",
    ("mortally_wounded", "mortally_wounded"): "dead",
}


def _cling_to_life(play: Play, wound: Effect) -> None:
    who = wound.subject
    if those(play, who, lambda kind: kind.stabilizes):
        return
    elapsed = int(wound.data["rounds"]) + 1
    effects.amend(play, wound, rounds=elapsed)
    if roll_plainly(play, who, "Staying alive", 2, Check(who, "Rounds", elapsed)) < elapsed:
        die(play, play.figure_of(wound))
    else:
        effects.schedule(play, wound, effects.after(play, rounds.SECONDS, None))


def resume_dying(play: Play, support: Effect, how: Ending) -> None:
    """For the end of whatever kept someone stable."""
    for wound in effects.of_kind(play, support.subject, WOUNDS["mortally_wounded"]):
        if "rounds" in wound.data and not wound.pulse:
            effects.schedule(play, wound, effects.after(play, rounds.SECONDS, None))


def _until_healed(wound: Effect) -> str:
    return "It lasts until it is healed."


def _status(id: Injury, summary: str, ends: str, mark: Mark | None = None) -> Status:
    name = id.replace("_", " ")
    return Status(id, name.capitalize(), summary, f"is {name}", ends, mark=mark)


STUNNED = D6Condition(
    "stunned",
    _status("stunned", "−1D for each stun, this round and next.", "is no longer stunned", "stars"),
    penalty=1,
)
TALLIED = D6Condition("tallied_stun")
WOUNDS: dict[Injury, D6Condition] = {
    "wounded": D6Condition(
        "wounded", _status("wounded", "−1D.", "is healed"), penalty=1, ending=_until_healed
    ),
    "wounded_twice": D6Condition(
        "wounded_twice",
        _status("wounded_twice", "−2D. Another wound incapacitates.", "is healed"),
        penalty=2,
        ending=_until_healed,
    ),
    "incapacitated": D6Condition(
        "incapacitated",
        _status("incapacitated", "Cannot act until healed. Another wound is mortal.", "is healed"),
        penalty=2,
        ending=_until_healed,
        hinders="injury",
    ),
    "mortally_wounded": D6Condition(
        "mortally_wounded",
        _status(
            "mortally_wounded",
            "Dies when 2D, rolled each round, is below the rounds that have passed.",
            "is healed",
        ),
        on_pulse=_cling_to_life,
        penalty=2,
        ending=_until_healed,
        hinders="injury",
    ),
    "dead": D6Condition(
        "dead", _status("dead", "Killed.", "lives again"), hinders="death", enduring=True
    ),
}
DESTROYED = D6Condition(
    "destroyed",
    Status("destroyed", "Destroyed", "An object past repair.", "is destroyed", "is whole again"),
    hinders="death",
    enduring=True,
)
LEVELS: tuple[Injury, ...] = ("stunned", *WOUNDS)
CONDITIONS = (STUNNED, TALLIED, *WOUNDS.values(), DESTROYED, UNCONSCIOUS, PRONE, FELLED)


def for_excess(excess: int) -> Injury | None:
    return next((level for least, level in _BY_EXCESS if excess >= least), None)


def excess_beyond(level: Injury | None) -> int:
    """The least that does worse than this."""
    return min(least for least, worse in _BY_EXCESS if rank(worse) > rank(level))


def rank(level: Injury | None) -> int:
    return LEVELS.index(level) + 1 if level else 0


def added(before: Injury | None, level: Injury) -> Injury:
    return _ADDED.get((before, level)) or max(level, before or level, key=rank)


def wound_of(play: Play, who: str) -> Injury | None:
    """A stun is no wound."""
    if is_gone(play, who):
        return "dead"
    return next((level for level in WOUNDS if play.has(who, level)), None)


def level_of(play: Play, who: str) -> Injury | None:
    return wound_of(play, who) or ("stunned" if play.has(who, "stunned") else None)


def injure(play: Play, victim: Figure, level: Injury, *, stunning: bool = False) -> bool:
    """Add an injury to any that is there. Returns whether the victim felt it."""
    who, before = victim.id, wound_of(play, victim.id)
    if before == "dead":
        play.note("{0} is past harming.", who)
        return False
    if level != "stunned" and not stunning:
        after = added(before, level)
        if after == before:
            let_go(play, who)
        else:
            worsen(play, victim, after)
        return True
    guards = those(play, who, lambda kind: kind.shrugs_stuns)
    if victim.character.kind == "object" or (guards and level == "stunned"):
        play.note("{0} shrugs off the stun.", who)
        return False
    if level == "stunned" or guards:
        _stun(play, victim)
    else:
        knock_out(play, victim, 2)
    return True


def _stun(play: Play, victim: Figure) -> None:
    who = victim.id
    effects.begin(play, STUNNED, victim, ends=rounds.end_of_next(play))
    let_go(play, who)
    effects.begin(play, TALLIED, victim, ends=effects.after(play, STUN_TALLY_SECONDS, None))
    tally = effects.of_kind(play, who, TALLIED)
    if len(tally) >= code_of(play, who, "strength").dice and not play.has(who, "unconscious"):
        effects.end(play, tally, "expired")
        knock_out(play, victim, 2)


def knock_out(play: Play, victim: Figure, dice: int, wound: Effect | None = None) -> None:
    minutes = roll_plainly(play, victim.id, "Minutes unconscious", dice)
    ends, data = effects.after(play, 60 * minutes, None), {"at": play.clock.now}
    effects.begin(play, UNCONSCIOUS, victim, ends=ends, data=data, tied_to=wound)
    let_go(play, victim.id)


def set_wound(play: Play, victim: Figure, level: Injury | None, *, fresh: bool = False) -> None:
    """Exactly this wound in place of any other, with no consequences."""
    old = effects.of_kind(play, victim.id, *WOUNDS.values(), DESTROYED)
    effects.end(play, old, "expired", quietly=level is not None)
    if level in WOUNDS:
        broken = level == "dead" and victim.character.kind == "object"
        data = {"at": play.clock.now} if fresh else {}
        effects.begin(play, DESTROYED if broken else WOUNDS[level], victim, data=data)


def worsen(play: Play, victim: Figure, level: Injury) -> None:
    """Exactly this wound, and all that follows from it."""
    who = victim.id
    set_wound(play, victim, level, fresh=True)
    _force_reacts(play, who)
    if level == "dead" or victim.character.kind == "object":
        return
    (wound,) = effects.of_kind(play, who, WOUNDS[level])
    if level == "incapacitated":
        knock_out(play, victim, 10, wound)
    elif level == "mortally_wounded":
        effects.begin(play, UNCONSCIOUS, victim, data={"at": play.clock.now}, tied_to=wound)
        if victim.character.is_living:
            effects.amend(play, wound, rounds=0)
            effects.schedule(play, wound, effects.after(play, rounds.SECONDS, None))
    else:
        effects.begin(play, FELLED if play.clock.combat else PRONE, victim, ends=rounds.end(play))


def die(play: Play, victim: Figure) -> None:
    """Of no fresh injury, so that nothing can lessen it."""
    set_wound(play, victim, "dead")
    _force_reacts(play, victim.id)


def _force_reacts(play: Play, who: str) -> None:
    let_go(play, who)
    if is_gone(play, who):
        effects.end(play, those(play, who, lambda kind: not kind.enduring), "lost", quietly=True)


def injured_by_hand(play: Play, victim: Figure, level: Injury | None) -> None:
    """The game system has dealt with this injury, so only the Force reacts."""
    if level == "stunned":
        if those(play, victim.id, lambda kind: kind.shrugs_stuns):
            play.note("{0} shrugs off the stun.", victim.id)
            return
        effects.begin(play, STUNNED, victim, ends=rounds.end_of_next(play))
    elif level and level != wound_of(play, victim.id):
        set_wound(play, victim, level, fresh=True)
    history.accept_as_fact(play)
    _force_reacts(play, victim.id)
    if play.draft.written != play.sealed:
        history.offer_correction(play, "correct the sheet")


def impose(play: Play, victim: Figure, level: Injury, seconds: int | None) -> None:
    """Exactly this wound, which is an injury only if it is worse. A stun leaves any wound alone."""
    who = victim.id
    if level == "stunned":
        ends = effects.after(play, seconds, None) if seconds else rounds.end_of_next(play)
        effects.begin(play, STUNNED, victim, ends=ends)
        let_go(play, who)
    elif rank(level) > rank(wound_of(play, who)):
        worsen(play, victim, level)
    elif level != wound_of(play, who):
        set_wound(play, victim, level)
