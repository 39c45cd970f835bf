import pytest

from kyberlink_rules.core.errors import NotAllowed
from kyberlink_rules.core.time.timeline import DAY
from tests.rules.d6.table import Table

POWER = "accelerate_anothers_healing"


def test_the_patient_makes_the_healing_rolls():
    table = Table()
    table.hurt("friend", "wounded")
    told = table.cast(POWER, "friend", relationship="friends", pace="rounds", rolls=[10, 5])
    assert (told.against("jedi"), told.pools("jedi")) == ([10, 5], ["4D", "4D"])
    table.wait(DAY, friend=[5])
    assert table.has("friend") == set()


def test_it_needs_a_touch():
    table = Table()
    table.hurt("guard", "wounded")
    with pytest.raises(NotAllowed, match="touching"):
        table.needs(POWER, "guard")
