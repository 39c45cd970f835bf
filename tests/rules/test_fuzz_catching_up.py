"""Whatever is running when Kyberlink goes away, the time can be skipped or applied."""

from random import Random

from kyberlink_rules import GAMES
from kyberlink_rules.core import engine
from kyberlink_rules.core.commands import EndCombat, Turn, Wait
from kyberlink_rules.core.events import Began, Changed, Rolled
from kyberlink_rules.core.records import Effect, Token
from kyberlink_rules.core.state import State
from kyberlink_rules.core.time import catching_up
from kyberlink_rules.core.time.catching_up import CatchUp
from kyberlink_rules.core.trials import trial
from tests.rules.test_fuzz import assert_whole, seeds


def time_away(rng, play):
    combat = play.clock.combat or "brawl"
    first = play.clock.reached.get(combat, (0, 0))[0] + 1
    tokens = [token.id for token in play.draft.all(Token)]
    rounds = range(first, first + rng.randint(0, 4))
    turns = [Turn(combat, round, n, id) for round in rounds for n, id in enumerate(tokens)]
    return (*turns, EndCombat(combat), Wait(rng.choice([1, 70, 4 * 3600])))


def after(state, outcome):
    twin = State()
    twin.apply({(kind, one.id): one for kind in state.records for one in state.all(kind)})
    twin.apply(outcome.changes)
    return twin


@seeds(one_in=3)
def test_skipping_rolls_nothing_and_hurts_nobody_and_the_table_stays_whole(monkey, seed):
    table, rng = monkey.new_table(seed), Random(seed)
    for step, _ in enumerate(monkey.play_out(seed, table, 40)):
        if step % 4:
            continue
        state, play = table.state, trial(table.state, monkey.game)
        skip = CatchUp(time_away(rng, play))
        skipped = engine.resolve(state, skip, Random(seed), GAMES)
        assert not [e for e in skipped.events if isinstance(e, Rolled | Changed | Began)]
        assert_whole(left := after(state, skipped))
        now = trial(left, monkey.game).clock.now
        assert all(due.at > now for e in left.all(Effect) for due in (e.ends, e.pulse) if due)

        applied = engine.resolve(state, CatchUp(skip.steps, skipped=frozenset()), rng, GAMES)
        assert_whole(after(state, applied))
        if not catching_up.missed(state, monkey.game, skip):
            assert applied.events == skipped.events
