from pathlib import Path
from xml.etree import ElementTree

import pytest

from kyberlink_rules import GAMES
from kyberlink_rules.core.game import Status
from kyberlink_server.foundry.looks import picture

ICONS = Path(__file__).parents[2] / "foundry-module" / "icons"
STATUSES = {status for game in GAMES.values() for status in game.statuses}
NAMES = sorted({"force", *STATUSES, *(icon.stem for icon in ICONS.glob("*.svg"))})
SVG = "{http://www.w3.org/2000/svg}"


@pytest.mark.parametrize("name", NAMES)
def test_an_icon_has_the_size_that_foundrys_canvas_needs(name: str) -> None:
    icon = ElementTree.parse(ICONS / f"{name}.svg").getroot()

    assert icon.tag == f"{SVG}svg"
    assert icon.get("width") == icon.get("height") == "128"
    assert icon.get("viewBox") == "0 0 128 128"


@pytest.mark.parametrize("name", NAMES)
def test_an_icon_needs_no_font_and_no_other_file(name: str) -> None:
    for element in ElementTree.parse(ICONS / f"{name}.svg").iter():
        assert element.tag.removeprefix(SVG) not in {"text", "image", "style", "script"}
        for attribute, value in element.items():
            if attribute.endswith("href") or "url(" in value:
                assert value.startswith(("#", "url(#"))


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_each_status_of_a_game_has_its_own_icon(game) -> None:
    assert [Path(picture(status)).stem for status in game.statuses.values()] == [*game.statuses]


@pytest.mark.parametrize(
    ("name", "borrows", "shown"),
    [
        ("Dazzled", "", "letter-d"),
        ("Ébloui", "", "letter-e"),
        ("Dazzled", "blinded", "blinded"),
        ("Dazzled", "../module", "letter-d"),
        ("<b>", "", "force"),
    ],
)
def test_a_tables_own_status_borrows_an_icon_or_shows_its_initial(name, borrows, shown) -> None:
    status = Status("force_dazzle", name, "", "", "", icon=borrows)
    assert picture(status) == f"modules/kyberlink/icons/{shown}.svg"


def test_no_two_icons_differ_by_colour_alone() -> None:
    def shape(name: str) -> str:
        elements = ElementTree.parse(ICONS / f"{name}.svg").iter()
        return repr([pair for e in elements for pair in e.items() if not pair[1].startswith("#")])

    assert len({shape(name) for name in NAMES}) == len(NAMES)
