"""The two audiences of the map. Each browser then leaves out the tokens that it cannot see."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property

from kyberlink_rules.core.play import Play
from kyberlink_rules.core.records import Effect, Token

from ..stage import Stage

SECRET = -2  # the disposition with which Foundry keeps a token's icons from the players


def veiled(stage: Stage) -> frozenset[str]:
    tokens = stage.mirror.tokens.items()
    return frozenset(uuid for uuid, token in tokens if token.disposition == SECRET)


@dataclass(frozen=True)
class Viewer:
    play: Play
    gm: bool
    veiled: frozenset[str]  # tokens

    @cached_property
    def sees(self) -> Callable[[Token], bool]:
        return cache(lambda token: self.gm or self._is_plain(token))

    def _is_plain(self, token: Token) -> bool:
        kept_back = token.id in self.veiled and self.play.character(token.character).npc
        return not kept_back and self.play.in_players_view(token)

    def tokens(self, who: str, scene: str | None = None) -> list[Token]:
        owned = self.play.draft.owned(Token, who)
        return [token for token in owned if scene in (None, token.scene) and self.sees(token)]

    def knows(self, effect: Effect) -> bool:
        return self.gm or not effect.hidden

    def knows_numbers(self, who: str) -> bool:
        return self.gm or not self.play.has_secret_numbers(who)

    def was_told_of(self, effect: Effect) -> bool:
        """Whether a card has said who caused it."""
        return self.gm or bool(effect.cause and effect.cause.announced)

    def knows_hold(self, effect: Effect) -> bool:
        """A hold that is no secret is plain to see, though its user was hidden when it began."""
        parent = self.play.draft.get(Effect, effect.parent or "")
        return self.knows(parent) if parent else self.was_told_of(effect)
