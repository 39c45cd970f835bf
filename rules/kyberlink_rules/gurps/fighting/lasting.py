"""What any block that begins a condition is good for, read from the condition itself."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from ...core.prospects import FOR_GOOD, Idea
from ...core.records import Character, Value
from ..conditions import GurpsCondition
from ..sheet import GurpsSheet
from ..skill import Block, Win
from .feats import Occasion
from .mettle import Change, form_of, onset
from .odds import Wins
from .outlook import Outlook, supposed
from .prowess import Form, against_a_soldier, prowess_by
from .suffering import ROUNDS_AHEAD

if TYPE_CHECKING:
    from ..feat import Feat

USUAL_FIGHT = 5  # rounds

_ANYONE = Character("", "", GurpsSheet(skills={"beam_weapons": 12, "force_sword": 11}))


def usual_change(kind: GurpsCondition) -> Change:
    effect = supposed(kind, _ANYONE.id, "another", {})
    if kind.enthralls:
        return Change(-2)
    by = onset(Form(_ANYONE, prowess_by(())(_ANYONE), [], halvings=1), effect, kind)
    sapped = kind.saps(effect) * ROUNDS_AHEAD / 10 if kind.saps else 0
    return Change(by.menace, by.toughness - sapped)


class Lasting(Block):
    condition: GurpsCondition

    def remember(self, feat: "Feat", win: Win) -> Mapping[str, Value]:
        """What the effect must know later."""
        return {}

    def rounds(self, margin: float) -> float:
        return FOR_GOOD

    @cached_property
    def _usual(self) -> float:
        return sum(usual_change(self.condition))

    def bears_on_a_fight(self) -> bool:
        return bool(self._usual) or type(self).ideas is not Lasting.ideas

    def ideas(self, occasion: Occasion) -> Iterable[Idea]:
        if occasion.mode.aim.on_self:
            return [Idea({}, "nobody")] if self._usual > 0 else []
        return [Idea({}, "foe" if self._usual < 0 else "friend")] if self._usual else []

    def shape(self, occasion: Occasion, idea: Idea) -> Iterable[Idea]:
        play, status = occasion.play, self.condition.status
        if idea.aim == "nobody" and occasion.mode.aim.on_self:
            wanted = occasion.company.foes and not (
                status and play.has(occasion.user.id, status.id)
            )
            needless = self.condition.numbs and not form_of(play, occasion.user.character).halvings
            return [idea] if wanted and not needless else []
        return [idea]

    def menace(self, user: Character, level: int) -> float:
        if self._usual >= 0:
            return 0
        wins = against_a_soldier(level)
        return wins.chance * min(1, -self._usual) * min(1, self.rounds(wins.mean) / USUAL_FIGHT)

    def expect(self, feat: "Feat", outlook: Outlook) -> None:
        for subject in feat.subjects if self._matters(feat) else ():
            wins = outlook.wins[subject.id]
            win = Win(subject, round(wins.mean), round(wins.mean), wins.skill)
            chance, rounds = outlook.before * self.takes(wins), self.rounds(wins.mean)
            outlook.begin(self.condition, subject, chance, rounds, self.remember(feat, win))

    def _matters(self, feat: "Feat") -> bool:
        """An area may hold a crowd, so what does nothing to anyone is not tried on each."""
        return bool(self._usual) or not feat.mode.aim.area

    def takes(self, wins: Wins) -> float:
        return wins.chance
