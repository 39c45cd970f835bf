"""Ten game years pass in as many steps as things happen, whatever is running."""

from collections import Counter
from contextlib import suppress
from copy import deepcopy
from random import Random

import pytest

from kyberlink_rules.core import commands, state
from kyberlink_rules.core.errors import NotAllowed, Refusal
from kyberlink_rules.core.records import Effect
from kyberlink_rules.core.time import agenda
from kyberlink_rules.core.time.timeline import YEAR
from kyberlink_server.replies import look
from tests.rules.monkey import MONKEYS
from tests.rules.table import Table, guard

DECADE = 10 * YEAR
SURE = {"outcome": "success", "margin": 5}
FIGHT = {"do": "turn", "combat": "c", "round": 1, "index": 0, "actor": "jedi"}


def use(power, target, **options):
    fields = {"power": power, "targets": [target], "options": options, "word": SURE}
    return {"do": "use", "actor": "jedi", **fields}


# What pulses, but a random use would seldom begin.
RARE = {
    "gurps": [
        [use("force_strike", "friend", mode="after_hit", location="face")],
        [use("force_strike", "friend", mode="after_hit", location="arm")],
        [FIGHT, use("healing", "friend", hp=3) | {"ask": True, "word": None}],
    ],
    "ffg": [
        [
            use("protect_unleash", "guard", control="unleash", burn=True)
            | {"dice": {"jedi": [{"success": 1, "advantage": 5, "light": 6}]}, "word": None}
        ]
    ],
    "d6": [[FIGHT, use("affect_mind", "guard", pace="rounds") | {"ask": True, "word": None}]],
}


@pytest.fixture
def work(monkeypatch):
    """How often a record is looked at. A scan counts all that it passes."""
    done = Counter()
    get, scan = state.Draft.get, state.Draft.all
    monkeypatch.setattr(state.Draft, "get", lambda *args: done.update(looks=1) or get(*args))

    def counted(draft, kind):
        done.update(looks=len(draft.written) + len(draft.state.records.get(kind, ())))
        return scan(draft, kind)

    monkeypatch.setattr(state.Draft, "all", counted)
    return done


def tables_with_effects(monkey):
    for n, mode in enumerate(monkey.uses):
        table, rng = monkey.new_table(n, mode[0]), Random(n)
        for word in (SURE, None):
            with suppress(Refusal):
                table.send(
                    commands.parse(monkey.likely_use(rng, table, mode, tries=30) | {"word": word})
                )
        yield table
    for status in monkey.game.statuses:
        table = monkey.new_table(0)
        for who, seconds in (("guard", None), ("friend", 90), ("droid", None), ("crate", None)):
            with suppress(Refusal):
                table.do("impose", target=who, status=status, seconds=seconds)
        yield table
    for steps in RARE.get(monkey.game.id, ()):
        table = monkey.new_table(0)
        for step in steps:
            table.do(**step)
        yield table


def standing(table, game):
    kept = ("resources", "statuses", "sustaining", "elevation")
    return [[one[key] for key in kept] for one in look(table.state, game)["characters"].values()]


@pytest.mark.parametrize("game", MONKEYS)
def test_a_decade_at_once_ends_as_one_in_stages_does_for_little_work(game, work):
    monkey, begun = MONKEYS[game], set()
    for table in tables_with_effects(monkey):
        begun |= {
            effect.condition for effect in table.state.all(Effect) if effect.pulse or effect.ends
        }
        staged = deepcopy(table, {id(table.games): table.games})
        work.clear()
        events = table.wait(DECADE).events
        assert work["looks"] < 2000 + 200 * len(events)
        for seconds in (1, 59, 3540, DECADE - 3600):
            staged.wait(seconds)
        assert table.now == DECADE
        assert standing(table, monkey.game) == standing(staged, monkey.game)
        for effect in table.state.all(Effect):
            assert all(due.at > DECADE for due in (effect.ends, effect.pulse) if due), effect
    assert {id for id, kind in monkey.game.conditions.items() if kind.on_pulse} <= begun


def suffocating(number):
    table = Table(seed=1, jedi=None, guard=None, **{f"g{n}": guard() for n in range(number)})
    for n in range(number):
        table.do("impose", target=f"g{n}", status="suffocating")
    return table


def test_the_work_for_a_crowd_is_far_from_the_square_of_its_size(work):
    each = []
    for number in (3, 30):
        table = suffocating(number)
        work.clear()
        table.wait(DECADE)
        each.append(work["looks"] / number)
        assert all("dead" in table.statuses(f"g{n}") for n in range(number))
    assert each[1] < 4 * each[0]  # the square would make it 10. Only a fall looks at everyone


def test_a_wait_in_which_too_much_would_happen_is_refused_whole(monkeypatch):
    # Each of the two loses 1 FP a second.
    monkeypatch.setattr(agenda, "MOST_FIRINGS", 2 * 9)
    table = suffocating(2)
    before = table.records()
    for command in ({"do": "wait", "seconds": 10}, {"do": "rest", "seconds": 600}):
        with pytest.raises(NotAllowed, match="Too much would happen"):
            table.do(**command)
    assert table.records() == before
    table.wait(9)
    assert (table.fp("g0"), table.hp("g0")) == (1, 12)
