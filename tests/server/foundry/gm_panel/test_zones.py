"""The Zones tab, and Regions as Foundry reports them. A square is a metre."""

import html
import json
import re

import pytest

from kyberlink_rules.core.records import Zone
from tests.server.battle import Battle, uuid
from tests.server.world import SCENE

SHRINE = f"{SCENE}.Region.shrine"


def box(left, top, right, bottom):
    """Around those squares."""
    left, top, right, bottom = 100 * left, 100 * top, 100 * right + 100, 100 * bottom + 100
    return [left, top, right, top, right, bottom, left, bottom]


class Temple(Battle):
    """Sera stands west of a Region of five squares by five, whose centre is at 6, 0."""

    def __init__(self, journal):
        self.region = {"uuid": SHRINE, "name": "Shrine", "polygons": [box(4, -2, 8, 2)]}
        self.scene, self.viewed, self.exists, self.for_players = {}, True, True, []
        super().__init__(journal)
        self.add("Sera", "Sera Voln", 0, 0, 1, player=True)
        self.add("Crate", "Cargo Crate", 1, 0, 0)

    def restart(self):
        super().restart()
        sync = self.bridge.sync

        async def with_the_region(sid, report):
            report["scenes"][SCENE] |= {"regions": [self.region] * bool(self.region), **self.scene}
            if not self.viewed:
                report |= {"scenes": {}, "tokens": {}, "actors": {}}
            if not self.exists:
                report["world"]["existing"].remove(SCENE)
            orders = await sync(sid, report)
            self.for_players += [orders["overlays"].get("players"), orders["cards"]]
            self.for_players += [orders["effects"], orders["sheets"]]
            return orders

        self.bridge.sync = with_the_region

    async def ask(self, do, form=None, **more):
        reply = await super().ask(do, form, **more)
        self.for_players += [reply] * bool(more.get("player"))
        return reply

    async def mark(self, value, trait="level", zone=SHRINE, **form):
        form = {f"{key} {zone}": to for key, to in (form | {trait: value}).items()}
        await self.press("mark_zone", form, zone=zone, trait=trait)

    async def walk(self, x, y=0, elevation=0, who="Sera"):
        self.tokens[who] |= {"x": 100 * x, "y": 100 * y, "elevation": elevation}
        await self.settle()

    async def level(self):
        """On Sera's Levitation of 14."""
        odds = await self.send("odds", actor=uuid("Sera"), power="levitation")
        return odds["odds"]["checks"][0]["target"] - 14

    async def lift_the_crate(self):
        lift = {"power": "apportation", "options": {"height": 0}}
        await self.play("use", actor=uuid("Sera"), targets=[uuid("Crate")], **lift)
        assert await self.sustaining()

    async def sustaining(self):
        return (await self.send("look"))["characters"][uuid("Sera")]["sustaining"]

    async def tab(self):
        return (await self.press("gm_screen", {"tab": "zones"}))["html"]

    async def row(self, zone=SHRINE):
        """With only the chosen entry of each list."""
        row = re.search(f'name="zone {zone}".*?>(.*?)</fieldset>', await self.tab(), re.S)[1]
        words = re.sub(r'<option value="[^"]*">.*?</option>|<[^>]*>', " ", row)
        return " ".join(html.unescape(words).split())


@pytest.fixture
async def temple(journal):
    temple = Temple(journal)
    await temple.settle()
    yield temple
    temple.bridge.close()


async def test_a_marked_region_fades_and_the_tab_says_who_is_inside(temple):
    await temple.mark("5")
    assert "Nobody is inside." in await temple.row()
    levels = []
    for x in range(3, 10):
        await temple.walk(x)
        levels.append(await temple.level())
    assert levels == [0, 1, 3, 5, 3, 1, 0]
    await temple.walk(5)
    await temple.walk(6, who="Crate")
    assert "Inside: Crate (+5), Sera (+3)." in await temple.row()
    await temple.mark(False, "fades")
    assert await temple.level() == 5
    await temple.mark("dark", "aspect")
    assert "Strong, +5 Fades from the centre Dark Side" in await temple.row()
    await temple.mark("0")
    assert (await temple.level(), temple.table.state.all(Zone)) == (0, [])


async def test_the_map_shows_each_band_of_a_zone_and_each_token(temple):
    temple.edges = (0, -10, 17, 7)  # ten pixels to the metre, inside a margin of ten
    await temple.mark("2")
    tab = await temple.tab()
    assert 'd="M50,90 100,90 100,140 50,140Z"' in tab
    assert 'd="M62.5,102.5 87.5,102.5 87.5,127.5 62.5,127.5Z"' in tab
    assert re.search(r'cx="15.0" cy="115.0".*?<title>Sera<', tab)


async def test_the_scenes_level_adds_to_a_regions(temple):
    await temple.mark("-2", zone=SCENE)
    await temple.mark("5")
    assert await temple.level() == -2
    await temple.walk(6)
    assert await temple.level() == 3


