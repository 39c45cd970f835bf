"""A short run of the harness that drops connections and closes the GM's tab."""

from scripts.faults import drops


async def test_the_map_converges_with_one_card_and_one_cost_for_each_action():
    counts = await drops.run(seed=1, size=16)
    assert sum(counts[when] for when in drops.WHENS) == 16
    assert counts["closed"] >= 1
    assert counts["actions"] >= 1
