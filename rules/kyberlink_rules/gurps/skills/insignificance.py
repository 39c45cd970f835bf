from collections.abc import Iterable, Sequence

from ...core import effects
from ...core.errors import NotAllowed
from ...core.game import Manual, Status
from ...core.play import Figure, Play
from ...core.records import Character, Effect
from ...core.rolling.checks import Check, Modifier
from ..ability import force_check
from ..aims import Self, Touched
from ..checks import attribute_check
from ..conditions import UNAWARE, Clash, Foil, GurpsCondition, Task, are_friends, disturb
from ..durations import Maintain
from ..feat import Feat
from ..modifiers import Slow
from ..reactions import appearance
from ..sheet import is_skill, settings_of
from ..skill import Aim, Block, Mode, Needs, Skill, Win


def _ignores(play: Play, viewer: Figure, user: Character) -> bool:
    noticed = any(e.source == user.id for e in effects.of_kind(play, viewer.id, WATCHFUL))
    stranger = viewer.id != user.id and not are_friends(play, viewer.character, user)
    return viewer.character.is_living and stranger and not noticed


def _notice(play: Play, cloak: Effect, viewers: Iterable[Figure]) -> None:
    for viewer in viewers:
        if _ignores(play, viewer, play.character(cloak.subject)):
            with play.covertly(cloak.hidden):
                effects.begin(play, WATCHFUL, viewer, source=cloak.subject, tied_to=cloak)


def _attacked(play: Play, cloak: Effect, victims: Sequence[Figure]) -> None:
    surprised = [v for v in victims if _ignores(play, v, play.character(cloak.subject))]
    _notice(play, cloak, surprised)
    for victim in surprised:
        play.note("If {0} cries for help, it will not be ignored.", victim.id, secret=True)


def _disregards(play: Play, cloak: Effect, clash: Clash) -> str:
    actor, user = clash.actor, clash.target.character
    if user.id != cloak.subject:
        return ""
    why = f"{actor.name} takes no notice of {user.name}. That needs a reason, and a Per roll."
    return why * _ignores(play, actor, user)


def _conspicuousness(play: Play, user: Character) -> dict[str, int]:
    return {"Striking looks": abs(appearance(play, user)), "Darkness": -settings_of(play).darkness}


def _against_a_look(play: Play, cloak: Effect, viewer: Figure, task: Task) -> Foil | None:
    looks = task in (Task("per"), Task("per", purpose="vision")) or is_skill(
        task.skill, "observation"
    )
    user = play.figure_of(cloak)
    if not looks or not _ignores(play, viewer, user.character):
        return None
    modifiers = _conspicuousness(play, user.character)
    return Foil(
        force_check(play, user, INSIGNIFICANCE),
        "{0} notices {1}.",
        "{0} pays {1} no attention.",
        lambda: _notice(play, cloak, [viewer]),
        modifiers | ({"Darkness": 0} if task.purpose == "vision" else {}),
    )


def _lose_sight(play: Play, watch: Effect) -> None:
    eye = play.figure_of(watch).token
    seen = play.figure_of(play.draft.need(Effect, str(watch.tied_to))).token
    if eye and seen and not play.sees(eye, seen):
        effects.end(play, [watch], "expired")


WATCHFUL = GurpsCondition(
    "watchful",
    Status(
        "watchful",
        "Watchful",
        "Has noticed someone insignificant, until they slip out of sight.",
        "takes notice",
        "loses interest",
    ),
    on_move=_lose_sight,
)
INSIGNIFICANT = GurpsCondition(
    "insignificant",
    Status(
        "insignificant",
        "Insignificant",
        "The living pay no attention, unless they have a reason and a good eye.",
        "fades from notice",
        "can be noticed again",
    ),
    veils=True,
    forbids=_disregards,
    foils=_against_a_look,
    on_attack=_attacked,
)


