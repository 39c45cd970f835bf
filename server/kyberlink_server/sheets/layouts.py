"""Each ruleset's layout."""

from collections.abc import Mapping

from . import d6, ffg, gurps
from .layout import Layout

LAYOUTS: Mapping[str, Layout] = {
    "gurps": gurps.LAYOUT,
    "ffg": ffg.LAYOUT,
    "d6": d6.LAYOUT,
    "d6_pi": d6.PI_LAYOUT,
}
