"""Damage against Strength and armour."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ..core.events import Rolled
from ..core.play import Figure, Play
from ..core.rolling.checks import PoolCheck
from . import points, wounds
from .bidding import ACTING, RESISTING, Bid, Stakes
from .codes import read_code
from .conditions import game_of, is_gone
from .efforts import Effort, Roll, Source
from .odds import Pool, Shape
from .rolls import ability, pooled, resisting
from .sheet import sheet_of
from .wounds import Injury


class Hit(Struct, frozen=True):
    damage: Effort | int
    energy: bool = False
    armor: Literal["counts", "ignored"] = "counts"
    stunning: bool = False  # any result above a stun knocks out
    at_least: Injury | None = None
    resisted_by: Effort | None = None  # in place of Strength

    def __str__(self) -> str:
        return f"{self.damage} {'stun ' * self.stunning}damage"

    @property
    def shape(self) -> Shape:
        return (Pool(0, self.damage),) if isinstance(self.damage, int) else self.damage.shape

    def resistance(self, play: Play, victim: Figure) -> Effort:
        key = "toughness", victim.id, self.armor, self.energy
        return self.resisted_by or play.keep(key, lambda: toughness(play, victim, self))


# A victim's way to stop a hit whose damage is known. Returns whether it did.
Ward = Callable[[Play, Figure, Hit, int], bool]


def toughness(play: Play, victim: Figure, hit: Hit) -> Effort:
    """No action or wound takes dice from it."""
    armor = sheet_of(victim.character).armor
    sources = ability(play, victim.id, resisting("strength"))
    if hit.armor == "counts":
        sources.append(Source("Armour", read_code(armor.energy if hit.energy else armor.physical)))
    return pooled(play, victim.id, "Strength against damage", sources, points.MOST_DEFENDING)


def _let_the_victim_see(play: Play, victim: Figure) -> None:
    """The total of the damage just rolled, though not the NPC's dice behind it."""
    if play.covert or play.has_secret_numbers(victim.id):
        return
    index, roll = [(n, e) for n, e in enumerate(play.events) if isinstance(e, Rolled)][-1]
    if roll.audience == "gm" and not roll.cover and not play.concealed(roll.actor):
        bare = PoolCheck(roll.actor, roll.label, "")
        cover = replace(roll, pool="", faces=(), drawn=(), pooled=bare, audience="all")
        play.events[index] = replace(roll, cover=cover)


def _result(hit: Hit, excess: int) -> str:
    level = max(wounds.for_excess(excess), hit.at_least, key=wounds.rank)
    if hit.stunning and level not in (None, "stunned"):
        return "knocked out"
    return (level or "unhurt").replace("_", " ")


def _next_milder(hit: Hit, damage: int, total: int) -> Stakes:
    now = _result(hit, damage - total)
    higher = range(total + 1, damage + 2)
    figure = next((n for n in higher if _result(hit, damage - n) != now), damage + 1)
    milder = _result(hit, damage - figure)
    reward = "to be unhurt" if milder == "unhurt" else f"to be only {milder}"
    return Stakes(figure, reward, deadly=now in ("dead", "mortally wounded"))


def suffer(play: Play, victim: Figure, hit: Hit) -> bool:
    """Roll the damage and the victim's resistance. Returns whether it hurt."""
    if is_gone(play, victim.id):
        play.note("{0} is past harming.", victim.id)
        return False
    dealer = None
    if isinstance(hit.damage, int):
        damage = hit.damage
    else:
        # Nobody spends Character Points on their own wound.
        dealt = replace(hit.damage, points=0) if hit.damage.who == victim.id else hit.damage
        dealer = Bid(dealt, dealt.roll(play).total, ACTING, {"victim": victim.id}, graded=True)
        damage = dealer.total
        if isinstance(hit.damage, Roll):
            _let_the_victim_see(play, victim)
    if any(ward(play, victim, hit, damage) for ward in game_of(play).wards):
        return False
    effort = hit.resistance(play, victim)
    bearer, rising = Bid(effort, effort.roll(play).total, RESISTING, graded=True), True
    while rising:
        # The victim feels how hard the blow is, whoever struck it.
        excess = damage - bearer.total
        now = _result(hit, excess)
        bearer.facts = {"excess": excess, "stuns": hit.stunning, "at least": hit.at_least or ""}
        bearer.chase(
            play,
            damage + 1 - wounds.excess_beyond(hit.at_least),
            known=True,
            notes=[f"As it stands, the result is {now}."],
            stakes=_next_milder(hit, damage, bearer.total),
        )
        known = not play.has_secret_numbers(victim.id)
        rising = dealer is not None and dealer.chase(play, bearer.total, known=known)
        damage = dealer.total if dealer else damage
    play.note(
        "{0} takes {damage} damage and resists {total}, which leaves {excess}."
        if damage >= bearer.total
        else "{0} resists {total}, which is more than the {damage} damage.",
        victim.id,
        damage=damage,
        total=bearer.total,
        excess=damage - bearer.total,
        secret=play.has_secret_numbers(victim.id),
    )
    injury = max(wounds.for_excess(damage - bearer.total), hit.at_least, key=wounds.rank)
    if injury is None:
        play.note("{0} is unhurt.", victim.id)
        return False
    return wounds.injure(play, victim, injury, stunning=hit.stunning)
