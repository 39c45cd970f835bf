"""What is noted while an actor is read."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from kyberlink_rules.ffg.sheet import id_of
from kyberlink_rules.ffg.trees import TREES, Tree

from ..system import Source


@dataclass(frozen=True)
class Notes:
    aliases: Mapping[str, str] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)
    sources: dict[str, Source] = field(default_factory=dict)
    trees: Mapping[str, Tree] = field(default_factory=lambda: TREES)  # with the table's own

    def meaning(self, name: str) -> str:
        """The id that the rules will get, once the GM's aliases have replaced it."""
        id = id_of(name)
        return self.aliases.get(id, id)
