"""Darkness, blindness and unseen foes, and the Force's ways around them."""

from collections.abc import Sequence
from fractions import Fraction

from ..core import effects
from ..core.attempt import Attempt
from ..core.game import Status
from ..core.places import space
from ..core.play import Figure, Play
from ..core.records import Effect, Token
from ..core.rolling.checks import Check, Modifier
from .ability import force_check
from .conditions import UNAWARE, GurpsCondition, conditions_on, kind_of
from .reflexes import SecondSight, reflexes_of, skill_for
from .rolls import chance_of, passes
from .sheet import TOTAL_DARKNESS, settings_of, sheet_of

INVISIBLE = 6
BLIND_SHOT = 6
_SURE = Fraction(1)

SENSING_FOES = GurpsCondition(
    "sensing_foes",
    Status(
        "sensing_foes",
        "Sensing foes",
        "The next attack or defence needs no eyes.",
        "senses where the foes are",
        "no longer senses the foes",
        voluntary=True,
    ),
)


def is_blind(play: Play, who: Figure, *, openly: bool = False) -> bool:
    """`openly` leaves out a blindness that is hidden, as does any plan for the players' eyes."""
    dark = settings_of(play).darkness == TOTAL_DARKNESS
    blinded = play.has(who.id, "blinded")
    if blinded and openly:
        blinded = not all(effect.hidden for effect in effects.with_status(play, who.id, "blinded"))
    return dark or blinded or bool(sheet_of(who.character).trait("blindness"))


def overlooks(play: Play, who: Figure, other: Figure) -> bool:
    """A condition may blot someone out of its subject's senses."""
    return any(effect.data.get("unseen") == other.id for effect, _ in conditions_on(play, who.id))


def senses(play: Play, who: Figure, other: Figure) -> bool:
    """Whether someone who cannot see knows where the other is: by the Force, or by nearness."""
    by_force = sheet_of(who.character).best("sense_force") or skill_for(play, who, SecondSight)
    near = who.token and other.token and space.gap(who.token, other.token) <= space.TOUCH
    return bool(by_force or near)


def require_perceived(attempt: Attempt, target: Figure) -> None:
    """With the user's own eyes, through the Force, or through a mind that is linked to theirs."""
    play, user = attempt.play, attempt.actor
    if attempt.command.sight is not None:
        attempt.require_sight(target)
    elif not any(_sees(play, eye, target) for eye in _linked(play, user)):
        attempt.require_sight(target)
        blind = is_blind(play, user) and not (_feels(play, user) or attempt.touches(target))
        if blind or overlooks(play, user, target):
            play.forbid(f"{user.name} cannot see {target.name}.")


def _feels(play: Play, user: Figure) -> bool:
    return bool(sheet_of(user.character).best("sense_force")) or play.has(user.id, "sensing_foes")


def _links(play: Play) -> list[Effect]:
    return [e for e in play.draft.all(Effect) if e.parent and kind_of(play, e).shares_senses]


def _linked(play: Play, user: Figure) -> list[Figure]:
    links = play.keep(_linked, lambda: _links(play))
    partners = [link for link in links if link.source == user.id]
    partners += [play.draft.need(Effect, str(e.parent)) for e in links if e.subject == user.id]
    return [play.figure_of(effect) for effect in partners]


def _sees(play: Play, eye: Figure, target: Figure) -> bool:
    here: Token | None = eye.token
    seen = here and target.token and play.sees(here, target.token)
    return bool(seen) and not is_blind(play, eye) and not play.has(eye.id, *UNAWARE)


class Groping:
    """One attack or defence that poor sight hinders, unless the Force guides it."""

    def __init__(
        self, play: Play, who: Figure, unaided: Modifier, guided: Sequence[Modifier] = ()
    ) -> None:
        self.play, self.who = play, who
        self.secret = is_blind(play, who) and not is_blind(play, who, openly=True)
        self.unaided, *self.guided = (
            Modifier(one.label, one.value, self.secret) for one in (unaided, *guided)
        )
        helps = sum(modifier.value for modifier in guided) > unaided.value
        self.ready = effects.of_kind(play, who.id, SENSING_FOES) if helps else []
        skill = skill_for(play, who, SecondSight) if helps and not self.ready else None
        self.check = force_check(play, who, skill) if skill else None

    def cases(self, check: Check) -> list[tuple[Fraction, Check]]:
        """The check as it may turn out, best first, each with its chance."""
        if not (self.ready or self.check):
            return [(_SURE, check.plus(self.unaided))]
        guided = Fraction(1) if self.ready else chance_of(self.check) if self.check else Fraction(0)
        both = ((guided, check.plus(*self.guided)), (1 - guided, check.plus(self.unaided)))
        return [case for case in both if case[0]]

    def settle(self, check: Check) -> Check:
        effects.end(self.play, self.ready, "expired", quietly=True)
        with self.play.covertly(self.secret):
            guided = self.ready or (self.check and passes(self.play, self.check))
        return check.plus(*self.guided) if guided else check.plus(self.unaided)


def to_attack(play: Play, who: Figure, *, invisible: bool, melee: bool, aimed: bool) -> Groping:
    blind, darkness = is_blind(play, who), settings_of(play).darkness
    if blind:
        unaided = Modifier("Cannot see", -TOTAL_DARKNESS)
    elif invisible and darkness < INVISIBLE:
        unaided = Modifier("Invisible foe", -INVISIBLE)
    else:
        unaided = Modifier("Darkness", -darkness)
    guided = [Modifier("Hit location, unseen", -2 if aimed and (blind or invisible) else 0)]
    if not melee:
        sheet, sights = sheet_of(who.character), reflexes_of(play, who, SecondSight)
        bought = sum(sheet.bought_off(sight.shot, BLIND_SHOT) for sight, _ in sights)
        guided.append(Modifier("Blind Shot", bought - BLIND_SHOT))
    return Groping(play, who, unaided, guided)


def to_defend(play: Play, who: Figure, *, invisible: bool) -> Groping:
    return Groping(play, who, Modifier("Unseen attack", -4 * (invisible or is_blind(play, who))))
