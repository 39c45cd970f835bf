"""The group plays on by hand, and Kyberlink comes back."""

import pytest

from kyberlink_rules.core.events import Rolled
from kyberlink_server.foundry.interruptions.window import ANSWER, VIEW
from kyberlink_server.journal import JournalFailed
from tests.server.battle import uuid
from tests.server.evening import Evening

HP = "system.HP.value"
ROUND = 3  # turns


@pytest.fixture
async def table(journal):
    table = Evening(journal)
    table.add("Maruk", "Adept Maruk", 0, 0)
    table.add("Sera", "Sera Voln", 2, 0, 1, player=True)
    skills = table.actors["Sera"]["system"]["skills"]
    del skills[next(key for key, one in skills.items() if one["name"] == "Combat Sense")]
    table.add("Guard", "Guard", 0, 1, hp=40)
    await table.settle()
    yield table
    table.bridge.close()
    assert not table.warnings


async def grip(table, **more):
    """Made by 5 against made by 3: 2 HP a second."""
    await table.use("Maruk", "force_grip", "Guard", dice={"Maruk": [10], "Guard": [7]}, **more)


@pytest.fixture
async def gripped(table):
    await table.begin()
    await grip(table)
    assert table.shows("Guard") == 38
    return table


async def knock_down(table):
    """A major wound, and a failed roll against her HT of 12."""
    await table.play("harm", target=uuid("Sera"), amount=6, dice={uuid("Sera"): [13]})


def rolls(table, since):
    stories = table.table.stories(since + 1, table.table.state.seq, 1000)
    return [event.label for story in stories for event in story.events if isinstance(event, Rolled)]


@pytest.mark.parametrize(("choice", "hp"), [("apply", 32), ("skip", 38)])
async def test_three_seconds_of_force_grip_are_applied_or_skipped(gripped, choice, hp):
    gripped.by_hand(3 * ROUND + 1)
    seq = gripped.table.state.seq
    assert "Guard 3 seconds of Force Grip −2 HP each time, 3 times" in await gripped.come_back()
    assert (gripped.shows("Guard"), gripped.table.state.seq) == (38, seq)
    await gripped.choose_to(choice)
    assert (gripped.shows("Guard"), gripped.count("Guard")) == (hp, hp)
    assert gripped.standing == (4, "Sera")
    await gripped.step()
    assert gripped.shows("Guard") == hp
    await gripped.step()  # the grip goes on, at its user's turn
    assert gripped.shows("Guard") == hp - 2


async def test_undoing_what_was_applied_leaves_it_skipped(gripped):
    gripped.by_hand(3 * ROUND)
    await gripped.come_back()
    await gripped.choose_to("apply")
    await gripped.play("undo", seq=gripped.table.state.seq)
    assert gripped.shows("Guard") == 38
    await gripped.step(ROUND)
    assert gripped.shows("Guard") == 36


async def test_the_question_outlasts_a_restart_and_grows_with_play(gripped):
    gripped.by_hand(ROUND)
    assert "1 second of Force Grip" in await gripped.come_back()
    await gripped.step(ROUND)
    assert "2 seconds of Force Grip" in await gripped.text("gm_screen")
    assert "2 seconds of Force Grip" in await gripped.come_back()
    await gripped.choose_to("apply")
    await gripped.press(ANSWER, choice="apply")  # another GM's
    assert not await gripped.come_back()
    assert gripped.shows("Guard") == 34


async def test_only_a_gm_sees_and_answers_it_and_the_force_waits(gripped):
    gripped.by_hand(ROUND)
    await gripped.come_back()
    for do in VIEW, "gm_screen", ANSWER:
        reply = await gripped.ask(do, player="player", choice="skip")
        assert reply["error"]["message"] == "Only the GM can do that."
    reply = await gripped.ask("powers", player="player", token="Sera")
    assert "waiting for the GM" in reply["error"]["message"]
    assert (
        "Look at the list again" in (await gripped.ask(ANSWER, choice="apply"))["error"]["message"]
    )
    assert not (await gripped.ask(ANSWER, choice="world"))["ok"]
    assert "Force Grip" in await gripped.text(VIEW)


async def test_nothing_is_asked_when_nothing_was_missed(gripped):
    gripped.by_hand(ROUND - 1)
    gripped.type_in("Guard", HP, 30)
    gripped.tokens["Sera"]["x"] = 500
    assert not await gripped.come_back()
    assert (gripped.shows("Guard"), gripped.count("Guard"), gripped.at("Sera")) == (30, 30, (5, 0))


async def test_a_grip_whose_icon_was_deleted_has_missed_nothing(gripped):
    gripped.by_hand(5 * ROUND)
    gripped.delete_icon("Guard", "gripped")
    assert not await gripped.come_back()
    assert (gripped.shows("Guard"), gripped.icons_on("Guard")) == (38, set())


