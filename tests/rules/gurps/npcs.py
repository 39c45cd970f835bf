"""A table at which an NPC is asked what it would do."""

from kyberlink_rules.core.attempt import legal_plan
from kyberlink_rules.core.commands import Use
from kyberlink_rules.tactics.knowledge import Musing
from kyberlink_rules.tactics.suggestions import suggest
from tests.rules.table import Table, member

CARBINE = {"carbine": {"damage": "4d (3) burn", "skill": "beam_weapons", "range": [350, 1000]}}
SWORD = {"force_sword": {"damage": "8d (5) burn", "skill": "force_sword", "reach": 2}}


def adept(skills=None, **changes):
    """An NPC at the origin: DX 12, HT 11, Will 13, 10 HP, 12 FP, and no weapon."""
    usual = {"at": (0, 0), "side": "empire", "npc": True, "dx": 12, "ht": 11, "will": 13, "fp": 12}
    return member(usual | {"traits": {"force_sensitive": 1}, "skills": skills or {}} | changes)


def rebel(**changes):
    """A player character 8 m to the east: every attribute 10, and a carbine at 13."""
    armed = {"skills": {"beam_weapons": 13}, "weapons": CARBINE}
    return member({"at": (8, 0), "side": "rebels"} | armed | changes)


def trooper(**changes):
    """The same, on the adept's side and 1 m to the west."""
    return rebel(**{"at": (-1, 0), "side": "empire", "npc": True} | changes)


def beast(**changes):
    fangs = {"fangs": {"damage": "2d cut", "skill": "brawling", "natural": True}}
    own = {"kind": "beast", "iq": 4, "will": 10, "skills": {"brawling": 14}, "weapons": fangs}
    return rebel(**own | changes)


class Skirmish(Table):
    regulars = {"adept": adept(), "rebel": rebel()}

    def offered(self, temperament=None, actor="adept"):
        return suggest(self.state, self.games["gurps"], actor, temperament)

    def powers(self, temperament=None):
        return {one.power for one in self.offered(temperament)}

    def best(self, temperament=None, actor="adept"):
        return self.offered(temperament, actor)[0]

    def choice(self, temperament=None, actor="adept"):
        best = self.best(temperament, actor)
        return best.power, *best.targets

    def prospect(self, power, *targets, **options):
        play = Musing(self.state, self.games["gurps"])
        return legal_plan(play, Use("adept", power, targets, options)).prospect()

    def impose(self, target, status, **fields):
        self.do("impose", target=target, status=status, **fields)
