"""What the GM has hidden works on, and neither its doings nor a player's odds tell of it."""

import pytest

from kyberlink_rules.core import effects
from tests.rules.brewing import brewed
from tests.rules.ffg import table as ffg
from tests.rules.table import Table, jedi


def hide(table, who, status):
    table.do("hide_effect", effect=effects.with_status(table.play, who, status)[0].id)


@pytest.mark.parametrize(("roll", "hp"), [(5, 10), (16, 9)])
def test_a_hidden_vow_is_rolled_for_in_private(roll, hp):
    table = Table(jedi=jedi(resources={"dark_side_penalty": 2}))
    table.use("jedi", "renounce_dark_side")
    hide(table, "jedi", "renouncing")
    heard = table.end_day(jedi=[roll]).to_players
    assert (heard.rolls(), heard.notes, table.hp("jedi")) == ([], ["The day ends."], hp)
    assert "renounc" not in str(heard.events)


def test_a_hidden_grip_takes_its_strain_without_a_word():
    table = ffg.Table(jedi=ffg.jedi(bind={}), agent=None, adept=ffg.adept(bind={"strain": 1}))
    table.roll("adept", "bind", "jedi", shows={"dark": 2}, strain=True)
    hide(table, "jedi", "gripped")
    before = table.strain("jedi")
    told = table.roll("jedi", "bind", "adept", shows={"light": 2})
    assert table.strain("jedi") == before + 3  # the adept's Willpower
    assert "acting while bound" not in str(told.to_players.events)


REVERIE = """
[[power]]
name = "Reverie"
aim = "self"
blocks = [{ block = "maintain", status = "drowsy", needs_concentration = true }]
"""


def test_a_hidden_power_is_broken_off_without_being_named():
    table = brewed(Table(jedi=jedi(skills={"Reverie": 14}), seed=1), REVERIE)
    table.use("jedi", "reverie", dice={"jedi": [9]})
    hide(table, "jedi", "drowsy")
    told = table.use("jedi", "attack", "guard", weapon="blaster")
    assert "jedi breaks off Reverie to attack." in told.notes
    assert "Reverie" not in str(told.to_players.events)
