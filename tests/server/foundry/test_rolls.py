"""The server's dice, as the Rolls on a card's message."""

import pytest

from kyberlink_rules.core.events import Rolled, heard_by_players
from kyberlink_rules.core.rolling.checks import PoolCheck
from kyberlink_rules.core.rolling.pools import Cast
from kyberlink_rules.d6 import dice as d6
from kyberlink_rules.d6.codes import Code
from kyberlink_rules.ffg import dice as ffg
from kyberlink_server.foundry import rolls
from kyberlink_server.systems import system_of
from tests.rules.monkey import MONKEYS
from tests.server.battle import Battle

# As the Star Wars FFG system numbers its sides, by denomination.
SIDES = {
    "a": "- S S SS A A SA AA",
    "p": "- S S SS SS A SA SA SA AA AA R",
    "b": "- - S SA AA A",
    "i": "- F FF T T T TT FT",
    "c": "- F F FF FF T T FT FT TT TT Y",
    "s": "- - F F T T",
    "f": "D D D D D D DD L L LL LL LL",
}
LETTERS = dict(zip("SFATRYLD", ffg.Symbols._fields, strict=True))
SYSTEMS = {"gurps": "gurps", "ffg": "starwarsffg", "d6": "od6s", "d6_pi": "od6s"}


def in_system(system, *events):
    return rolls.of_card(events, system_of(system).dice)


def results(roll):
    dice = (term for term in roll["terms"] if "results" in term)
    return [(term["denomination"], one["result"]) for term in dice for one in term["results"]]


def wild(faces, entry, pips=0, one="counts"):
    code = Code(len(faces) - faces.count(6), pips)
    drawn = d6.Dice(code, one).drawn(Cast(PoolCheck("a", "", ""), entry, faces, False))
    return Rolled("a", "", str(code), faces, entry + pips, drawn=tuple(drawn))


def test_plain_dice_keep_their_faces_and_their_adds():
    [roll] = in_system("gurps", Rolled("a", "damage", "2d-1", (5, 2), 6))
    assert (roll["formula"], roll["total"], results(roll)) == ("2d6 - 1", 6, [("d", 5), ("d", 2)])


@pytest.mark.parametrize(("system", "formula"), [("od6s", "1dw"), ("worldbuilding", "1d6x6")])
def test_the_wild_die_is_one_die_that_is_thrown_again(system, formula):
    [roll] = in_system(system, wild((6, 6, 2, 3, 4), 21, pips=1))
    assert (roll["formula"], roll["total"]) == (f"{formula} + 2d6 + 1", 22)
    assert [one.get("exploded") for one in roll["terms"][0]["results"]] == [True, True, None]


def test_the_dice_that_a_wild_one_removes_are_discarded():
    [roll] = in_system("od6s", wild((1, 3, 5), 3, one="removes"))
    kept = [one["active"] for term in roll["terms"] for one in term.get("results", ())]
    assert (roll["formula"], roll["total"], kept) == ("1dw + 2d6", 3, [False, True, False])


def test_every_side_of_every_symbol_die_shows_the_same_symbols_in_the_ffg_system():
    for kind, sides in ffg.FACES.items():
        for side, symbols in enumerate(sides, 1):
            drawn = tuple(ffg.Dice(**{kind: 1}).drawn([side], hide_hostile=False))
            event = Rolled("a", "", "", (side,), 0, drawn=drawn, symbols={})
            [roll] = in_system("starwarsffg", event)
            [(denomination, result)], theirs = results(roll), roll["terms"][0]
            named = SIDES[denomination].split()
            assert theirs["faces"] == len(named)
            letters = named[result - 1].strip("-")
            assert {LETTERS[one]: letters.count(one) for one in letters} == symbols.shown()
            assert in_system("worldbuilding", event) == []


def test_a_critical_injury_is_a_d100_in_any_system():
    event = Rolled("a", "", "d100+10", (4,), 14, drawn=tuple(ffg.Percentile().drawn([4])))
    assert [roll["formula"] for roll in in_system("worldbuilding", event)] == ["1d100 + 10"]


def test_typed_dice_have_no_faces_to_show_and_a_long_card_shows_its_first_rolls():
    assert in_system("gurps", Rolled("a", "", "3d", (), 9)) == []
    assert len(in_system("gurps", *[Rolled("a", "", "1d", (2,), 2)] * 300)) == 12


@pytest.mark.parametrize("game", MONKEYS)
def test_whatever_is_played_a_message_has_just_the_dice_that_the_players_card_draws(game):
    monkey, shown = MONKEYS[game], 0
    for _, outcome in monkey.play_out(1, monkey.new_table(1), 150):
        for event in heard_by_players(outcome.events if outcome else ()):
            if isinstance(event, Rolled) and not event.replayed:
                faces = [face.number for face in event.drawn] or list(event.faces)
                made = in_system(SYSTEMS[game], event)
                assert [number for roll in made for _, number in results(roll)] == faces
                shown += len(made)
    assert shown


async def test_each_roll_goes_out_once_and_an_npcs_not_at_all(journal):
    fight, sent = Battle(journal), []
    obey = fight.obey

    def listen(orders):
        sent.extend(roll["formula"] for card in orders["cards"] for roll in card.get("rolls", ()))
        return obey(orders)

    fight.obey = listen
    fight.add("Hero", "Guard", 0, 0, 1, player=True, hp=400)
    fight.add("Ana", "Guard", 2, 0, hp=400)
    await fight.settle()
    await fight.shoot("Hero", "Ana")
    assert sent == ["3d6"]
    question, *_ = await fight.buttons("answer", "questions")
    await fight.press("answer", **question)
    assert sent == ["3d6", "3d6"]  # the damage. Ana's Dodge is the GM's to know
    seq = fight.table.state.seq
    await fight.press("undo", seq=seq)
    await fight.press("redo", seq=seq)
    fight.restart()
    await fight.settle()
    fight.bridge.close()
    assert len(sent) == 2
