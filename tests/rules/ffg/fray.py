"""A table at which an NPC must choose, and the people whom they face."""

from kyberlink_rules.tactics.fray import Fray
from kyberlink_rules.tactics.suggestions import suggest, tactician_for
from tests.rules.ffg import table
from tests.rules.ffg.table import adept, friend, guard

SABER = {"saber": {"skill": "lightsaber", "damage": 6, "qualities": {"breach": 1}}}
CARBINE = {"carbine": {"skill": "ranged_heavy", "damage": 8}}
CLUB = {"club": {"skill": "melee", "damage": 2, "adds_brawn": True}}
FEEBLE = {"twig": {"skill": "melee", "damage": 0}}


def npc(rating=3, **changes):
    """A dark side nemesis at the origin: Willpower 3, Discipline 2, and hardly a weapon."""
    return adept(rating, **{"at": (0, 0), "weapons": FEEBLE} | changes)


def sage(rating=3, **changes):
    """The same, of the light side."""
    return npc(rating, dark_side=False, **changes)


def gunner(**changes):
    """An NPC at the origin with no Force, and a carbine."""
    armed = {"at": (0, 0), "agility": 3, "skills": {"ranged_heavy": 2}, "weapons": CARBINE}
    return guard(**armed | changes)


def hero(x, y=0, **changes):
    """A player character with a carbine: soak 3, 12 wounds and 12 strain."""
    armed = {"at": (x, y), "soak": 3, "agility": 3, "skills": {"ranged_heavy": 2}}
    return friend(**armed | {"weapons": CARBINE} | changes)


def bruiser(x, y=0, **changes):
    """The same, with only a heavy blade."""
    blade = {"blade": {"skill": "melee", "damage": 5, "adds_brawn": True}}
    return hero(x, y, **{"brawn": 4, "skills": {"melee": 3}, "weapons": blade} | changes)


class Table(table.Table):
    """A combat, in which the turn of "npc" has begun. Each side has two Destiny Points."""

    regulars = {}

    def __init__(self, *, settings=None, **cast):
        super().__init__(settings={"destiny": {"light": 2, "dark": 2}} | (settings or {}), **cast)
        self.turn(1, 0, "npc")

    def advice(self, temperament=None, actor="npc"):
        return suggest(self.state, self.games["ffg"], actor, temperament)

    def best(self, temperament=None, actor="npc"):
        return self.advice(temperament, actor)[0]

    def choice(self, temperament=None, actor="npc"):
        """The best one's use, as "power/control", and its targets."""
        best = self.best(temperament, actor)
        return use_of(best), *best.targets

    def offered(self, temperament=None):
        return set(map(use_of, self.advice(temperament)))

    def fray(self, actor="npc"):
        return Fray(self.state, self.games["ffg"], actor)

    def reply(self, temperament=None):
        """What the tactician answers to the open question."""
        (question,) = self.questions
        fray = self.fray(question.query.who)
        return tactician_for(fray, temperament).answer(fray, question.query, question.command)


def use_of(suggestion):
    return "/".join(filter(None, (suggestion.power, suggestion.options.get("control"))))