async def test_a_timed_effect_simply_runs_out(table):
    await table.use("Sera", "confuse", "Guard", dice={"Sera": [10], "Guard": [8]})
    assert table.icons_on("Guard") == {"confused"}
    table.time = 3 * 3600
    assert not await table.come_back()
    assert (table.icons_on("Guard"), table.table.browse().clock.now) == (set(), 3 * 3600)


async def test_each_thing_has_its_own_tick(gripped):
    await knock_down(gripped)
    gripped.by_hand(2 * ROUND)
    assert "Sera Stunned Up to 2 rolls: HT to recover from stun" in await gripped.come_back()
    await gripped.choose_to("apply", untick=["Force Grip"])
    assert (gripped.shows("Guard"), gripped.icons_on("Sera")) == (38, {"disarmed"})  # 9 against 12


async def test_a_skipped_recovery_roll_leaves_the_stun_and_the_next_roll(table):
    await table.begin()
    await knock_down(table)
    table.by_hand(2 * ROUND)
    await table.come_back()
    seq = table.table.state.seq
    await table.choose_to("skip")
    await table.step()
    assert (table.icons_on("Sera"), rolls(table, seq)) == ({"stunned", "disarmed"}, [])
    await table.step()
    assert (table.icons_on("Sera"), len(rolls(table, seq))) == ({"disarmed"}, 1)


async def test_a_day_of_grip_is_counted_and_skipped_whole(table):
    await grip(table)
    table.time = 24 * 3600
    assert "−2 HP each time, 86,400 times" in await table.come_back()
    await table.choose_to("skip")
    table.time += 1
    await table.settle()
    assert table.shows("Guard") == 36


async def test_rounds_that_a_game_system_adds_to_the_time_count_once(gripped):
    gripped.by_hand(70 * ROUND)
    gripped.time = 70
    assert "70 times" in await gripped.come_back()


async def test_the_tab_remembers_the_turns_of_a_fight_that_has_ended(gripped):
    for _ in range(2 * ROUND):
        gripped.by_hand(1)
        gripped.remembered.append(gripped._turn())
    gripped.combat, gripped.round = "Combat.next", 0
    assert "2 seconds of Force Grip" in await gripped.come_back()


@pytest.mark.parametrize(("choice", "made"), [("apply", 1), ("skip", 0)])
async def test_an_injury_by_hand_stands_and_its_roll_is_asked_about(table, choice, made):
    await table.use("Sera", "levitation", dice={"Sera": [10]})
    table.type_in("Sera", HP, 7)
    seq = table.table.state.seq
    assert "Sera What follows from an edit of HP A roll: Will to keep" in await table.come_back()
    await table.choose_to(choice)
    assert (table.shows("Sera"), table.count("Sera")) == (7, 7)
    assert rolls(table, seq).count("Will to keep Levitation") == made


async def test_an_outcome_that_was_on_its_way_arrives_after_a_mere_reload(table):
    await grip(table, settle=False)
    assert not await table.come_back()
    assert table.shows("Guard") == 38


@pytest.mark.parametrize("numbered", [False, True])
@pytest.mark.parametrize(("choice", "hp"), [("apply", 32), ("skip", 35)])
async def test_one_that_never_arrived_is_asked_about_after_play(table, numbered, choice, hp):
    await table.send("adjust", actor=uuid("Guard"), resource="hp", by=-3)
    if numbered:
        await table.report()
    table.type_in("Guard", HP, 35)
    asked = await table.come_back()
    assert "never reached the sheet −3 HP It has been changed by hand since" in asked
    await table.choose_to(choice)
    assert (table.shows("Guard"), table.count("Guard")) == (hp, hp)


@pytest.mark.parametrize("numbered", [False, True])
async def test_a_token_stays_where_it_was_put_by_hand(table, numbered):
    await table.send("move", actor=uuid("Guard"), to=[9, 9])
    if numbered:
        await table.report()
    table.tokens["Guard"]["x"] = 400
    assert not await table.come_back()
    assert table.at("Guard") == (4, 1)


@pytest.mark.parametrize(("choice", "at"), [("apply", (9, 9)), ("skip", (0, 1))])
async def test_a_move_that_never_arrived_is_asked_about(table, choice, at):
    await table.send("move", actor=uuid("Guard"), to=[9, 9])
    table.time = 600
    assert "Guard A move that never reached the map" in await table.come_back()
    await table.choose_to(choice)
    assert table.at("Guard") == pytest.approx(at, abs=0.6)


