"""The two audiences of the map. Each browser then leaves out the tokens that it cannot see."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cache, cached_property

from kyberlink_rules.core.play import Play
from kyberlink_rules.core.records import Effect, Token


@dataclass(frozen=True)
class Viewer:
    play: Play
    gm: bool
    announced: Callable[[int], Collection[str]]  # by seq, whose actions the players heard of

    @cached_property
    def sees(self) -> Callable[[Token], bool]:
        return cache(lambda token: self.gm or self.play.in_players_view(token))

    def tokens(self, who: str, scene: str | None = None) -> list[Token]:
        owned = self.play.draft.owned(Token, who)
        return [token for token in owned if scene in (None, token.scene) and self.sees(token)]

    def knows(self, effect: Effect) -> bool:
        return self.gm or not effect.hidden

    def knows_numbers(self, who: str) -> bool:
        return self.gm or not self.play.has_secret_numbers(who)

    def knows_cause(self, effect: Effect) -> bool:
        """A hold is plain to see. For the rest, the players know what a card has told them."""
        parent = self.play.draft.get(Effect, effect.parent or "")
        if self.gm or parent:
            return not parent or self.knows(parent)
        return effect.source in self.announced(int(effect.id.partition(".")[0]))
