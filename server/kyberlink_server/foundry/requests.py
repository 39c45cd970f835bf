"""What a window or a card asks of the server."""

import re
from typing import Annotated, Any

from msgspec import Meta, Struct

from kyberlink_rules.core.commands import MAX_TARGETS
from kyberlink_rules.core.errors import NotAllowed, Refusal
from kyberlink_rules.core.reading import Name
from kyberlink_rules.core.records import Token

from ..narration import capitalised
from .stage import Stage


class Unavailable(Refusal):
    """The map has not arrived yet. The module asks again."""

    code = "unavailable"


class Request(Struct, frozen=True):
    do: Name
    id: str = ""  # the same on every retry
    player: Name | None = None  # the sender as Foundry named them; None for a GM
    scene: Name = ""  # the one that the sender is looking at
    token: Name = ""
    targets: Annotated[tuple[Name, ...], Meta(max_length=MAX_TARGETS)] = ()
    form: dict[str, str | bool] = {}
    args: dict[str, Any] = {}

    @property
    def gm(self) -> bool:
        return self.player is None

    @property
    def once(self) -> str:
        """The id under which the journal keeps its reply. Each sender has their own."""
        return f"{self.player or 'gm'} {self.id[:100]}"

    def text(self, field: str) -> str:
        return str(self.form.get(field, "")).strip()

    def require_gm(self) -> None:
        if not self.gm:
            raise NotAllowed("Only the GM can do that.")

    def require_owner(self, stage: Stage, who: str) -> None:
        if self.player is not None and not stage.owns(self.player, who):
            raise NotAllowed("That character is not yours.")

    def own_actor(self, stage: Stage) -> str:
        """Whether its sheet can be read or not."""
        fact = stage.mirror.tokens.get(self.token)
        self.require_owner(stage, fact.actor if fact else "")
        if fact is None or fact.actor not in stage.mirror.actors:
            raise NotAllowed("That token has been deleted.")
        return fact.actor

    def own_token(self, stage: Stage) -> Token:
        if problem := stage.mirror.unreadable.get(self.own_actor(stage)):
            raise NotAllowed(problem)
        token = stage.state.get(Token, self.token)
        if token is None:
            raise NotAllowed("That token has been deleted.")
        return token


def in_plain_words(refusal: Refusal | str) -> str:
    """Without the field's name or a seq, which are meant for programs."""
    return capitalised(re.sub(r"^[a-z_]+(\[\d+\])?(\.\w+)*: | \(seq \d+\)", "", str(refusal)))
