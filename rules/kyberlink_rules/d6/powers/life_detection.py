from collections.abc import Sequence

from msgspec import structs
from msgspec.structs import replace

from ...core.attempt import Attempt
from ...core.game import Manual, Reach, Ring, Status
from ...core.places import space, voids
from ...core.play import Figure, Play
from ...core.records import Effect
from ...core.rolling.checks import Check
from ...core.targets import sweep
from ..ability import Ability, Mode, Step, Term, Win
from ..aims import Others
from ..blocks import Keep
from ..closeness import RELATIONSHIP
from ..conditions import D6Condition
from ..contests import Contest, difficulty, numbers, opposed
from ..feat import Feat
from ..rolls import resistance, resisting, skill_roll
from ..sensing import seems_dead, whereabouts
from ..sheet import sheet_of
from ..terms import secretly

RADIUS = 10
REVEALING = 10


def _sweep(play: Play, effect: Effect) -> None:
    """Each sentient gets one roll as they come within range."""
    user = play.figure_of(effect)
    near = [
        one
        for one in voids.reachable(play, play.figures_around(user))
        if user.token and one.token and space.distance(user.token, one.token) <= RADIUS
        if one.character.kind == "person" and not seems_dead(play, one.id)
    ]
    newcomers = [one for one in near if f"near {one.id}" not in effect.data]
    play.draft.put(structs.replace(effect, data={f"near {one.id}": True for one in near}))
    hiding = [one for one in newcomers if not user.character.is_ally_of(one.character)]
    margins = {}
    if hiding:
        # Even the user's own roll would tell the players that someone is there.
        with play.covertly():
            sense = skill_roll(play, user.id, resisting("sense"), label="Sense, to find the living")
            rivals = tuple(replace(resistance(play, one), points=0) for one in hiding)
            result = Contest(replace(sense, points=0), opposed(user.id), rivals).play_out(play)
        margins = {one.id: result.over(one.id) for one in hiding}
    for one in newcomers:
        _report(play, user, one, margins.get(one.id, 0))


def _report(play: Play, user: Figure, found: Figure, margin: int) -> None:
    if margin < 0:
        play.note("{0} does not sense {1}.", user.id, found.id, secret=True)
        return
    text = "{0} senses {1}, {where}."
    if margin >= REVEALING:
        sensitive = sheet_of(found.character).is_sensitive
        text += f" They are {'' if sensitive else 'not '}Force-sensitive, and known if ever met."
    if play.concealed(found.id) and not user.character.npc:
        text += " Tell the player that someone is there."
    play.note(text, user.id, found.id, where=whereabouts(user, found))


SENSING_LIFE = D6Condition(
    "sensing_life",
    Status(
        "sensing_life",
        "Life Detection",
        "Senses the sentient beings within 10 m.",
        "reaches out for life",
        "no longer senses life",
    ),
    on_move=_sweep,
)


class Surroundings(Others):
    def on_the_map(self, attempt: Attempt) -> Reach:
        return sweep(attempt, Ring(RADIUS))


class BySensitivity(Term):
    words = "Very Easy for a Force-sensitive target, and otherwise Moderate"

    def weigh(self, feat: Feat, check: Check) -> Check:
        sensitive = any(sheet_of(target.character).is_sensitive for target in feat.targets)
        usual = difficulty(feat.play, feat.actor.id, "moderate")
        easier = (numbers(feat.play)["very_easy"] - usual.base) * sensitive
        return secretly(usual, feat, "Force sensitivity", easier)


class Detect(Keep):
    def bearers(self, feat: Feat) -> Sequence[Figure]:
        return [feat.actor]

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        super().apply(feat, [wins[0]._replace(subject=feat.actor)])

    def begun(self, feat: Feat, win: Win, effect: Effect) -> None:
        _sweep(feat.play, effect)
        for typed in (target for target in feat.targets if target.token is None):
            if (typed.character.off_map or 0) <= RADIUS:
                _report(feat.play, feat.actor, typed, 0)


LIFE_DETECTION = Ability(
    "life_detection",
    "Life Detection",
    "Sense the sentient beings around you, through any wall.",
    (
        Mode(
            Surroundings(optional=True),
            (Step("sense", BySensitivity(), RELATIONSHIP),),
            (Detect(SENSING_LIFE),),
        ),
    ),
    Manual(
        "Everyone sentient within 10 m is located, unless their Control or Perception beats a free"
        " Sense roll. Winning by 10 shows who is Force-sensitive. While it is up, anyone who comes"
        " within range is rolled for. Of those whom the players cannot see, only you are told.",
        "Whether the user has met them before.",
        "With no target it is Moderate, with no relationship. The user's own side does not hide.",
    ),
    covert=True,
    seldom_aimed=True,
)
