from collections.abc import Iterable, Mapping, Sequence

from ...core import effects
from ...core.errors import NotAllowed
from ...core.game import Ending, Manual, Status
from ...core.play import Figure, Play
from ...core.records import Effect, Value
from ...core.rolling.checks import Check, Modifier
from ...core.time.timeline import DAY
from ..ability import force_check, lock_out
from ..activation import capped
from ..aims import Minds
from ..blocks import ResistedByWill
from ..checks import attribute_check
from ..conditions import GONE, Clash, GurpsCondition
from ..durations import Maintain
from ..feat import Feat
from ..force import resistance_levels
from ..maintenance import MINUTE
from ..modifiers import Patience, Ranged, Touch
from ..ranges import range_penalty
from ..rolls import roll
from ..skill import Aim, Block, Mode, Needs, Skill, Win


def _slaves_of(play: Play, master: str) -> list[Effect]:
    held = (
        e for e in play.draft.all(Effect) if e.condition == CONTROLLED.id and e.source == master
    )
    return sorted(held, key=lambda effect: effect.id)


def _linger(play: Play, control: Effect, how: Ending) -> None:
    kept_up = control.parent and how in ("released", "lost") and not control.data.get("cancelled")
    if kept_up and not play.has(control.subject, *GONE):
        ends = effects.after(play, MINUTE * int(control.data["victory"]), control.source)
        subject, source = play.figure_of(control), control.source
        effects.begin(play, CONTROLLED, subject, source=source, ends=ends, data=control.data)


def _obeys(play: Play, control: Effect, clash: Clash) -> str:
    turns = clash.hostile and (clash.actor.id, clash.target.id) == (control.subject, control.source)
    return f"{clash.actor.name} is controlled, and cannot turn on {clash.target.name}." * turns


def _will_to_break_free(play: Play, slave: Figure) -> Check:
    return attribute_check(play, slave.character, "will", "to break free", "resolve")


def _master_falters(play: Play, control: Effect) -> None:
    slave = play.figure_of(control)
    master = play.figure(str(control.source), "", slave.token)
    resistance, susceptibility = resistance_levels(slave.character)
    grip = force_check(play, master, CONTROL_OTHER, why="to keep control").plus(
        Modifier("As when it began", int(control.data["modifier"]))
    )
    will = _will_to_break_free(play, slave).plus(
        Modifier("Force Resistance", resistance), Modifier("Force Susceptibility", -susceptibility)
    )
    held = roll(play, capped(play, grip, will), against=(slave.id,))
    if roll(play, will, against=(master.id,)).margin > held.margin:
        effects.end(play, [control], "dismissed")
    else:
        play.note("{0} does not break free.", slave.id)


CONTROLLED: GurpsCondition = GurpsCondition(
    "controlled",
    Status(
        "controlled",
        "Controlled",
        "Obeys a master's every command, and is on their side.",
        "is under another's control",
        "is free of the control",
    ),
    lingers=_linger,
    enthralls=True,
    forbids=_obeys,
    on_source_felled=_master_falters,
)


class OtherSlaves(Block):
    def modifiers(self, feat: Feat) -> Iterable[Modifier]:
        slaves = {effect.subject for effect in _slaves_of(feat.play, feat.actor.id)}
        return [Modifier("Others under control", -len(slaves - {feat.subject.id}))]


class Dominate(Maintain):
    def remember(self, feat: Feat, win: Win) -> Mapping[str, Value]:
        assert feat.activation is not None
        modifier = feat.activation.lasting + feat.openness(win.subject)
        return {"victory": win.margin, "modifier": modifier}

    def failed(self, feat: Feat) -> None:
        if feat.botched:
            lock_out(feat.play, feat.actor, feat.skill.id, DAY, against=feat.subject.id)
            effects.end(feat.play, _slaves_of(feat.play, feat.actor.id), "dismissed")


class Slave(Aim):
    """The targeted one, or the only one."""

    def subjects(self, feat: Feat) -> Sequence[Figure]:
        named = {target.id for target in feat.attempt.targets}
        slaves = {
            effect.subject: feat.play.figure_of(effect)
            for effect in _slaves_of(feat.play, feat.actor.id)
            if effect.subject in named or not named
        }
        if len(slaves) != 1:
            raise NotAllowed(f"Target one subject whom {feat.actor.name} controls.")
        return list(slaves.values())

    def named(self, feat: Feat) -> Sequence[Figure]:
        return feat.subjects


class HeldSlave(Slave):
    """Setting one free is no new use of the skill, for the GM to weigh as evil."""

    def already_won(self, feat: Feat) -> Sequence[Win]:
        return [Win(feat.subject, 0, 0, feat.level)]


def _set_free(feat: Feat) -> None:
    controls = _slaves_of(feat.play, feat.actor.id)
    effects.end(feat.play, [e for e in controls if e.subject == feat.subject.id], "dismissed")


class MomentOfTruth(Block):
    def resistance(self, feat: Feat, subject: Figure) -> Check | None:
        return _will_to_break_free(feat.play, subject)

    def describe(self, feat: Feat) -> str:
        return "The subject breaks free by winning the contest, and otherwise obeys."

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        feat.play.note("{0} obeys.", feat.subject.id, tone="bad")

    def failed(self, feat: Feat) -> None:
        _set_free(feat)


class Free(Block):
    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        _set_free(feat)


CONTROL_OTHER: Skill = Skill(
    "control_other",
    "Control Other",
    "Make someone obey your every command.",
    (
        Mode(
            "control",
            "Take control",
            Minds(several=False),
            (
                *(Ranged(range_penalty), Touch(), OtherSlaves(), Patience(), ResistedByWill()),
                Dominate(CONTROLLED, roll_each_minute=False, needs_concentration=True),
            ),
        ),
        Mode(
            "order",
            "Order against their principles",
            Slave(),
            (Ranged(range_penalty), OtherSlaves(), MomentOfTruth()),
            repeats=False,
            subject_must_win=True,
            tells_failure=True,
        ),
        Mode("free", "Set free at once", HeldSlave(), (Free(),), rolled=False),
    ),
    Manual(
        "A Quick Contest against Will, with range penalties and −1 for each other subject under"
        " control. The subject changes sides and cannot turn on the user. Once released or lost,"
        " control lingers a minute per point of victory. If the user is stunned or knocked out, or"
        " gives an order against the subject's principles, the subject breaks free by winning a new"
        " contest. A critical failure frees everyone, and bars that subject for 24 hours.",
        "What goes against a subject's principles. You move the subject's token.",
        "The user is taken to concentrate until they release it or attack. To break free takes the"
        " better margin, so a tie goes to the user. Nothing lingers after Force Suppression, or"
        " when you remove the icon.",
    ),
    needs=Needs(("send_thoughts", "suggest"), iq=12),
    side="dark",
)
