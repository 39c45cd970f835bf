from collections.abc import Mapping

from ...core import effects
from ...core.errors import NotAllowed
from ...core.game import Manual, Status
from ...core.play import Play
from ...core.records import Character, Effect, Value
from ..aims import Things
from ..blocks import Attack, ResistedByWill
from ..conditions import GONE, GurpsCondition
from ..durations import Maintain
from ..feat import Feat
from ..fighting.outlook import Outlook
from ..fighting.prowess import SOLDIER, against_a_soldier, worth
from ..fighting.suffering import ROUNDS_AHEAD, body_of, by_margin
from ..injury import injure
from ..modifiers import Gestures
from ..skill import Mode, Needs, Skill, Win


def _squeeze(play: Play, grip: Effect) -> None:
    effects.schedule(play, grip, effects.after(play, 1, grip.source))
    injure(play, grip.subject, int(grip.data["damage"]), play.game.powers[str(grip.power)].name)


GRIPPED = GurpsCondition(
    "gripped",
    Status(
        "gripped",
        "Gripped",
        "Crushed by the Force every second. Armour does not help.",
        "is gripped",
        "is free of the grip",
    ),
    on_pulse=_squeeze,
    saps=lambda grip: max(1, int(grip.data["damage"])),
)


class Crush(Maintain):
    def require(self, feat: Feat) -> None:
        super().require(feat)
        for subject in feat.subjects:
            if feat.play.has(subject.id, *GONE):
                raise NotAllowed(f"{subject.name} is past harming.")

    def describe(self, feat: Feat) -> str:
        return "The margin in damage, ignoring DR: at once, and every second until released."

    def remember(self, feat: Feat, win: Win) -> Mapping[str, Value]:
        return {"damage": max(1, win.margin)}

    def take_hold(self, feat: Feat, hold: Effect) -> None:
        _squeeze(feat.play, hold)

    def menace(self, user: Character, level: int) -> float:
        return worth(by_margin(SOLDIER, against_a_soldier(level).margins, 1 + ROUNDS_AHEAD))

    def expect_hold(self, feat: Feat, outlook: Outlook) -> None:
        for subject in feat.subjects:
            body, margins = body_of(feat.play, subject.character), outlook.wins[subject.id].margins
            outlook.hurt(subject, outlook.before, by_margin(body, margins, 1 + ROUNDS_AHEAD))


FORCE_GRIP = Skill(
    "force_grip",
    "Force Grip",
    "Crush someone or something from afar.",
    (
        Mode(
            "grip",
            "Grip",
            Things(),
            (
                Gestures(),
                ResistedByWill(living_only=True),
                Attack(),
                Crush(GRIPPED, roll_each_minute=False, grabs=True, needs_sight=True),
            ),
        ),
    ),
    Manual(
        "One subject takes the margin of victory over their Will as damage, ignoring DR, every"
        " second until released. Something that does not resist takes the margin of success, at"
        " least 1.",
        rulings="The damage comes at once, and in combat again at the start of each of the user's"
        " turns. It knocks nobody back.",
    ),
    needs=Needs(("apportation",)),
    side="dark",
    default=("apportation", -4),
)
