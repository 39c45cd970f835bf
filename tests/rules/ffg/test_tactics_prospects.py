"""What the tactician is told of a use must be what the rules would do with it."""

from random import Random
from statistics import mean, stdev

import pytest

from kyberlink_rules.core.attempt import attempt_of, legal_plan
from kyberlink_rules.core.commands import Use
from kyberlink_rules.core.game import Manual, Status
from kyberlink_rules.core.prospects import Hurt
from kyberlink_rules.core.rolling.dice import Roller
from kyberlink_rules.core.trials import trial
from kyberlink_rules.ffg import FFG
from kyberlink_rules.ffg.aims import Targets
from kyberlink_rules.ffg.blocks import Commit, Conflict, Inflict, Strain, Wound, rounds
from kyberlink_rules.ffg.conditions import STAGGERED, FfgCondition
from kyberlink_rules.ffg.fights.swaying import opponents
from kyberlink_rules.ffg.game import Ffg
from kyberlink_rules.ffg.power import ForcePower
from kyberlink_rules.ffg.powers import POWERS
from kyberlink_rules.ffg.ranges import MEDIUM
from kyberlink_rules.ffg.rolls import Opposed
from kyberlink_rules.ffg.terms import Term
from kyberlink_rules.ffg.trees import TREES, Tree
from kyberlink_rules.ffg.upgrades import Repeatable
from kyberlink_rules.ffg.use import Mode
from kyberlink_rules.tactics.fight import encounter_of
from kyberlink_rules.tactics.knowledge import Musing
from scripts.bench.encounters import EAST, mirror
from scripts.bench.watching import Watched
from tests.rules.ffg.fray import CARBINE, SABER, Table, bruiser, gunner, hero, npc
from tests.rules.ffg.table import EVERY_UPGRADE, crate, troopers

REPEATER = {"repeater": {"skill": "ranged_heavy", "damage": 8, "qualities": {"auto_fire": 1}}}
ARMED = {"weapons": SABER | CARBINE | REPEATER | {"unarmed": {"skill": "brawl", "damage": 4}}}
ARMED |= {"agility": 4, "skills": {"discipline": 3, "ranged_heavy": 3, "lightsaber": 2}}


def paragons_table(dark_side, **settings):
    talents = {"intense_focus": 1, "touch_of_fate": 1}
    table = Table(
        npc=npc(4, dark_side=dark_side, talents=talents, **ARMED, **EVERY_UPGRADE),
        aide=gunner(at=(0, 1), resources={"wounds": 6}),
        foe=bruiser(1, resources={"wounds": 5, "strain": 6}),
        squad=troopers(at=(6, 0), side="rebels", weapons=CARBINE),
        crate=crate(silhouette=1),
        settings=settings,
    )
    return table, Musing(table.state, table.games["ffg"])


def uses_thought_of(play):
    user = play.figure("npc", "")
    aims = {"nobody": [()], "foe": [("foe",), ("foe", "squad")], "friend": [("aide",), ("npc",)]}
    for power in play.game.powers.values():
        for idea in power.ideas(play, user) if power.rating(user.character) is not None else ():
            for extra in ({}, *idea.extras):
                for targets in aims[idea.aim]:
                    yield Use("npc", power.id, targets, {**idea.options, **extra})


@pytest.mark.parametrize(("dark_side", "opposed"), [(True, False), (False, True)])
def test_every_prospect_has_the_chances_of_its_preview(dark_side, opposed):
    _, play = paragons_table(dark_side, oppose_powers=opposed)
    weighed = set()
    for use in uses_thought_of(play):
        plan = legal_plan(play, use)
        if prospect := plan and plan.prospect():
            preview, colour = plan.preview(), "light" if dark_side else "dark"
            assert prospect.chance == pytest.approx(float(preview.chance)), use
            with_pips = preview.other_chances.get(f"with {colour} pips", preview.chance)
            assert (prospect.tempted or prospect).chance == pytest.approx(float(with_pips)), use
            weighed.add(use.power)
    assert weighed >= {"attack", "influence", "move", "bind", "heal_harm", "protect_unleash"}
    assert weighed >= {"battle_meditation", "misdirect", "seek"}


