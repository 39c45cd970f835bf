"""Rolling the Force dice first, and choosing the effect from what they can buy."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from ..core.attempt import Attempt
from ..core.errors import Invalid, NotAllowed
from ..core.game import Plan, Preview
from ..core.play import Figure
from ..core.prospects import Options
from ..core.records import Option, Query
from . import destiny, terms
from .dice import Symbols, counted
from .feat import Feat
from .pips import Pips
from .use import Form, Mode, Result

SPEND = "spend"
NOTHING = "nothing"
MOST_CHOICES = 12
MOST_TARGETS = 10

Declare = Callable[[Mode, Sequence[Figure], Options], Feat]


class Purchase(NamedTuple):
    feat: Feat
    spent: Pips

    @property
    def opposite(self) -> int:
        return self.feat.stake.opposite(self.spent)


class Choosing(Plan):
    """Only what needs no skill dice can wait until after the roll."""

    def __init__(self, attempt: Attempt, modes: Sequence[Mode], declare: Declare) -> None:
        self.attempt, self.declare, self.feats = attempt, declare, list[Feat]()
        if attempt.command.word and attempt.command.word.outcome:
            raise Invalid("word.outcome: choose the use first, since no dice will be rolled.")
        refusals: list[NotAllowed] = []
        for mode in sorted(modes, key=self._unlikeliness):
            targets = attempt.targets[:MOST_TARGETS] if mode.aim.takes_targets else ()
            for number in range(len(targets), 0, -1) or [0]:
                try:
                    feat = declare(mode, targets[:number], {})
                except NotAllowed as refusal:
                    refusals.append(refusal)
                else:
                    self.feats += [feat] * (feat.task is None)
        if not self.feats:
            raise next(iter(refusals), NotAllowed("That takes a skill check: declare it first."))
        self.cheapest = min(self.feats, key=lambda feat: feat.points)

    def _unlikeliness(self, mode: Mode) -> int:
        """Harming a friend or helping a foe is unlikely, and ignoring the targets more so."""
        user, targets = self.attempt.actor.character, self.attempt.targets
        if not (targets and mode.aim.takes_targets):
            return 2 * bool(targets)
        return mode.hostile == user.is_ally_of(targets[0].character)

    def preview(self) -> Preview:
        least = self.cheapest.preview()
        declined = self.attempt.play.answers.get(SPEND) == NOTHING
        return Preview(
            self.attempt.power.name,
            least.checks,
            Fraction(0) if declined else max(f.chance(f.purse.willing) for f in self.feats),
            notes=["After the roll, you choose among what the pips can buy."],
            price=f"Needs at least {counted(self.cheapest.points, 'Force point')}",
            other_chances=least.other_chances,
        )

    def carry_out(self) -> bool:
        play, first = self.attempt.play, self.cheapest
        assert first.pool is not None
        with play.covertly(first.secret):
            aimed = tuple(target.id for target in self.attempt.targets)
            play.announce(first.actor.id, self.attempt.power.name, aimed)
            for _ in range(first.dues.flips):
                destiny.flip(play, first.actor.character)
            rolled = terms.roll(play, first.pool, judged=False)
            purchases = dict(self._purchases(rolled))
            chosen = purchases.get(self._ask(rolled, purchases)) if purchases else None
            if chosen is None:
                return first.conclude(rolled, None, declined=bool(purchases))
            for block in chosen.feat.blocks:
                block.attempted(chosen.feat)
            return chosen.feat.conclude(rolled, chosen.spent)

    def _purchases(self, rolled: Symbols) -> Iterator[tuple[str, Purchase]]:
        for plain in self.feats:
            name = f"{plain.mode.id} {len(plain.attempt.targets)}"
            if not (basic := self._buy(plain, rolled)):
                continue
            yield name, basic
            form = Form(plain.actor.character, plain.power, {})
            for option, values in (v for block in plain.mode.blocks for v in block.variants(form)):
                # For each number of opposite pips, only the most that it buys is worth listing.
                most: dict[int, tuple[str, Purchase]] = {}
                for value in values:
                    try:
                        feat = self.declare(plain.mode, plain.attempt.targets, {option: value})
                    except NotAllowed:
                        break
                    if not (more := self._buy(feat, rolled)):
                        break
                    most[more.opposite] = f"{name} {option} {value}".lower(), more
                yield from most.values()

    def _buy(self, feat: Feat, rolled: Symbols) -> Purchase | None:
        spent = feat.stake.spend((rolled.light, rolled.dark), 0)
        if spent is None or feat.task or (feat.named and not feat.subjects):
            return None
        return Purchase(feat, spent) if feat.stake.opposite(spent) <= feat.purse.limit else None

    def _ask(self, rolled: Symbols, purchases: Mapping[str, Purchase]) -> str:
        purse, modes = self.cheapest.purse, [feat.mode for feat in self.feats]

        def rank(id: str) -> tuple[int, int, int]:
            feat = purchases[id].feat
            return purchases[id].opposite, modes.index(feat.mode), -feat.points

        ranked = sorted(purchases, key=rank)
        free = [id for id in ranked if not purchases[id].opposite][: MOST_CHOICES // 2]
        shown = [*free, *(id for id in ranked if purchases[id].opposite)][:MOST_CHOICES]
        options = [self._option(id, purchases[id], best=id == shown[0]) for id in shown]
        query = Query(
            SPEND,
            purse.character.id,
            f"What does {purse.character.name} spend the Force points on?",
            (*options, Option(NOTHING, "Nothing")),
            shown[0] if purchases[shown[0]].opposite <= purse.willing else NOTHING,
            tuple(purse.showing(rolled)),
        )
        return str(purse.play.ask(query))

    def _option(self, id: str, purchase: Purchase, *, best: bool) -> Option:
        feat, number = purchase.feat, purchase.opposite
        buys = feat.bought_with(Result(spent=purchase.spent))
        label = f"Use {feat.purse.named(number)}: {buys}" if number else buys
        return Option(id, label[:1].upper() + label[1:], cost=feat.purse.price(number), best=best)
