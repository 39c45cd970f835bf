"""Standing with the dark side, and what resting gives back."""

from ..core import effects
from ..core.campaign import Campaign, Standing
from ..core.play import Figure, Play
from ..core.time.timeline import DAY, HOUR
from . import recovery
from .conditions import GONE, is_alive
from .dark_side import ledger, renouncing
from .force import FULL_CORRUPTION
from .sheet import max_fp

SECONDS_PER_FP = 600


class GurpsCampaign(Campaign):
    dark_counts = ("dark_side_points", "dark_side_penalty", "forfeited_points")
    awarding = "Points are rolled against when the day ends."
    resting = (
        "Every 10 minutes give back 1 FP, and every hour makes up a sleepless one. Each full day"
        " brings a roll to regain 1 HP."
    )

    def standing(self, play: Play, who: str) -> Standing:
        penalty, today = play.resource(who, "dark_side_penalty"), ledger.earned_today(play, who)
        facts = []
        if today and not play.has(who, *GONE):
            target = ledger.reckoning(play, who, today).target
            facts.append(f"{today} gained today: rolls against {target} when the day ends.")
        if penalty:
            facts.append(f"−{penalty} to Light Side skills.")
        if penalty >= FULL_CORRUPTION:
            facts.append("A failed roll now forfeits character points.")
        for vow in effects.of_kind(play, who, renouncing.RENOUNCING):
            streak, needed = vow.data["streak"], renouncing.IN_A_ROW
            facts.append(f"Renouncing: {streak} of {needed} good days in a row.")
        if penalty:
            return Standing("Corrupted" if penalty >= FULL_CORRUPTION else "Tainted", facts)
        if any(play.resource(who, count) for count in self.dark_counts):
            return Standing("Tempted", facts)
        return Standing("Untouched", facts, touched=False)

    def rest(self, play: Play, figure: Figure, seconds: int, saved: int) -> int:
        who, secret = figure.id, play.has_secret_numbers(figure.id)
        if not is_alive(play, figure.character):
            return 0
        spent = max(0, max_fp(figure.character) - play.resource(who, "fp"))
        play.change(who, "fp", min(spent, seconds // SECONDS_PER_FP), "rest", secret=secret)
        slept = min(play.resource(who, "missed_sleep"), seconds // HOUR)
        play.change(who, "missed_sleep", -slept, "rest", secret=secret)
        if seconds == DAY and not recovery.hindrance(play, figure):
            recovery.roll_to_heal(play, figure)
        return 0