@pytest.mark.parametrize(
    ("power", "victim", "options"),
    [
        ("attack", "foe", {"weapon": "saber"}),
        ("attack", "foe", {"weapon": "carbine", "stun": True}),
        ("attack", "foe", {"weapon": "unarmed"}),  # with Enhance's Force dice
        ("attack", "squad", {"weapon": "repeater", "auto_fire": True}),
        ("influence", "foe", {"control": "strain", "activations": 3}),
        ("move", "squad", {"control": "hurl", "object": "crate"}),
        ("bind", "squad", {"control": "bind", "strength": 1, "mastery": True}),
        ("heal_harm", "foe", {"control": "harm", "strength": 2}),
        ("protect_unleash", "foe", {"control": "unleash", "strength": 1, "advantage": True}),
    ],
)
def test_expected_harm_agrees_with_play(power, victim, options):
    table, play = paragons_table(dark_side=True)
    use, rng = Use("npc", power, (victim,), options), Random(1)
    results = legal_plan(play, use).prospect().results
    (hurt,) = (one for one in results if isinstance(one, Hurt) and one.who == victim)
    points, felled = [], []
    for _ in range(300):
        after = trial(table.state, play.game)
        after.roller = Roller(rng, {})
        attempt = attempt_of(after, use)
        attempt.power.plan(attempt).carry_out()
        lost = (
            after.resource(victim, id) - play.resource(victim, id) for id in ("wounds", "strain")
        )
        points.append(sum(lost))
        felled.append(after.has(victim, "incapacitated"))
    for expected, sample in ((hurt.points, points), (hurt.fells, felled)):
        assert expected == pytest.approx(mean(sample), abs=3 * stdev(sample) / 300**0.5 + 0.01)
    assert hurt.points > 1


ENTHRALLED = FfgCondition("enthralled", Status("enthralled", "Enthralled", "", "", ""), obeys=True)
VEILED = FfgCondition("veiled", incoming=lambda effect, foe: Term("Veil", setback=4))
_AFAR = Targets(MEDIUM, "mind")
_CONTEST = Opposed("discipline", "discipline")


def _three_rounds(feat, subject):
    return rounds(feat, 3)


def _scorch(feat):
    return 4 * feat.attempt.whole("activations")


HOMEBREW = {
    "scorch": (_AFAR, Repeatable(), Conflict(), Wound(_scorch)),
    "weary": (_AFAR, Strain(lambda feat: 6)),
    "daze": (_AFAR, Inflict(STAGGERED, "daze {}", _three_rounds), _CONTEST),
    "enthrall": (_AFAR, Inflict(ENTHRALLED, "enthrall {}", _three_rounds), _CONTEST),
    "veil": (Commit(VEILED, "blur the user"),),
}


@pytest.fixture
def homebrew(monkeypatch):
    """A table at which the NPC knows only a power that Kyberlink has never heard of."""

    def table(id, **cast):
        monkeypatch.setitem(TREES, id, Tree(id.title(), 10, 1, ()))
        mode = Mode(id, id.title(), HOMEBREW[id], int(id != "veil"), hostile=True)
        games = {"ffg": Ffg([*POWERS, ForcePower(id, "", [mode], Manual(""))])}
        user = npc(4)
        user["sheet"]["powers"] = {id: {}}
        return Table(games=games, npc=user, aide=gunner(at=(0, 2)), **cast)

    return table


def test_a_new_power_is_aimed_and_paid_for_by_its_blocks(homebrew):
    table = homebrew("scorch", droid=hero(-20, kind="droid"), foe=hero(20))
    assert table.choice() == ("scorch/scorch", "foe")
    assert table.best().options["activations"] > 1
    assert "scorch/scorch" not in table.offered("guardian")


@pytest.mark.parametrize(
    ("id", "weakness"), [("weary", {"resources": {"strain": 8}}), ("daze", {"willpower": 1})]
)
def test_a_new_power_finds_the_weakness_that_it_works_on(homebrew, id, weakness):
    table = homebrew(id, left=hero(-20), right=hero(20, **weakness))
    assert table.choice() == (f"{id}/{id}", "right")


def test_a_new_defence_is_taken_up(homebrew):
    assert homebrew("veil", foe=hero(30)).choice() == ("veil/veil",)


def test_a_new_power_of_control_is_used_and_its_thrall_fights_for_its_master(homebrew):
    table = homebrew("enthrall", meek=hero(20, willpower=1, npc=True), firm=hero(25, willpower=5))
    assert table.choice() == ("enthrall/enthrall", "meek")
    assert table.choice(actor="meek")[1] in ("npc", "aide")
    table.roll("npc", "enthrall", "meek", shows={"success": 1, "dark": 4})
    assert table.choice(actor="meek") == ("attack", "firm")
    assert table.choice(actor="aide") == ("attack", "firm")
    play = table.play
    for who in ("npc", "meek"):
        assert [foe.id for foe in opponents(play, play.figure(who, "who"))] == ["firm"]


@pytest.mark.parametrize("seed", range(6))
def test_nothing_that_is_chosen_in_a_fight_is_refused(seed):
    state = mirror("ffg", seed)
    opponent = ("random", "greedy", "tactician")[seed % 3]
    watched = Watched(encounter_of(state, FFG, {EAST: opponent}), Random(seed))
    assert watched.play_out().fates
    assert not watched.refusals
