"""Reading the generator's XML, which leaves out whatever is 0, false or empty."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element

from kyberlink_rules.core.errors import Invalid

from ...systems.values import YES_OR_NO, needed, quoted
from ..stat_block import few

# A figure is stored as what each source adds to it.
ADDED = {
    f"{source}ranks"
    for source in (
        *("starting", "species", "career", "talent", "obligation", "duty", "attach", "item"),
        *("cyber", "purchased", "char", "grant", "defweapon", "defweaponattach"),
    )
}
LOST = "injuryranks"
# The first only prices ranks that `PurchasedRanks` has counted already.
NO_RANKS = ("noncareerranks", "forskills", "forchars")


def tag_of(element: Element) -> str:
    return element.tag.rpartition("}")[2].casefold()


def every(parent: Element | None, path: str) -> Sequence[Element]:
    found = [] if parent is None else [parent]
    for step in path.casefold().split("/"):
        found = [child for one in found for child in one if step in ("*", tag_of(child))]
    return few(found, f"of {path}")


def first(parent: Element | None, path: str) -> Element | None:
    return next(iter(every(parent, path)), None)


def text(parent: Element | None, path: str) -> str:
    found = first(parent, path)
    return "" if found is None else (found.text or "").strip()


def key(parent: Element | None, path: str = "Key") -> str:
    return text(parent, path).upper()


def number(parent: Element | None, path: str, default: int = 0) -> int:
    return needed(written, f"its {path}") if (written := text(parent, path)) else default


def flag(parent: Element, path: str) -> bool:
    written = text(parent, path) or "false"
    if written.casefold() not in YES_OR_NO:
        raise Invalid(f"its {path} is {quoted(written)}, not true or false.")
    return YES_OR_NO[written.casefold()]


def total(ranks: Element | None, what: str, remarks: list[str]) -> int | None:
    """None where the file has no figure at all."""
    if ranks is None or not len(ranks):
        written = "" if ranks is None else (ranks.text or "").strip()
        return needed(written, what) if written else None
    points = 0
    for share in ranks:
        tag, written = tag_of(share), (share.text or "").strip() or "0"
        if tag in ADDED or tag == LOST:
            amount = needed(written, f"{share.tag.rpartition('}')[2]} of {what}")
            points += amount if tag in ADDED else -abs(amount)
        elif tag not in NO_RANKS and written != "0":
            remarks.append(f"{quoted(share.tag)} of {what} is unknown, and is not counted.")
    return points
