"""Blocks for what a use costs, besides Force points."""

from dataclasses import dataclass

from ..core.prospects import Toll
from .feat import Feat
from .fights import tolls
from .fights.outlook import Outlook
from .use import (
    Block,
    Dues,
    Result,
)


@dataclass(frozen=True)
class Owed(Block):
    """What every use costs, besides Force points."""

    price: Dues

    def dues(self, feat: Feat) -> Dues:
        return self.price


@dataclass(frozen=True)
class OnceASession(Block):
    topic: str
    name: str
    even_if_it_fails: bool = True

    def require(self, feat: Feat) -> None:
        if feat.play.recall(self.topic, feat.actor.id):
            feat.play.forbid(f"{feat.actor.name} has already used {self.name} this session.")

    def improve(self, feat: Feat, result: Result, worked: bool) -> None:
        if worked or self.even_if_it_fails:
            feat.play.remember(self.topic, feat.actor.id, value=True, until="new_session")

    def bears(self) -> bool:
        return False

    def expect(self, feat: Feat, outlook: Outlook) -> None:
        weight = tolls.THE_ONE_REACTION if feat.mode.reacts else tolls.ONCE_A_SESSION
        outlook.tolls.append(Toll("its one use this session", weight))
