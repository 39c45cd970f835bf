import os
from collections import Counter

import pytest

from kyberlink_server.fair_dice import FairDice


@pytest.mark.parametrize("faces", [1, 6, 8, 12, 100, 256])
def test_every_face_comes_of_as_many_bytes_as_any_other(monkeypatch, faces):
    monkeypatch.setattr(os, "urandom", lambda count: bytes(range(256)))
    dice, each = FairDice(), 3 * (256 // faces)

    thrown = Counter(dice.randint(1, faces) for _ in range(each * faces))

    assert thrown == dict.fromkeys(range(1, faces + 1), each)


def test_a_die_with_more_faces_than_a_byte_can_show_them_all():
    assert max(FairDice().randint(1, 10**9) for _ in range(20)) > 256
