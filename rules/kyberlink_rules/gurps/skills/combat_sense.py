from collections.abc import Iterable

from ...core import effects
from ...core.fields import Number
from ...core.game import Manual, Status
from ...core.play import Figure, Play
from ...core.records import Character, Effect
from ..ability import force_check
from ..aims import Self
from ..conditions import HELPLESS, GurpsCondition, Task, expire
from ..feat import Feat
from ..maintenance import MINUTE
from ..reflexes import EachTurn
from ..rolls import LOWEST_SKILL, Result, roll
from ..skill import Block, Mode, Skill


def _edge(who: Character, effect: Effect, task: Task) -> int:
    if task.purpose == "feint":
        return int(effect.data["feint"])
    return int(effect.data["edge"]) if task.purpose == "melee" or task.based_on is None else 0


FOREWARNED_STATUS = Status(
    "forewarned",
    "Forewarned",
    "A bonus to melee attacks and defences until the next turn, and may parry any attack.",
    "is forewarned",
    "",
)
FOREWARNED = GurpsCondition(
    "forewarned", FOREWARNED_STATUS, on_turn=expire, label="Combat Sense", sway=_edge, foresees=True
)
# A critical failure looks like a success, and a hidden effect makes up the difference.
MISJUDGED = GurpsCondition("misjudged", on_turn=expire, label="Misjudged", sway=_edge)
ROLLED = GurpsCondition("combat_sense_rolled", on_turn=expire)


def _foresee(play: Play, user: Figure, result: Result, *, told: bool) -> None:
    def begin(condition: GurpsCondition, edge: int = 0, feint: int = 0) -> None:
        ends = effects.after(play, 1, user.id)
        data, detail = {"edge": edge, "feint": feint}, f"{edge:+}"
        effects.begin(
            play, condition, user, source=user.id, ends=ends, data=data, detail=detail, quietly=True
        )

    begin(ROLLED)
    if not (result.success or result.critical):
        return
    edge = 2 if result.success and (result.critical or result.margin >= 3) else 1
    begin(FOREWARNED, edge, 2 * edge)
    text = "{0} senses what is coming: +{edge} in melee and to defend."
    play.note(text, user.id, edge=edge, tone="good", secret=not told)
    if result.botched:
        with play.covertly():
            begin(MISJUDGED, -3, -2)
            play.note("That is a lie: {0} has misjudged, and is at −2.", user.id)


def _each_turn(play: Play, user: Figure, skill: Skill) -> None:
    check = force_check(play, user, skill)
    if check.target >= LOWEST_SKILL and not play.has(user.id, *HELPLESS):
        with play.covertly():
            result = roll(play, check)
        with play.covertly(user.character.npc):
            _foresee(play, user, result, told=False)  # the icon says it, with no card each turn


class Foresee(Block):
    def conditions(self) -> Iterable[GurpsCondition]:
        return [FOREWARNED, MISJUDGED, ROLLED]

    def require(self, feat: Feat) -> None:
        if effects.of_kind(feat.play, feat.actor.id, ROLLED):
            feat.play.forbid("Combat Sense has been rolled this turn.")

    def describe(self, feat: Feat) -> str:
        return "In combat it is rolled by itself each turn, in secret. An icon shows a success."

    def attempted(self, feat: Feat) -> None:
        assert feat.result is not None
        _foresee(feat.play, feat.actor, feat.result, told=True)


class Forebode(Block):
    fields = (Number("seconds", "The danger strikes in (seconds)", 0, high=1e6, offered_to="gm"),)

    def describe(self, feat: Feat) -> str:
        return "The GM rolls in secret. You are told only if you sense something."

    def attempted(self, feat: Feat) -> None:
        play, who, result = feat.play, feat.actor.id, feat.result
        assert result is not None
        seconds = feat.attempt.number("seconds")
        if result.botched:
            play.note("{0} misjudges: tell them a lie.", who, secret=True)
        elif result.success and seconds > 5 * MINUTE:
            play.note("The danger is too far off for {0} to sense.", who, secret=True)
        elif result.success and seconds <= MINUTE:
            play.note("Tell {0} the nature of the danger.", who, secret=True)
        elif result.success:
            play.note("{0} has a sense of foreboding.", who)
            if result.critical:
                play.note("On this critical success, you may give details.", who, secret=True)


COMBAT_SENSE = Skill(
    "combat_sense",
    "Combat Sense",
    "Sense a moment ahead, in a fight or before danger.",
    (
        Mode(
            "combat", "This turn of a fight", Self(), (Foresee(),), passive=True, tells_failure=True
        ),
        Mode("danger", "Coming danger", Self(), (Forebode(),), passive=True, tells_failure=True),
    ),
    Manual(
        "It is rolled in secret as each of the character's turns begins. Success gives +1 to melee"
        " attacks and to defences, and +2 against feints, doubled on a success by 3 or a critical"
        " one. The character may also parry shots, which hit whatever parries them. A critical"
        " failure is shown to the player as a success, and is really −2.",
        "When to roll for coming danger, and what to say of it: its nature within a minute, and"
        " only foreboding within five.",
        "Someone who has misjudged is still offered the parry, or the lie would show."
        " The bonus reaches every active defence, and lasts until the next turn. A force sword"
        " takes no harm from a shot. Force Lightning still cannot be parried. As in the Basic Set,"
        " everyone defends only against a hit, unless you set the table to keep that for this"
        " skill.",
    ),
    based_on="per",
    reflex=EachTurn(_each_turn),
    passive=True,
    covert=True,
)
