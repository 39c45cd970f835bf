from collections.abc import Iterable

from ...core import effects
from ...core.commands import MAX_WAIT
from ...core.game import Manual, Status
from ...core.play import Figure, Play
from ...core.records import Due, Tally
from ...core.time.timeline import YEAR
from ..ability import force_check
from ..aims import Self
from ..conditions import GONE, GurpsCondition
from ..feat import Feat
from ..reflexes import EachYear
from ..rolls import LOWEST_SKILL, Result, roll
from ..skill import Block, Mode, Needs, Skill

AGELESS = GurpsCondition(
    "ageless", Status("ageless", "Ageless", "Does not age for now.", "stops ageing", "")
)
AGEING = GurpsCondition("ageing")


def _settle(play: Play, user: Figure, result: Result) -> None:
    years, id = 5 if result.critical else 1, f"years spared {user.id}"
    spared = play.tallied(id) + years * result.success
    play.draft.put(Tally(id, spared, play.clock.now + 1000 * MAX_WAIT))
    ends = Due((play.clock.now // YEAR + years) * YEAR)
    with play.covertly():
        effects.begin(play, AGELESS if result.success else AGEING, user, ends=ends, quietly=True)
        play.note(
            "{0} {ages} {when}. Years spared so far: {spared}.",
            user.id,
            ages="does not age" if result.success else "ages normally",
            when="for five years" if result.critical else "this year",
            spared=spared,
        )


def _is_settled(play: Play, user: Figure) -> bool:
    return bool(effects.of_kind(play, user.id, AGELESS, AGEING))


def _each_year(play: Play, user: Figure, skill: Skill) -> None:
    check = force_check(play, user, skill)
    if check.target >= LOWEST_SKILL and not (_is_settled(play, user) or play.has(user.id, *GONE)):
        with play.covertly():
            _settle(play, user, roll(play, check))


class ThisYear(Block):
    def conditions(self) -> Iterable[GurpsCondition]:
        return [AGELESS, AGEING]

    def require(self, feat: Feat) -> None:
        if _is_settled(feat.play, feat.actor):
            feat.play.forbid(f"This year is settled for {feat.actor.name}.")

    def describe(self, feat: Feat) -> str:
        return "It is rolled by itself as each year begins. Only the GM learns the result."

    def attempted(self, feat: Feat) -> None:
        assert feat.result is not None
        _settle(feat.play, feat.actor, feat.result)


LIFE_EXTENSION = Skill(
    "life_extension",
    "Life Extension",
    "Keep your body from ageing.",
    (Mode("year", "This year", Self(), (ThisYear(),), passive=True, tells_failure=True),),
    Manual(
        "It is rolled in secret as each year begins. Success spares the character that year, and"
        " critical success five. After a critical failure there is no roll for five years. You are"
        " told the running total.",
        "What the years that are not spared do.",
        "A year is 365 days of the table's clock, counted from the table's first day. Use the skill"
        " by itself for the first year.",
    ),
    needs=Needs(("body_control",)),
    based_on="ht",
    difficulty="Very Hard",
    reflex=EachYear(_each_year),
    passive=True,
    covert=True,
)
