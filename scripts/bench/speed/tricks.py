"""The work that is timed: mind tricks by a master, which are opposed, and leave a status."""

import itertools
from collections.abc import Iterator, Mapping
from random import Random

from kyberlink_rules.core.undo.history import DEEDS_KEPT
from kyberlink_server.journal import Batch, Journal
from kyberlink_server.sheets import ready_made
from kyberlink_server.tables import LiveTable

from .rounds import Emit, Json, Sample, Spoilt, timed

TRICKS: Mapping[str, tuple[str, Mapping[str, str]]] = {
    "gurps": ("confuse", {}),
    "ffg": ("influence", {"control": "mind"}),
    "d6": ("affect_mind", {}),
    "d6_pi": ("control_mind", {}),
}
USUAL_TOKENS = 20
VICTIMS = 5  # in a scene, after which everyone rests and the tricks wear off
REST = 3600
HERO = "master"


def squares() -> Iterator[tuple[int, int]]:
    """The hero's, those next to it, and then the ranks of the crowd."""
    yield from [(1, 1), (0, 1), (2, 1), (1, 0), (1, 2), (0, 0)]
    yield from ((x, y) for y in itertools.count(3) for x in range(15))


def ids(rng: Random) -> Iterator[str]:
    """Random, as the module's are, so that they fall all over the journal's index."""
    while True:
        yield rng.randbytes(8).hex()


def setup(ruleset: str, tokens: int) -> Json:
    templates = ready_made.templates(ruleset)
    characters = {
        f"guard{number:03}" if number else HERO: {
            "at": list(at),
            "npc": bool(number),
            "sheet": templates["Watch officer" if number else "Hermit master"].sheet,
        }
        # The hero comes last, where a search for the players would take longest.
        for number, at in reversed([*zip(range(tokens), squares(), strict=False)])
    }
    return {"do": "setup", "ruleset": ruleset, "characters": characters}


def directly(table: LiveTable) -> Emit:
    return lambda event, command: table.command(command)


class Trickster:
    """An outside program at one table. Only its uses are timed."""

    def __init__(self, emit: Emit, ruleset: str, rng: Random) -> None:
        self._emit, self._ruleset, self._ids = emit, ruleset, ids(rng)
        self._uses = 0
        self.reply: Json = {"seq": 0}  # to the latest command
        self.commands = 0

    async def send(self, command: Json) -> Sample:
        self.reply, sample = await timed(self._emit, "command", {"id": next(self._ids)} | command)
        self.commands += 1
        return sample

    async def sit_down(self, tokens: int = USUAL_TOKENS) -> Sample:
        """Sets the table up, and plays until undo has all the history that it keeps."""
        await self.send(setup(self._ruleset, tokens))
        for _ in range(DEEDS_KEPT - 1):
            await self.use()
        return await self.use()

    async def use(self) -> Sample:
        victim, (power, options) = self._uses % VICTIMS, TRICKS[self._ruleset]
        if not victim:
            await self.send({"do": "end_scene"})
            await self.send({"do": "rest", "seconds": REST, "who": [HERO]})
        self._uses += 1
        use = {"do": "use", "actor": HERO, "power": power, "options": options}
        seq = self.reply["seq"]
        sample = await self.send(use | {"targets": [f"guard{victim + 1:03}"]})
        if self.reply["seq"] != seq + 1 or not self.reply["rolls"]:
            raise Spoilt(f"The use rolled nothing, or changed nothing: {self.reply}")
        return sample


async def lay_tables(
    journal: Journal, plays: Mapping[str, str], rng: Random
) -> dict[str, tuple[Sample, Json]]:
    """One table is played for each ruleset, and copied. Returns a use and its reply for each."""
    usual = {}
    for ruleset in dict.fromkeys(plays.values()):
        first = Trickster(directly(LiveTable(ruleset, journal, rng)), ruleset, rng)
        usual[ruleset] = await first.sit_down(), first.reply
    for name, ruleset in plays.items():
        await journal.commit(Batch(name, copy_of=ruleset))
    return usual
