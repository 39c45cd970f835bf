"""A `use` command with its names looked up and its options checked."""

from collections.abc import Mapping

from msgspec import Struct

from . import roster
from .commands import OffMap, Use
from .errors import Invalid, NotAllowed, Refusal
from .game import Plan, Power
from .places import space
from .play import Figure, Play
from .records import Value


class Attempt(Struct, frozen=True):
    play: Play
    command: Use
    power: Power
    actor: Figure
    targets: tuple[Figure, ...]
    options: Mapping[str, Value]
    by_player: bool  # then a preview must use only what the players know

    def figure(self, id: str, field: str) -> Figure:
        """Someone whom an option names."""
        return _look_up(self.play, id, field, self.actor, self.by_player)

    def number(self, option: str) -> float:
        return float(self.options[option])

    def knows(self, who: str) -> bool:
        """Whether the viewer of a preview may know this character's numbers."""
        return who == self.actor.id or not (self.by_player and self.play.has_secret_numbers(who))

    def whole(self, option: str) -> int:
        return int(self.options[option])

    def text(self, option: str) -> str:
        return str(self.options.get(option, "")).strip()

    def distance(self, target: Figure) -> float | None:
        """Metres to the target, or None when they share no map."""
        if self.command.distance is not None and target in self.targets:
            return self.command.distance
        here, there = self.actor.token, target.token
        if here and there and here.scene == there.scene:
            return space.distance(here, there)
        return target.character.off_map

    def touches(self, target: Figure, reach: float = space.TOUCH) -> bool:
        here, there = self.actor.token, target.token
        if self.command.distance is None and here and there:
            near = here.scene == there.scene and space.gap(here, there) <= reach
            return near and not self.play.is_barred(here, there)
        distance = self.distance(target)
        return distance is not None and distance <= reach

    def sees(self, target: Figure) -> bool:
        if self.command.sight is not None:
            return self.command.sight
        here, there = self.actor.token, target.token
        on_map = here and there and self.play.sees(here, there)
        return bool(on_map) or target.character.off_map is not None

    def require_sight(self, target: Figure) -> None:
        if not self.sees(target):
            self.play.forbid(f"{self.actor.name} cannot see {target.name}.")


def _look_up(play: Play, id: str, field: str, actor: Figure, by_player: bool) -> Figure:
    return play.known_figure(id, field, actor) if by_player else play.figure(id, field, actor.token)


def _as_it_stood(play: Play, figure: Figure) -> Figure:
    """Dragging a token away while a question is open does not take back a hit."""
    stood = figure.token and play.stood.get(figure.token.id)
    return Figure(figure.character, stood) if stood else figure


def attempt_of(play: Play, command: Use, *, by_player: bool = False) -> Attempt:
    if by_player and command.word is not None:
        raise NotAllowed("word: only the GM can modify a roll, type in dice or overrule the rules.")
    actor = _as_it_stood(play, play.figure(command.actor, "actor"))
    play.for_players = by_player
    play.attend(actor.token.id if actor.token else None)
    power = play.game.power(command.power)
    targets = tuple(
        roster.summon(play, target, f"targets[{index}]", actor)
        if isinstance(target, OffMap)
        else _as_it_stood(play, _look_up(play, target, "targets", actor, by_player))
        for index, target in enumerate(command.targets)
    )
    if len({target.id for target in targets}) < len(targets):
        raise Invalid("targets: the same character is named twice.")
    options = play.options_of(power, actor.character, command.options)
    for field in power.fields(actor.character, command.options) if by_player else ():
        if field.offered_to == "gm" and field.id in command.options:
            raise NotAllowed(f"options.{field.id}: only the GM can set that.")
    return Attempt(play, command, power, actor, targets, options, by_player)


def legal_plan(play: Play, command: Use) -> Plan | None:
    """None where the rules would refuse it."""
    try:
        attempt = attempt_of(play, command)
        return attempt.power.plan(attempt)
    except Refusal:
        return None