async def test_missed_npc_turns_are_never_played(table):
    await table.begin()
    await table.step()
    await table.set("mode", "automatic")
    table.by_hand(2 * ROUND + 1)
    assert not await table.come_back()
    await table.wait(5)
    assert (table.actions("Guard"), table.actions("Maruk"), table.standing) == (0, 0, (3, "Guard"))


@pytest.mark.parametrize(("choice", "made"), [("apply", ["Meditation"]), ("skip", [])])
async def test_a_players_concentration_is_asked_about(table, choice, made):
    await table.begin()
    await table.use("Sera", "meditation", dice={}, ask=True)
    table.by_hand(20 * ROUND)
    assert "Sera Meditation The concentration is over" in await table.come_back()
    seq = table.table.state.seq
    await table.choose_to(choice)
    assert rolls(table, seq) == made
    assert "concentrating" not in table.icons_on("Sera")


async def test_an_npcs_concentration_comes_to_nothing(table):
    await table.begin()
    await table.use("Maruk", "meditation", dice={}, ask=True)
    assert table.icons_on("Maruk") == {"concentrating"}
    seq = table.table.state.seq
    table.by_hand(20 * ROUND)
    assert not await table.come_back()
    assert (table.icons_on("Maruk"), rolls(table, seq)) == (set(), [])


@pytest.mark.parametrize("choice", ["apply", "skip"])
async def test_an_attack_that_was_waiting_for_a_defence(table, choice):
    await table.begin()
    await table.shoot("Guard", "Sera")
    assert table.asked == ["Sera"]
    table.by_hand(1)
    assert "It was waiting for an answer" in await table.come_back()
    seq = table.table.state.seq
    await table.choose_to(choice)
    assert (table.asked, bool(rolls(table, seq))) == ([], choice == "apply")


async def test_a_time_in_which_nothing_could_be_saved_is_a_time_away(gripped, monkeypatch):
    async def full(batch):
        raise JournalFailed("database or disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(gripped.journal, "commit", full)
        with pytest.raises(JournalFailed):
            await gripped.step()
        gripped.by_hand(2 * ROUND)
    await gripped.settle()
    assert "2 seconds of Force Grip" in await gripped.text(VIEW)


@pytest.mark.parametrize(("choice", "light"), [("apply", 4), ("skip", 5)])
async def test_the_destiny_pool_stands(journal, choice, light):
    table = Evening(journal, "ffg")
    table.add("Kessa", "Kessa Rhane", 0, 0, 1, player=True)
    table.settings["dPoolLight"] = 3
    await table.settle()
    await table.send("configure", table={"destiny": {"light": 2}})
    table.settings["dPoolLight"] = 5
    assert "The table A change that was never made −1 " in await table.come_back()
    await table.choose_to(choice)
    assert table.settings["dPoolLight"] == table.table.browse().commons["destiny.light"] == light


@pytest.fixture
async def d6(journal):
    table = Evening(journal, "d6")
    model = table.contents["Actor"][0]["name"]
    table.add("Jedi", model, 0, 0, 1, player=True)
    await table.begin()
    return table


@pytest.mark.parametrize(("choice", "wounded"), [("apply", True), ("skip", False)])
async def test_a_wound_level_that_never_arrived(d6, choice, wounded):
    await d6.send("harm", target=uuid("Jedi"), level="wounded")
    d6.by_hand(3)
    assert "Jedi An outcome that never reached the sheet Wounded" in await d6.come_back()
    await d6.choose_to(choice)
    assert d6.table.browse().has(uuid("Jedi"), "wounded") == wounded
    assert bool(d6.shows("Jedi", "system.wounds.value")) == wounded


async def test_nobody_dies_of_rolls_that_were_skipped(d6):
    await d6.play("impose", target=uuid("Jedi"), status="mortally_wounded")
    d6.by_hand(6)
    assert "Jedi Mortally" in await d6.come_back()
    await d6.choose_to("skip")
    assert d6.table.browse().has(uuid("Jedi"), "mortally_wounded")


async def test_a_stun_that_was_set_by_hand_stands_and_runs_from_now(d6):
    d6.by_hand(6)
    d6.type_in("Jedi", "system.wounds.value", 1)
    assert not await d6.come_back()
    for _ in range(2):  # this round and the next
        assert d6.table.browse().has(uuid("Jedi"), "stunned")
        await d6.step()
    assert not d6.table.browse().has(uuid("Jedi"), "stunned")


async def test_a_count_that_is_stored_as_text_does_not_pass_for_an_edit(journal):
    table = Evening(journal, "ffg")
    table.add("Kessa", "Kessa Rhane", 0, 0, 1, player=True)
    table.settings |= {"dPoolLight": 3, "dPoolDark": "2"}
    await table.settle()
    await table.send("configure", table={"destiny": {"light": 2}})
    assert not await table.come_back()
    assert table.settings["dPoolLight"] == 2
