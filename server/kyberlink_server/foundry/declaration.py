"""The powers window's form, read as a `use` command."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

import msgspec

from kyberlink_rules.core.commands import OffMap, Use
from kyberlink_rules.core.errors import NotAllowed
from kyberlink_rules.core.fields import Field, Flag, Number, Pick, Text
from kyberlink_rules.core.game import Power
from kyberlink_rules.core.reading import read
from kyberlink_rules.core.records import Token, Value

from .. import faults
from ..sheets.layout import KINDS
from . import forms
from .requests import Request
from .stage import Stage

SIGHT = Pick("sight", "Sight", {"": "As on the map", "yes": "In sight", "no": "Out of sight"})
OFF_MAP = (
    Text("name", "Name"),
    Pick("kind", "Kind", {"object": KINDS["object"]} | KINDS),
)


class Declaration:
    def __init__(
        self, stage: Stage, request: Request, sought: str = "", *, faulty: bool = False
    ) -> None:
        """What is `sought` narrows the list of powers, and the choice moves into what is left.

        A chosen power that has proved `faulty` is asked nothing more, and is refused.
        """
        self.stage, self.request = stage, request
        self.token = request.own_token(stage)
        self.scale = stage.scales[self.token.scene]
        self._play = play = stage.table.browse()
        play.for_players = not request.gm
        self.character = play.character(self.token.character)
        powers = play.game.powers
        rated: dict[str, str | None] = {}
        for power in powers.values():
            with suppress(faults.Fault), faults.as_refusal():
                if power.matters(play, self.character.id):
                    rated[power.id] = power.rating(self.character)
        shown = request.gm and request.form.get("unlearned") is True
        self.unlearned = forms.Control("unlearned", "List unlearned powers", shown)
        if shown:
            rated = {
                id: "not learned" if rating is None else rating for id, rating in rated.items()
            }
        self.ratings = {id: rating for id, rating in rated.items() if rating is not None}
        self.found = [id for id in self.ratings if sought.casefold() in powers[id].name.casefold()]
        chosen = request.text("power")
        if not chosen or (sought and self.found and chosen not in self.found):
            chosen = max(self.found or self.ratings, key=self._level, default="")
        self.power = powers.get(chosen)
        self.prefix = f"{chosen}."
        self.untargeted = f"untargeted.{chosen}"
        usually = bool(self.power and self.power.seldom_aimed)
        self.ignores_targets = request.form.get(self.untargeted, usually) is True
        self.fields: Sequence[Field] = ()
        self.takes_targets = False
        self._faulty = faulty
        if self.power and not faulty:
            picks = [field for field in self._offered(self.power, {}) if isinstance(field, Pick)]
            picked = forms.values(picks[:1], request.form, self.prefix)
            # The first choice decides which others there are, and those may bring more.
            others = self._offered(self.power, picked)
            choices = [field for field in others if isinstance(field, Pick | Flag)]
            picked |= forms.values(choices, request.form, self.prefix)
            self.fields = self._offered(self.power, picked)
            self.takes_targets = self.power.takes_targets(picked)

    def _offered(self, power: Power, picked: Mapping[str, Value]) -> list[Field]:
        play, who = self._play, self.character.id
        fields = forms.offered(power.fields(self.character, picked), gm=self.request.gm)
        return [field for field in fields if field.matters is None or field.matters(play, who)]

    def _level(self, power: str) -> int:
        """Only a learned skill's rating is a plain number."""
        return int(self.ratings[power]) if self.ratings[power].isdigit() else 0

    @property
    def overrides(self) -> Sequence[Field]:
        return Number("distance", f"Distance ({self.scale.scene.units})", high=1e6), SIGHT

    @property
    def off_map_fields(self) -> Sequence[Field]:
        return *OFF_MAP, *self.stage.table.game.off_map_fields

    def command(self, *, with_targets: bool = True) -> Use:
        # An open question stores its command, and the journal must be able to read that back.
        filled_in = self._as_filled_in(with_targets and not self.ignores_targets)
        return read(msgspec.to_builtins(filled_in), Use)

    def _as_filled_in(self, with_targets: bool) -> Use:
        if self.power is None:
            lack = "no such power" if self.ratings else "nothing to use"
            raise NotAllowed(f"{self.character.name} has {lack}.")
        if self._faulty:
            raise faults.Fault
        if not self.scale.known:
            raise NotAllowed("The GM has yet to tell Kyberlink how long this scene's unit is.")
        options = forms.values(self.fields, self.request.form, self.prefix)
        if not self.takes_targets:
            return Use(self.token.id, self.power.id, options=options, ask=True)
        # A player's form has no overrides, and whatever else they send is never read.
        form = self.request.form if self.request.gm else {}
        said = forms.values(self.overrides, form, "gm.")
        distance = float(said["distance"]) * self.scale.unit if "distance" in said else None
        targeted = self.request.targets if with_targets else ()
        typed = forms.values(self.off_map_fields, form, "typed.")
        targets: list[str | OffMap]
        if "name" in typed:
            # The typed target stands in for the targeted tokens, which are easy to forget.
            targets = [OffMap({"kind": "object"} | typed, 2 if distance is None else distance)]
        else:
            targets = [self._on_map(uuid) for uuid in targeted]
        return Use(
            self.token.id,
            self.power.id,
            tuple(targets),
            options,
            distance,
            sight={"yes": True, "no": False}.get(str(said.get("sight"))),
            ask=True,
        )

    def _on_map(self, uuid: str) -> str:
        mirror = self.stage.mirror
        fact = mirror.tokens.get(uuid)
        if self.request.gm and fact and fact.actor in mirror.unreadable:
            raise NotAllowed(mirror.unreadable[fact.actor])
        if self.request.gm and not self.stage.state.get(Token, uuid):
            raise NotAllowed("A targeted token has been deleted.")
        return uuid
