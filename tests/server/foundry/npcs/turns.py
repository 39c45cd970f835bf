"""What the tests of NPCs' turns share."""

FULL = 400  # hit points, so that nobody falls unless a test wants it
LONG = 6  # seconds, in which any one turn here would be over


async def shot_at_the_hero(fight):
    await fight.wait(LONG, lambda: fight.asked)
    assert fight.asked == ["Hero"]


def break_down(*args):
    raise ZeroDivisionError
