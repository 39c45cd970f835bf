"""Force rating, and the dice that are committed from it.

Every committed die belongs to one effect, which gives it back however it ends. Nothing else
writes `committed`, so the count is always what those effects hold.
"""

from msgspec import structs

from ..core import effects
from ..core.fighting import by_sheet
from ..core.game import Ending, Status, Upkeep
from ..core.play import Figure, Play
from ..core.records import Character, Effect, Token
from .conditions import FfgCondition, kind_of
from .dice import force_dice
from .ranges import HOVER, band_between
from .sheet import sheet_of
from .talents import talent
from .terms import Term


def _give_back(play: Play, hold: Effect, how: Ending) -> None:
    play.count(hold.subject, "committed", -int(hold.data["dice"]))
    text, dice = "{0} gets back {dice}.", force_dice(int(hold.data["dice"]))
    play.note(
        text, hold.subject, dice=dice, secret=hold.hidden or play.has_secret_numbers(hold.subject)
    )


def _upkeep(play: Play, hold: Effect) -> Upkeep:
    dice = int(hold.data["dice"])
    return Upkeep(f"It holds {force_dice(dice)}.", dice=dice)


COMMITMENT = FfgCondition("commitment", on_end=_give_back, upkeep=_upkeep)
SET_ASIDE = FfgCondition(
    "set_aside",
    Status(
        "committed",
        "Force die committed",
        "Set aside on the sheet, for something that Kyberlink does not run.",
        "commits a Force die",
        "",
        voluntary=True,
    ),
    on_end=_give_back,
    upkeep=_upkeep,
)


@by_sheet
def rating(character: Character) -> int:
    return sheet_of(character).force_rating + talent(character, "force_rating")


def available(play: Play, character: Character) -> int:
    return max(0, rating(character) - play.resource(character.id, "committed"))


def holds(play: Play, who: str) -> list[Effect]:
    return effects.of_kind(play, who, COMMITMENT, SET_ASIDE)


def force_terms(play: Play, character: Character) -> list[Term]:
    held: dict[str, int] = {}
    for hold in holds(play, character.id):
        where = f"to {play.game.powers[hold.power].name}" if hold.power else "on the sheet"
        # The players can count the dice that are left, but need not learn where the rest are.
        label = "Committed" if hold.hidden else f"Committed {where}"
        held[label] = held.get(label, 0) + int(hold.data["dice"])
    return [
        Term("Force rating", force=sheet_of(character).force_rating),
        Term("Force Rating talent", force=talent(character, "force_rating")),
        *(Term(label, force=-dice) for label, dice in held.items()),
    ]


def require_dice(play: Play, character: Character, dice: int) -> None:
    if not rating(character):
        play.forbid(f"{character.name} has no Force rating.")
    if (left := available(play, character)) < dice:
        have = f"only {force_dice(left)}" if left else "no Force dice"
        play.forbid(f"That takes {force_dice(dice)}, and {character.name} has {have} free.")


def commit(play: Play, user: Figure, power: str, dice: int) -> Effect:
    """The caller hangs at least one effect on what this returns."""
    play.count(user.id, "committed", dice)
    text, secret = "{0} commits {dice}.", play.has_secret_numbers(user.id)
    play.note(text, user.id, dice=force_dice(dice), secret=secret)
    return effects.begin(
        play, COMMITMENT, user, source=user.id, power=power, sustained=True, data={"dice": dice}
    )


def set_aside(play: Play, user: Figure, dice: int, *, quietly: bool = False) -> None:
    for _ in range(dice):
        effects.begin(play, SET_ASIDE, user, data={"dice": 1}, quietly=quietly)
        play.count(user.id, "committed", 1)


def adjust(play: Play, user: Figure, by: int) -> None:
    """Fewer dice frees those that were set aside, and then ends the newest holds."""
    wanted = play.resource(user.id, "committed") + by
    if by > 0:
        require_dice(play, user.character, by)
        set_aside(play, user, by)
    for hold in sorted(holds(play, user.id), key=lambda e: (not e.sustained, e.id), reverse=True):
        if play.resource(user.id, "committed") > wanted:
            effects.end(play, [hold], "released")


def lose_everything(play: Play, who: str) -> None:
    """Whoever drops lets go of what they hold up, even if no die is committed to it."""
    lifted = [e for e in play.draft.all(Effect) if e.source == who and kind_of(play, e).aloft]
    effects.end(play, [*holds(play, who), *sorted(lifted, key=lambda e: e.id)], "lost")


def check_tethers(play: Play) -> None:
    """Some sustained effects last only while their subject stays within the range paid for."""
    tethered = [e for e in play.draft.all(Effect) if e.parent and "tether" in e.data]
    for effect in sorted(tethered, key=lambda effect: effect.id):
        hold = play.draft.get(Effect, str(effect.parent))
        here, there = (play.draft.get(Token, (e and e.token) or "") for e in (hold, effect))
        if not (here and there):
            continue
        if kind_of(play, effect).aloft and (height := float(effect.data["height"])) <= HOVER:
            there = structs.replace(there, elevation=there.elevation - height)
        if here.scene != there.scene or band_between(here, there) > int(effect.data["tether"]):
            play.attend(effect.token)
            effects.end(play, [effect], "lost")
