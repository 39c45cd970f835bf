"""Relationship and proximity, which add to a power's difficulty."""

from ..core.errors import NotAllowed
from ..core.fields import Pick
from ..core.play import Figure
from ..core.rolling.checks import Check, Modifier
from .ability import Term
from .feat import Feat
from .sheet import sheet_of

RELATIONSHIPS = {
    "close_family": ("Close family", 0),
    "close_friends": ("Close friends", 2),
    "friends": ("Friends", 5),
    "acquaintances": ("Acquaintances", 7),
    "slight_acquaintances": ("Slight acquaintances", 10),
    "met_once": ("Met once", 12),
    "reputation": ("Known by reputation", 15),
    "strangers": ("Strangers", 20),
    "other_species": ("Strangers of another species", 30),
}
PROXIMITIES = {
    "touch": ("Touching", 0),
    "in_sight": ("In sight", 2),
    "unseen": ("Unseen, within 100 m", 5),
    "within_10_km": ("Within 10 km", 7),
    "within_1000_km": ("Within 1,000 km", 10),
    "same_planet": ("On the same planet", 15),
    "same_system": ("In the same system", 20),
    "another_system": ("In another system", 30),
}
_UNSEEN_WITHIN = {"unseen": 100, "within_10_km": 10_000, "within_1000_km": 1_000_000}
_WIDEST_PLANET = 20_000_000  # metres, halfway round


def _choices(table: dict[str, tuple[str, int]]) -> dict[str, str]:
    return {id: f"{label} (+{value})" for id, (label, value) in table.items()}


def _memo(user: Figure, other: Figure) -> tuple[str, ...]:
    """A typed target soon leaves the table, and would take a memo about them along."""
    if other.character.off_map is not None:
        return f"relationship to {other.id}", user.id
    return "relationship", *sorted((user.id, other.id))


class Relationship(Term):
    """With several subjects, the most distant counts."""

    words = "relationship"
    fields = (
        Pick(
            "relationship",
            "Relationship",
            {"remembered": "As remembered"} | _choices(RELATIONSHIPS),
        ),
    )

    def weigh(self, feat: Feat, check: Check) -> Check:
        named = feat.attempt.text("relationship")
        others = [target for target in feat.targets if target.id != feat.actor.id]
        ids = [named] if named in RELATIONSHIPS else [self._recalled(feat, one) for one in others]
        found = [Modifier(*RELATIONSHIPS[id]) for id in ids]
        return check.plus(*sorted(found, key=lambda modifier: modifier.value)[-1:])

    def _recalled(self, feat: Feat, other: Figure) -> str:
        pair = (feat.actor, other)
        species = {sheet_of(one.character).species.strip().casefold() for one in pair} - {""}
        unmet = "other_species" if len(species) > 1 else "strangers"
        return str(feat.play.recall(*_memo(*pair)) or unmet)

    def used(self, feat: Feat) -> None:
        named = feat.attempt.text("relationship")
        for other in feat.targets if named in RELATIONSHIPS else ():
            feat.play.remember(*_memo(feat.actor, other), value=named)


class Proximity(Term):
    """With several subjects, the farthest counts."""

    words = "proximity"
    fields = (Pick("proximity", "Proximity", {"map": "From the map"} | _choices(PROXIMITIES)),)

    def weigh(self, feat: Feat, check: Check) -> Check:
        named, order = feat.attempt.text("proximity"), list(PROXIMITIES)
        mapped = [(target.name, self._mapped(feat, target)) for target in feat.targets]
        farthest = max((id for _, id in mapped if id), key=order.index, default=None)
        if named not in PROXIMITIES:
            for name in (name for name, id in mapped if id is None):
                raise NotAllowed(f"{name} is on another map. Choose a proximity.")
            named = farthest or "in_sight"
        elif feat.attempt.by_player and farthest and order.index(named) < order.index(farthest):
            raise NotAllowed(
                "options.proximity: only the GM can make it nearer than the map shows."
            )
        return check.plus(Modifier(*PROXIMITIES[named]))

    def _mapped(self, feat: Feat, target: Figure) -> str | None:
        attempt = feat.attempt
        if target.id == feat.actor.id or attempt.touches(target):
            return "touch"
        metres = attempt.distance(target)
        if metres is None:
            return "in_sight" if attempt.command.sight else None
        # A typed target has no walls to hide behind, so its distance decides.
        afar = target.token is None and metres > _UNSEEN_WITHIN["unseen"]
        if attempt.sees(target) and not (afar and attempt.command.sight is None):
            return "in_sight"
        beyond = "same_planet" if metres <= _WIDEST_PLANET else "same_system"
        return next((id for id, most in _UNSEEN_WITHIN.items() if metres <= most), beyond)


RELATIONSHIP, PROXIMITY = Relationship(), Proximity()
