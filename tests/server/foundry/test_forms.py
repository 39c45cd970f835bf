import pytest

from kyberlink_rules.core.errors import Invalid
from kyberlink_rules.core.fields import Flag, Number, Text
from kyberlink_server.foundry import forms

SWAY = Number("sway", "Sway", low=-5, high=5, whole=True)


@pytest.mark.parametrize(("typed", "value"), [("-3", -3), ("−3", -3), ("+2", 2), ("4.0", 4)])
def test_a_signed_whole_number(typed, value):
    assert forms.values([SWAY], {"sway": typed}, "") == {"sway": value}


@pytest.mark.parametrize("typed", ["1.5", "-6", "--1", "two"])
def test_a_number_that_does_not_fit_names_its_range(typed):
    with pytest.raises(Invalid, match="Sway: type a whole number from −5 to 5"):
        forms.values([SWAY], {"sway": typed}, "")


def test_words_that_look_like_other_values_stay_words():
    fields = [Text("a", "A"), Text("b", "B")]
    assert forms.values(fields, {"a": "True", "b": " 12 "}, "") == {"a": "True", "b": "12"}


@pytest.mark.parametrize(("gm", "ids"), [(True, ["all", "gm"]), (False, ["all"])])
def test_who_is_offered_a_field(gm, ids):
    fields = [Flag(to, to, offered_to=to) for to in ("all", "gm", "nobody")]
    assert [field.id for field in forms.offered(fields, gm=gm)] == ids
