import pytest

from kyberlink_rules.core.errors import NotAllowed
from tests.rules.table import Table, crate, friend, guard, jedi

SKILLS = {"insignificance": 14}  # 13 with its own upkeep


def faded(**cast):
    table = Table(**{"jedi": jedi(skills=SKILLS), "guard": guard(at=(1, 0))} | cast)
    table.use("jedi", "insignificance", dice={"jedi": [10]})
    return table


def scrutiny(table, *viewers, **dice):
    return table.use("jedi", "insignificance", *viewers, mode="scrutiny", dice=dice)


def notices(table, who="guard"):
    try:
        table.odds(who, "attack", "jedi", weapon="blaster")
    except NotAllowed as refusal:
        if "takes no notice" in str(refusal):
            return False
        raise
    return True


def test_it_takes_six_seconds_at_14_and_lasts_until_released_with_no_more_rolls():
    odds = Table(jedi=jedi(skills=SKILLS)).odds("jedi", "insignificance")
    assert "Takes 6 seconds of concentration." in odds.notes
    table = faded()
    table.wait(100_000)
    assert not notices(table)
    table.release("jedi", "insignificance")
    assert notices(table)


def test_no_force_skill_is_aimed_at_the_user_either():
    with pytest.raises(NotAllowed, match="takes no notice"):
        faded(guard=guard(skills={"confuse": 14})).use("guard", "confuse", "jedi")


@pytest.mark.parametrize("viewer", [friend(), guard(kind="droid")])
def test_friends_and_droids_are_not_fooled(viewer):
    table = faded(viewer=viewer)
    assert notices(table, "viewer")
    assert len(table.odds("viewer", "success_roll", "jedi", skill="vision").checks) == 1
    with pytest.raises(NotAllowed, match="Nobody is looking"):
        scrutiny(table, "viewer")


@pytest.mark.parametrize(
    ("user", "viewer", "noticed"), [(10, 8, False), (10, 7, True), (14, 16, True)]
)
def test_someone_with_a_reason_resists_with_per(user, viewer, noticed):
    table = faded()
    told = scrutiny(table, "guard", jedi=[user], guard=[viewer])
    assert (told.against("jedi"), told.against("guard"), notices(table)) == ([13], [10], noticed)
    assert told.to_players.rolls("guard") == []


def test_scrutiny_is_never_a_repeated_attempt():
    table = faded()
    for _ in range(2):
        assert scrutiny(table, "guard", jedi=[8], guard=[10]).against("jedi") == [13]
    assert table.fp("jedi") == 11


@pytest.mark.parametrize(
    ("looks", "darkness", "per"), [("handsome", 0, 14), ("ugly", 0, 12), ("average", 3, 7)]
)
def test_any_striking_looks_help_the_viewer_and_darkness_hinders(looks, darkness, per):
    user = jedi(skills=SKILLS, traits={"force_sensitive": 1, looks: 1})
    table = faded(jedi=user, settings={"darkness": darkness})
    assert table.odds("jedi", "insignificance", "guard", mode="scrutiny").checks[1].target == per
    for roll in ("vision", "per"):
        assert table.odds("guard", "success_roll", "jedi", skill=roll).checks[0].target == per


@pytest.mark.parametrize(("roll", "noticed"), [(6, True), (7, False)])
def test_a_viewer_who_looks_must_win_the_contest(roll, noticed):
    table = faded()
    table.use("guard", "success_roll", "jedi", skill="vision", dice={"guard": [roll], "jedi": [10]})
    assert notices(table) == noticed


def test_after_a_misdeed_every_witness_rolls_and_a_hidden_one_is_not_given_away():
    table = faded(
        walls=[(5, -9, 5, 9)], behind=guard(at=(6, 0)), spy=guard(hidden=True), asleep=guard()
    )
    table.do("impose", target="asleep", status="unconscious")
    told = scrutiny(table, jedi=[10], guard=[10], spy=[5])
    assert [roll.actor for roll in told.rolls()] == ["jedi", "guard", "spy"]
    assert (notices(table), notices(table, "spy")) == (False, True)
    assert "spy" not in str(told.to_players.events)


def test_a_watcher_loses_interest_once_the_user_is_out_of_sight():
    table = faded(walls=[(-2, -9, -2, 9)])
    scrutiny(table, "guard", jedi=[12], guard=[5])
    table.move("jedi", -1, 0)
    assert notices(table)
    table.move("jedi", -3, 0)
    table.move("jedi", 0, 0)
    assert not notices(table)


def test_an_attack_releases_its_victim_alone_whose_cries_are_heard():
    table = faded(second=guard())
    told = table.use("jedi", "attack", "guard", weapon="fist", dice={"jedi": [15]})
    assert (notices(table), notices(table, "second")) == (True, False)
    assert any("cries for help" in note for note in told.notes)
    table.release("jedi", "insignificance")
    assert table.statuses("guard") == {}


def test_a_grab_gets_attention_with_no_roll_and_is_taken_badly():
    table = faded(crate=crate())
    table.do("impose", target="guard", status="confused")
    told = table.use("jedi", "insignificance", "guard", mode="grab")
    assert (told.notes, notices(table)) == (["guard is likely to take that badly."], True)
    with pytest.raises(NotAllowed, match="not ignoring"):
        table.use("jedi", "insignificance", "crate", mode="grab")


@pytest.mark.parametrize("mode", ["scrutiny", "grab"])
def test_the_other_uses_need_it_to_be_running(mode):
    table = Table(jedi=jedi(skills=SKILLS), guard=guard(at=(1, 0)))
    with pytest.raises(NotAllowed, match="not maintaining"):
        table.use("jedi", "insignificance", "guard", mode=mode)


def test_an_npcs_use_shows_in_no_card_and_no_odds():
    table = Table(guard=guard(skills=SKILLS, traits={"ugly": 1}))
    told = [
        table.use("guard", "insignificance", dice={"guard": [10]}),
        table.use("guard", "insignificance", mode="scrutiny", dice={"guard": [8], "jedi": [12]}),
    ]
    assert [one.to_players.events for one in told] == [[], []]
    odds = table.odds("jedi", "success_roll", "guard", skill="vision", by_player=True)
    assert ([check.target for check in odds.checks], odds.partial) == ([12], False)
    dice = {"jedi": [6], "guard": [10]}
    heard = table.use("jedi", "success_roll", "guard", skill="vision", dice=dice).to_players
    assert (heard.against("jedi"), len(heard.events)) == ([12], 2)
