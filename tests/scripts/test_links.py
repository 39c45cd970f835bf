"""The manual's links lead somewhere, and its pages and pictures can all be reached."""

import re
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[2].resolve()
README, DOCS = ROOT / "README.md", ROOT / "docs"
PAGES = [README, *DOCS.glob("*.md")]


def prose(page):
    """Without its examples, where a # begins a comment."""
    return re.sub(r"(?ms)^ *```.*?^ *```", "", page.read_text("utf-8"))


def anchors(page):
    """As GitHub names headings, numbering those that repeat."""
    headings = re.findall(r"(?m)^#+ (.+)", prose(page))
    names = Counter(re.sub(r"[^\w -]", "", one.lower()).replace(" ", "-") for one in headings)
    return {f"{name}-{n}" if n else name for name, count in names.items() for n in range(count)}


LINKS = [
    (page.name, (page.parent / file).resolve() if file else page, anchor)
    for page in PAGES
    for file, anchor in re.findall(r"\]\((?!https?:)([^#)]*)#?([^)]*)\)", prose(page))
]


def test_every_link_has_its_file():
    assert [(page, file) for page, file, _ in LINKS if not file.exists()] == []


def test_every_anchor_has_its_heading():
    headings = {page: anchors(page) for page in PAGES}
    anchored = [(page, file, anchor) for page, file, anchor in LINKS if anchor]
    assert anchored
    assert [(page, file.name, to) for page, file, to in anchored if to not in headings[file]] == []


def test_every_page_and_picture_is_linked_from_another():
    assert set(DOCS.iterdir()) - {file for page, file, _ in LINKS if file.name != page} == set()
