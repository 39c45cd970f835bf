from collections.abc import Iterable, Mapping, Sequence

from ...core.fields import Field, Pick
from ...core.game import Manual, Status
from ...core.places import voids
from ...core.play import Figure
from ...core.prospects import Options
from ...core.records import Effect, Value
from ..aims import Targets
from ..blocks import Commit, Tell
from ..checks import has_no_mind, standing
from ..conditions import GONE, FfgCondition, Task
from ..feat import Feat
from ..power import ForcePower
from ..ranges import BANDS, SHORT, band_between, whereabouts
from ..terms import Term
from ..upgrades import Upgrade
from ..use import Block, Form, Mode, Price, Result, offered

RANGE = Upgrade("range", repeats=False)
MOST_TOLD = 12


def _sharpen(effect: Effect, task: Task) -> Term | None:
    return Term("Sense", upgrades=int(effect.data["times"])) if task.attack else None


FORESEEING_BLOWS = FfgCondition(
    "sense_defense",
    Status(
        *("sensing_foes", "Sense: defence", "Attacks on them are upgraded in difficulty."),
        *("senses each attack before it comes", "no longer senses attacks coming"),
        voluntary=True,
    ),
    incoming=lambda effect, _: Term("Their Sense", difficulty_upgrades=int(effect.data["times"])),
    rationed=True,
)
FORESEEING_OPENINGS = FfgCondition(
    "sense_offense",
    Status(
        *("sensing_openings", "Sense: offence", "Their combat checks are upgraded."),
        *("senses every opening", "no longer senses openings"),
        voluntary=True,
    ),
    own=_sharpen,
    rationed=True,
)


def _strength(feat: Feat, result: Result) -> Mapping[str, Value]:
    return {"times": 1 + bool(feat.owned("strength")), "uses": 1 + feat.owned("duration")}


class SenseLife(Block):
    def offers(self, form: Form) -> Iterable[Field]:
        bands: dict[str, str] = {band: band.title() for band in BANDS[SHORT:]}
        return [Pick("range", "Out to", bands, offered_to=offered(form.owns("range")))]

    def variants(self, form: Form) -> Iterable[tuple[str, Sequence[Value]]]:
        return [("range", BANDS[SHORT + 1 :])]

    def sweeps(self, options: Options) -> int:
        return [*map(str, BANDS)].index(str(options["range"]))

    def band(self, feat: Feat) -> int:
        return self.sweeps(feat.options)

    def prices(self, feat: Feat) -> Iterable[Price]:
        too_far = f"{feat.actor.name}'s Sense does not reach {feat.options['range']} range."
        return [RANGE.price(feat, self.band(feat) - SHORT, too_far)]

    def describe(self, feat: Feat) -> str:
        return f"sense all life within {feat.options['range']} range"

    def apply(self, feat: Feat, result: Result) -> None:
        play, who = feat.play, feat.actor.id
        found = sorted(self._alive(feat), key=lambda pair: pair[0])
        there = [figure for _, figure in found if figure.token and not figure.token.hidden]
        for figure in there[:MOST_TOLD]:
            self._tell(feat, figure)
        if len(there) > MOST_TOLD:
            play.note("{0} senses {more} more beyond.", who, more=len(there) - MOST_TOLD)
        elif feat.actor.token is None:
            play.note("{0} senses what lives within {band} range.", who, band=feat.options["range"])
        elif not there:
            play.note("{0} senses nobody within {band} range.", who, band=feat.options["range"])
        # The GM may have hidden a token because it is not there yet.
        for figure in [figure for _, figure in found if figure not in there][:MOST_TOLD]:
            text = "{0} is in range, but hidden: say so if they are really there."
            play.note(text, figure.id, secret=True)
        play.note("Add any life that has no token.", secret=True)

    def _alive(self, feat: Feat) -> Iterable[tuple[int, Figure]]:
        here = feat.actor.token
        for figure in voids.reachable(feat.play, feat.play.figures_around(feat.actor)):
            alive = not (has_no_mind(feat.attempt, figure) or feat.play.has(figure.id, *GONE))
            if not (alive and here and figure.token):
                continue
            if (band := band_between(here, figure.token)) <= self.band(feat):
                yield band, figure

    def _tell(self, feat: Feat, figure: Figure) -> None:
        assert feat.actor.token is not None
        assert figure.token is not None
        play, who, where = feat.play, feat.actor.id, whereabouts(feat.actor.token, figure.token)
        if play.concealed(figure.id):
            number = standing(play, figure.character)
            what = f"{number} living things" if number > 1 else "something alive"
            play.note("{0} senses {what} {where}.", who, what=what, where=where)
            play.note("That is {0}.", figure.id, secret=True)
        else:
            play.note("{0} senses {1} {where}.", who, figure.id, where=where)


_MINDS = Targets(
    who="mind", range=RANGE, magnitude=Upgrade("magnitude", repeats=False), sight=False
)
_EMOTIONS = Tell("sense the emotions of {}", "{0} senses how {1} feels.", "What does {1} feel?")
_THOUGHTS = Tell("sense the thoughts of {}", "{0} senses {1}'s thoughts.", "What is {1} thinking?")
_DEFEND = Commit(FORESEEING_BLOWS, "upgrade the difficulty of attacks on the user", facts=_strength)
_ATTACK = Commit(FORESEEING_OPENINGS, "upgrade the user's combat checks", facts=_strength)

SENSE = ForcePower(
    "sense",
    "Feel life, emotions and thoughts, and an attack before it comes.",
    (
        Mode("life", "Sense life", (SenseLife(),), 1, covert=True),
        Mode("emotions", "Sense emotions", (_MINDS, _EMOTIONS), 1, covert=True),
        Mode("thoughts", "Sense thoughts", (_MINDS, _THOUGHTS), 1, "thoughts", covert=True),
        Mode("defense", "Commit a die to defence", (_DEFEND,), needs="defense", covert=True),
        Mode("offense", "Commit a die to offence", (_ATTACK,), needs="offense", covert=True),
    ),
    Manual(
        "One point senses all life within short range, through walls, with its direction and"
        " range band; or the emotions, or with an upgrade the thoughts, of an engaged target. Range"
        " and Magnitude are 1 point each. A die committed to defence upgrades the difficulty of"
        " the first attack on the user each round, and one committed to offence upgrades their"
        " first combat check. Duration makes that the first two, and Strength upgrades twice."
        " Nothing in Sense is activated twice in one check.",
        "What the target feels or thinks, and whether a hidden token is really there.",
        "Someone out of the players' sight is sensed without a name. Droids, the dead and the"
        " immune are not sensed. Defence and offence count their uses apart.",
    ),
)
