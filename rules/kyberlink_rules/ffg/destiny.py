"""The Destiny pool. Player characters spend its light points, and everyone else its dark ones."""

from ..core.play import Play
from ..core.records import Character
from .sheet import sheet_of, type_of

COMMONS = {"destiny.light": "light Destiny Points", "destiny.dark": "dark Destiny Points"}


def sides(character: Character) -> tuple[str, str]:
    """What the character flips a point from, and to."""
    # A hero whose player is away is an NPC too, so that alone does not make them the GM's.
    villain = character.npc and sheet_of(character).dark_side
    return ("light", "dark") if type_of(character) == "pc" and not villain else ("dark", "light")


def left_to(play: Play, character: Character) -> int:
    return play.commons[f"destiny.{sides(character)[0]}"]


def flip(play: Play, character: Character) -> None:
    before, after = sides(character)
    if not left_to(play, character):  # the GM has let it pass
        return
    play.count_common(f"destiny.{before}", -1)
    play.count_common(f"destiny.{after}", 1)
    text = "{0} flips a Destiny Point from {before} to {after}."
    play.note(text, character.id, before=before, after=after)
