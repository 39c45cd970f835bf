"""A vehicle, as an object that can be moved, thrown and hit by personal weapons."""

from typing import Any

from kyberlink_rules.ffg.sheet import MOST_SILHOUETTE

from ..system import Actor, Reading, Source
from ..values import at, capped, figure

SCALE = 10  # personal damage to one point of a vehicle's
MOST_POINTS = 100
SILHOUETTE, ARMOUR, HULL = "stats.silhouette.value", "stats.armour.value", "stats.hullTrauma.max"
PATHS = (SILHOUETTE, ARMOUR, HULL)


def read(actor: Actor) -> Reading:
    sheet: dict[str, Any] = {"kind": "object", "silhouette": MOST_SILHOUETTE}
    sources = {"kind": Source("The actor's type")}
    remarks = [
        f"It counts as an object. Kyberlink keeps its damage as wounds, {SCALE} to a point of hull"
        " trauma, and writes none to its sheet."
    ]
    if at(actor.system, SILHOUETTE) is None:
        remarks.append(f"It has no silhouette, so {MOST_SILHOUETTE} is used.")
    else:
        size = figure(actor.system, SILHOUETTE)
        sheet["silhouette"] = capped(size, 0, MOST_SILHOUETTE, "Its silhouette", remarks)
        sources["silhouette"] = Source("Silhouette")
    for field, path, place in (("soak", ARMOUR, "Armor"), ("wound_threshold", HULL, "Hull Trauma")):
        if (points := figure(actor.system, path)) > 0:
            sheet[field] = SCALE * capped(points, 1, MOST_POINTS, f"Its {place}", remarks)
            sources[field] = Source(place, f"{points}, times {SCALE}")
    return Reading(sheet, {}, remarks, {}, sources=sources)