async def test_holes_heights_and_feet_are_read_from_the_region(temple):
    temple.scene = {"distance": 3, "units": "ft"}
    temple.region |= {"polygons": [box(4, -2, 8, 2), box(6, 0, 6, 0)], "top": 9}
    await temple.settle()
    await temple.mark("1")
    assert "It reaches up to 9 ft." in await temple.row()
    for place, level in {(5, 0, 0): 1, (6, 0, 0): 0, (5, 0, 9): 1, (5, 0, 10): 0}.items():
        await temple.walk(*place)
        assert await temple.level() == level
    temple.region["topInclusive"] = False
    await temple.walk(5, 0, 9)
    assert await temple.level() == 0


async def test_a_region_with_no_shape_yet_can_be_marked_and_holds_nobody(temple):
    temple.region["polygons"] = []
    await temple.settle()
    await temple.mark("none")
    assert "Void Nobody is inside." in await temple.row()


@pytest.mark.parametrize("onto", [box(0, 0, 0, 0), box(1, 0, 1, 0)], ids=["user", "subject"])
async def test_a_void_that_is_moved_onto_either_end_ends_the_hold(temple, onto):
    await temple.mark("none")
    await temple.lift_the_crate()
    temple.region["polygons"] = [onto]
    await temple.settle()
    assert not await temple.sustaining()
    assert any("is cut off from the Force" in card for card in temple.cards.values())


async def test_a_deleted_regions_mark_waits_for_it_to_come_back(temple):
    await temple.mark("1")
    await temple.walk(6)
    region, temple.region = temple.region, None
    await temple.settle()
    assert (await temple.level(), "has been deleted" in await temple.row()) == (0, True)
    temple.region = region | {"name": "<b>Crypt"}
    await temple.settle()
    assert await temple.level() == 1
    assert (await temple.row()).startswith("1 <b>Crypt")
    assert "<b>Crypt" not in await temple.tab()


async def test_a_zone_on_a_scene_that_nobody_views_can_be_changed_and_outlasts_a_restart(temple):
    await temple.mark("1")
    temple.viewed = False
    temple.restart()
    await temple.settle()
    assert "On scenes that nobody is viewing" in await temple.tab()
    await temple.mark("-4")
    temple.viewed = True
    temple.restart()
    await temple.walk(6)
    assert await temple.level() == -4


async def test_the_marks_of_a_deleted_scene_can_be_removed(temple):
    await temple.mark("1")
    temple.viewed = temple.exists = False
    await temple.settle()
    assert "has been deleted" in await temple.row()
    await temple.press("remove_zone", zone=SHRINE)
    assert "has been deleted" not in await temple.tab()


async def test_undo_takes_back_one_change_at_a_time(temple):
    await temple.lift_the_crate()
    await temple.mark("2", zone=SCENE)
    await temple.mark("none", zone=SCENE)
    assert not await temple.sustaining()
    await temple.press("undo")
    assert await temple.sustaining() == ["apportation"]
    assert "Strong, +2" in await temple.row(SCENE)
    await temple.press("undo")
    assert "Normal" in await temple.row(SCENE)


@pytest.mark.parametrize("level", ["-3", "3", "none"])
async def test_players_get_the_same_windows_and_map_with_a_secret_zone_and_no_word_of_it(
    temple, level
):
    async def window():
        ask = {"player": "player", "token": "Sera"}
        return await temple.ask("powers", {"power": "levitation"}, **ask)

    await temple.walk(6)
    before = await window()
    await temple.mark(level, secret=True)
    assert await window() == before
    await temple.walk(0)
    await temple.lift_the_crate()
    await temple.walk(6)
    await temple.ask("use", {"power": "levitation"}, player="player", token="Sera")
    await temple.settle()
    await window()
    temple.for_players.append(await temple.press("export_history", **{"for": "players"}))
    told = json.dumps(temple.for_players).casefold()
    assert "apportation" in told
    for word in ("shrine", "secretly", "zone", "void", "in the force", "cut off", "no force"):
        assert word not in told


@pytest.mark.parametrize(
    ("form", "args", "player", "why"),
    [
        ({"level": "1"}, {}, "player", "Only the GM"),
        ({"level": "6"}, {}, None, "Not one of the choices"),
        ({}, {}, None, "Expected"),
        ({"level": "1"}, {"trait": "colour"}, None, "unknown"),
        ({"aspect": "dark"}, {"trait": "aspect"}, None, "not marked"),
    ],
)
async def test_a_bad_request_marks_nothing(temple, form, args, player, why):
    form = {f"{trait} {SHRINE}": value for trait, value in form.items()}
    args = {"zone": SHRINE, "trait": "level"} | args
    reply = await temple.ask("mark_zone", form, player=player, **args)
    assert why in reply["error"]["message"]
    assert not temple.table.state.all(Zone)


async def test_an_npc_is_offered_no_power_from_a_void(temple):
    temple.add("Maruk", "Adept Maruk", 4, 0)
    temple.order = ["Maruk", "Sera"]
    await temple.begin()
    powers = "Force Grip|Force Lightning|Malacia|Force Shout|Hallucination"
    assert re.search(powers, await temple.text())
    await temple.mark("none")
    assert not re.search(powers, await temple.text())
