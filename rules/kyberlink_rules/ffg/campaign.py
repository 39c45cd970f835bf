"""Standing with the dark side, and what resting gives back."""

from collections.abc import Iterator

from ..core.campaign import Campaign, Standing
from ..core.commands import Milestone
from ..core.events import Note
from ..core.play import Figure, Play
from ..core.time.timeline import DAY, HOUR
from . import harm
from .conditions import GONE
from .sheet import sheet_of, type_of
from .skills import title_of

NIGHT = 8 * HOUR
WEEK = 7 * DAY


class FfgCampaign(Campaign):
    dark_counts = ("conflict",)
    awarding = "Kyberlink only counts Conflict. What it does to Morality is yours to settle."
    resting = (
        "A night of 8 hours heals 1 wound and all strain, once for each day. After each full week"
        " you are reminded of the check to heal a Critical Injury."
    )

    def standing(self, play: Play, who: str) -> Standing:
        if sheet_of(play.character(who)).dark_side:
            price = "Dark pips are free. Light ones cost strain and a Destiny Point."
            return Standing("Dark side Force user", [price])
        if play.resource(who, "conflict"):
            price = "Still draws on the light: dark pips cost strain and a Destiny Point."
            return Standing("Conflicted", [price])
        return Standing("Light side", touched=False)

    def rest(self, play: Play, figure: Figure, seconds: int, saved: int) -> int:
        """A minion's wounds are fallen comrades, whom no sleep brings back."""
        who, character = figure.id, figure.character
        lifeless = character.kind == "object" or play.has(who, *GONE)
        if lifeless or type_of(character) == "minion" or seconds < NIGHT:
            return saved
        harm.heal(play, who, "strain", play.resource(who, "strain"))
        harm.heal(play, who, "wounds", 1)
        if saved + seconds >= WEEK and play.resource(who, "critical_injuries"):
            text = (
                "After a week's rest, {0} may make a Resilience check against the severity of one"
                " Critical Injury. Success heals it, and failure heals 1 wound."
            )
            play.note(text, who, secret=character.npc)
        return (saved + seconds) % WEEK

    def reminders(self, play: Play, milestone: Milestone) -> Iterator[Note]:
        for figure in play.everyone() if milestone == "end_scene" else ():
            who = figure.id
            if play.resource(who, "strain") and not (figure.character.npc or play.has(who, *GONE)):
                yield Note("{0} may roll Recover strain, with Discipline or Cool.", about=(who,))

    def renewed(self, play: Play, topic: str) -> str:
        if topic == "destiny_roll":
            return "May roll for the Destiny pool again."
        power = play.game.powers.get(topic)
        return f"Gets back the once-a-session use of {power.name if power else title_of(topic)}."
