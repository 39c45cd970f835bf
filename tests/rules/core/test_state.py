from random import Random

import pytest

from kyberlink_rules.core.records import Effect
from kyberlink_rules.core.state import Draft, State

IDS, SUBJECTS = "abcd", "xyz"


def by_a_scan(effects, owner):
    theirs = (one for one in effects if owner in (one.subject, one.parent, one.tied_to))
    return sorted(theirs, key=lambda one: one.id)


@pytest.mark.parametrize("seed", range(10))
def test_the_index_of_owners_agrees_with_a_scan_through_writes_drops_and_reverts(seed):
    rng, state = Random(seed), State()
    for _ in range(10):
        draft, copies = Draft(state), [{}]
        for step in range(12):
            parent = rng.choice([None, *IDS])
            effect = Effect(rng.choice(IDS), str(step), rng.choice(SUBJECTS), parent=parent)
            match rng.choice(["put", "put", "drop", "revert"]):
                case "put":
                    draft.put(effect)
                case "drop":
                    draft.drop(effect)
                case "revert":
                    draft.revert(dict(rng.choice(copies)))
            copies.append(dict(draft.written))
            for owner in IDS + SUBJECTS:
                assert draft.owned(Effect, owner) == by_a_scan(draft.all(Effect), owner)
        state.apply(draft.changes())
        for owner in IDS + SUBJECTS:
            assert Draft(state).owned(Effect, owner) == by_a_scan(state.all(Effect), owner)
