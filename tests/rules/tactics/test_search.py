"""What the search puts off to save time."""

from kyberlink_rules.tactics.courses import Repertoire
from kyberlink_rules.tactics.suggestions import tactician_for
from tests.rules.ffg.fray import Table, bruiser, gunner, hero
from tests.rules.gurps.npcs import Skirmish, adept


def asked_about(table, monkeypatch, *, courses):
    """Whom the rules are asked about, for so many of the best courses."""
    asked, really = set(), Repertoire.course

    def course(self, notion, targets, *more):
        asked.update(target.id for target in targets)
        return really(self, notion, targets, *more)

    with monkeypatch.context() as patch:
        patch.setattr(Repertoire, "course", course)
        fray = table.fray()
        ranked = tactician_for(fray).courses(Repertoire(fray))
        for _ in range(courses):
            next(ranked)
    return asked


def test_a_turn_passes_over_a_foe_who_could_hardly_come_first_and_the_list_does_not(monkeypatch):
    blade = {"blade": {"skill": "melee", "damage": 5, "adds_brawn": True}}
    fighter = gunner(brawn=4, skills={"melee": 3}, weapons=blade)
    table = Table(npc=fighter, near=hero(1), far=bruiser(40))
    assert asked_about(table, monkeypatch, courses=1) == {"near"}
    assert asked_about(table, monkeypatch, courses=len(table.advice())) == {"near", "far"}


def test_a_walk_is_taken_when_nothing_at_hand_is_worth_more():
    blade = {"blade": {"skill": "melee", "damage": 2, "adds_brawn": True}}
    fighter = gunner(brawn=3, skills={"melee": 3}, weapons=blade)
    table = Table(npc=fighter, wall=hero(1, soak=30), far=hero(25))
    assert (table.best().power, table.best().targets) == ("move", ("far",))


def test_a_runner_up_is_listed_with_the_effort_that_it_is_worth():
    table = Skirmish(adept=adept({"force_grip": 18, "confuse": 9}))
    first, second, _ = table.offered()
    assert (first.power, second.power) == ("force_grip", "confuse")
    assert second.options["extra_effort"]  # 12 against Will 10, and not 9
