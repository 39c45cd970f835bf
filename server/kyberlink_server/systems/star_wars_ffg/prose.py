"""The descriptions of Items, which are HTML."""

import re
from html import unescape

MOST_LETTERS = 1000


def plain(html: object) -> str:
    # A tag may be cut short, as the module cuts long texts.
    text = unescape(re.sub(r"<[^<>]*(?:>|$)", " ", str(html or "")[: 4 * MOST_LETTERS]))
    text = re.sub(r" (?=[.,;:])", "", " ".join(text.split()))
    return text if len(text) <= MOST_LETTERS else text[: MOST_LETTERS - 1] + "…"