def _cloak(feat: Feat) -> Effect:
    for cloak in effects.of_kind(feat.play, feat.actor.id, INSIGNIFICANT):
        return cloak
    raise NotAllowed(f"{feat.actor.name} is not maintaining Insignificance.")


class Fade(Maintain):
    def conditions(self) -> Iterable[GurpsCondition]:
        return [INSIGNIFICANT, WATCHFUL]


class Viewers(Aim):
    """The targets, or with none everyone who is watching."""

    def subjects(self, feat: Feat) -> Sequence[Figure]:
        play, user = feat.play, feat.actor
        _cloak(feat)
        witnesses = (
            figure
            for figure in play.figures_around(user)
            if figure.token and user.token and play.sees(figure.token, user.token)
            if not (feat.attempt.by_player and play.concealed(figure.id))
        )
        viewers = [
            viewer
            for viewer in feat.attempt.targets or witnesses
            if _ignores(play, viewer, user.character)
            if not play.has(viewer.id, *UNAWARE, "blinded")
        ]
        if not viewers:
            raise NotAllowed(f"Nobody is looking who has not noticed {user.name} already.")
        return viewers

    def named(self, feat: Feat) -> Sequence[Figure]:
        return feat.attempt.targets


class Scrutiny(Block):
    def resistance(self, feat: Feat, subject: Figure) -> Check | None:
        check = attribute_check(feat.play, subject.character, "per", "to notice", "vision")
        modifiers = _conspicuousness(feat.play, feat.actor.character)
        return check.plus(*(Modifier(*pair) for pair in modifiers.items()))

    def describe(self, feat: Feat) -> str:
        return "Target those with a reason to look. With no target, every witness rolls."

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        fooled = {win.subject.id for win in wins}
        _notice(feat.play, _cloak(feat), (s for s in feat.subjects if s.id not in fooled))
        for id in sorted(fooled):
            feat.play.note("{0} pays {1} no attention.", id, feat.actor.id)

    def failed(self, feat: Feat) -> None:
        self.apply(feat, ())


class Grab(Block):
    def require(self, feat: Feat) -> None:
        _cloak(feat)
        if not _ignores(feat.play, feat.subject, feat.actor.character):
            raise NotAllowed(f"{feat.subject.name} is not ignoring {feat.actor.name}.")

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        disturb(feat.play, feat.subject.id)
        _notice(feat.play, _cloak(feat), feat.subjects)
        feat.play.note("{0} is likely to take that badly.", feat.subject.id)


INSIGNIFICANCE: Skill = Skill(
    "insignificance",
    "Insignificance",
    "Be ignored by everyone around you.",
    (
        Mode("fade", "Fade", Self(), (Slow(), Fade(INSIGNIFICANT, roll_each_minute=False))),
        Mode(
            "scrutiny",
            "Under scrutiny, or after a misdeed",
            Viewers(),
            (Scrutiny(),),
            reaction=True,
            tells_failure=True,
        ),
        Mode("grab", "Grab someone's attention", Touched(), (Grab(),), rolled=False),
    ),
    Manual(
        "It takes 20 seconds less the skill. The living cannot then attack the user or aim a Force"
        " skill at them until they notice them. That takes a Quick Contest of Per, with the size of"
        " the user's Appearance modifier as a bonus and darkness as a penalty. After a misdeed,"
        " every witness rolls. Whoever is attacked or grabbed notices at once. A watcher loses"
        " interest when a wall comes between them.",
        "Who has a reason to look, what is a misdeed, who heeds a victim's cries, where guards stop"
        " anyone, and whether a shadow hides the user (remove the watcher's icon). Hide an NPC's"
        " token while it lasts: a player who aims at it is refused, and so learns of it.",
        "Friends and droids are not fooled. Both sides roll afresh for each contest, and whoever"
        " starts it must win: the user under scrutiny, or a viewer who looks with Skill roll.",
    ),
    needs=Needs(("suggest",)),
    covert=True,
)
