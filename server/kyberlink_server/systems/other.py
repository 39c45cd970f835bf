"""Any game system that Kyberlink has no reader for. It keeps the sheets and their counts itself."""

from kyberlink_rules import GAMES

from .system import Actor, Data, Reading, System


class OtherSystem(System):
    rulesets = tuple(GAMES)
    paths = ()
    statuses = {}

    def __init__(self, id: str) -> None:
        self.id = self.name = id

    def read(self, actor: Actor, settings: Data) -> Reading:
        return Reading({}, {}, [], {})
