"""A made-up game system over GURPS, so that the path to a system's rolls is tested by itself."""

import pytest

from kyberlink_rules import GAMES
from kyberlink_rules.core import effects
from kyberlink_rules.core.commands import Use
from kyberlink_rules.core.game import Bearing, Incoming, Reaction
from kyberlink_server.systems import SYSTEMS
from kyberlink_server.systems.system import EffectChange, Reading, Stance, System
from tests.server.world import World

AIM = "system.aim"


class Toy(System):
    id = name = "toy"
    rulesets = ("gurps",)
    paths = ("aim", "turn", "skills")
    statuses = {"dazed": "stunned", "reeling": "stunned", "down": "prone", "held": "levitating"}
    shows = {"stunned": "dazed", "prone": "down"}
    stance = Stance("prone", "spendTurn", "crawl", "turn", idle=("none",))
    faced = ("attacks",)
    message_paths = ("flags.shot",)

    def read(self, actor, settings):
        self.seen = actor
        sheet = {"will": 14, "dx": actor.system["aim"] - actor.lent.get(AIM, 0)}
        return Reading(sheet | {"skills": actor.system["skills"]}, {}, [], {})

    def changes(self, actor, bearing, settings):
        return [EffectChange(AIM, bearing.amount)] if bearing.on == "aim" else []

    def attack_in(self, message, attacker):
        shot = message.get("flags", {}).get("shot")
        return Incoming(total=shot) if shot else None


def _bearings(play, who):
    statuses = effects.statuses(play, who, public=True)
    if held := [effect for effect in effects.sustained_by(play, who) if not effect.hidden]:
        yield Bearing("Upkeep", "aim", -len(held), f"−{len(held)} to aim")
        yield Bearing("Upkeep", "attacks", 1, "+1 to be hit")
    if "stunned" in statuses:
        yield Bearing("Stun", "aim", -4, "−4 to aim", "stunned")
    if "poisoned" in statuses:
        yield Bearing("Poison", "aim", -2, "−2 to aim", "poisoned")


def _reactions(play, defender, attack):
    """Rising is always on offer, and refused by the rules to someone without the skill."""
    label = "Rise" if attack.total is None else f"Rise above {attack.total}"
    yield Reaction(label, Use(defender.token.id, "levitation"))


def actor(*owners, **skills):
    system = {"aim": 12, "turn": "none", "skills": skills}
    return {"name": "Sera", "type": "character", "system": system, "items": [], "owners": owners}


@pytest.fixture
async def world(journal, monkeypatch):
    """A player's Sera, who levitates, and an NPC who does too."""
    monkeypatch.setitem(SYSTEMS, "toy", Toy())
    monkeypatch.setattr(type(GAMES["gurps"]), "bearings", staticmethod(_bearings))
    monkeypatch.setattr(type(GAMES["gurps"]), "reactions", staticmethod(_reactions))
    world = World(journal, "toy", actor("player", levitation=14))
    world.bystander = actor(levitation=12)
    await world.settle()
    yield world
    assert not world.warnings
