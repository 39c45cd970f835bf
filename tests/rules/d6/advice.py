"""Asking the tactician, at a table of either D6 ruleset."""

from kyberlink_rules.core.attempt import attempt_of
from kyberlink_rules.core.commands import Use
from kyberlink_rules.core.trials import trial
from kyberlink_rules.tactics.fray import Fray
from kyberlink_rules.tactics.suggestions import suggest, tactician_for
from tests.rules.table import member

CARBINE = {"skill": "blaster", "damage": "5D", "range": [20, 60, 200]}
CLUB = {"skill": "melee_combat", "damage": "STR+2D"}
SABER = {"skill": "lightsaber", "damage": "5D"}


def rebel(x, y=0, skills=None, **changes):
    """A player character with a carbine: Blaster 4D, Dodge 3D, and every attribute 2D."""
    known = {"blaster": "4D", "dodge": "3D"} | (skills or {})
    usual = {"at": (x, y), "side": "rebels", "skills": known, "weapons": {"carbine": CARBINE}}
    return member(usual | {"resources": {"force_points": 0}} | changes)


def trooper(x, y=0, skills=None, **changes):
    """As `rebel`, but an NPC of the Empire."""
    return rebel(x, y, skills, **{"side": "empire", "npc": True} | changes)


def adept(*powers, dice="6D", skills=None, **changes):
    """An unarmed NPC of the Empire at the origin, with Strength 3D and no points."""
    known = dict.fromkeys(("control", "sense", "alter"), dice) | (skills or {})
    usual = {"at": (0, 0), "side": "empire", "npc": True, "powers": powers, "skills": known}
    body = {"attributes": {"strength": "3D"}, "resources": {"force_points": 0}}
    return member(usual | body | changes)


class Advised:
    """Mixed into a table. Its combat has begun with the turn of `npc`."""

    regulars = {}

    def __init__(self, **seating):
        super().__init__(**{"seed": 0} | seating)
        self.turn(1, 0, "npc")

    def advice(self, temperament=None, actor="npc"):
        return suggest(self.state, self.games[self.ruleset], actor, temperament)

    def best(self, temperament=None, actor="npc"):
        """The power, then its targets."""
        first = self.advice(temperament, actor)[0]
        return first.power, *first.targets

    def best_of(self, power, temperament=None):
        return next(one for one in self.advice(temperament) if one.power == power)

    def offered(self, temperament=None, actor="npc"):
        return {one.power for one in self.advice(temperament, actor)}

    def follow(self, suggestion, **dice):
        for command in suggestion.course.commands[:-1]:
            self.send(command)
        self.use("npc", suggestion.power, *suggestion.targets, dice=dice, **suggestion.options)

    def prospect(self, power, *targets, **options):
        play = trial(self.state, self.games[self.ruleset])
        attempt = attempt_of(play, Use("npc", power, targets, options))
        return attempt.power.plan(attempt).prospect()

    def reply(self):
        """The kind of the open question, and what its NPC would answer."""
        (question,) = self.questions
        fray = Fray(self.state, self.games[self.ruleset], question.query.who)
        answer = tactician_for(fray).answer(fray, question.query, question.command)
        return question.query.kind, answer
