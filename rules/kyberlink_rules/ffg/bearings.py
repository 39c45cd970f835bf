"""How ongoing effects bear on checks that are rolled elsewhere. The conditions' own hooks tell.

A bearing is on a characteristic, on `soak`, on `defense`, on `attacks` against the character, or on
nothing that has a figure. Or it is on a field of `Term`, or on `ranks`, followed by the skills that
it reaches: "upgrades perception vigilance". With no skill named, it reaches them all.
"""

from collections.abc import Iterator

from msgspec import structs

from ..core.game import Bearing
from ..core.names import listed, signed
from ..core.play import Figure, Play
from ..core.records import Effect
from . import checks
from .conditions import FfgCondition, Task, changed_by, kind_of, source_of
from .dice import counted
from .sheet import sheet_of
from .skills import COMBAT_SKILLS, SKILLS, title_of
from .terms import Term


def of(play: Play, who: str) -> Iterator[Bearing]:
    newest = {effect.condition: effect for effect in play.effects_on(who) if not effect.hidden}
    for effect in newest.values():
        kind = kind_of(play, effect)
        # What the GM may impose is a condition of the game's, which says all in its summary.
        if kind.id in play.game.imposable or not checks.has_uses(play, effect, kind):
            continue
        power = play.game.powers.get(effect.power or "")  # house rules may have removed it
        label = power.name if power else title_of(kind.id)
        status = kind.status.id if kind.status else None
        for tell in (_on_scores, _on_ranks, _on_checks, _on_attacks, _on_hits):
            for on, amount, reminder in tell(play, effect, kind):
                yield Bearing(label, on, amount, reminder, status)


Told = Iterator[tuple[str, int, str]]


def _on_scores(play: Play, effect: Effect, kind: FfgCondition) -> Told:
    character = play.character(effect.subject)
    for characteristic, change in kind.raises.items():
        own = sheet_of(character).score(characteristic)
        if not (by := changed_by(own, change) - own):
            continue
        yield characteristic, by, f"{signed(by)} {characteristic.title()}"
        if characteristic == "brawn":
            yield "soak", by, f"{signed(by)} soak"


def _on_ranks(play: Play, effect: Effect, kind: FfgCondition) -> Told:
    character = play.character(effect.subject)
    for skill in SKILLS if kind.ranks else ():
        ranks = kind.ranks(effect, skill) if kind.ranks else 0
        if (more := ranks - checks.own_ranks(play, character, skill)) > 0:
            yield f"ranks {skill}", more, f"{counted(ranks, 'rank')} in {title_of(skill)}"


def _on_checks(play: Play, effect: Effect, kind: FfgCondition) -> Told:
    reached: dict[Term, list[str]] = {}
    for skill in SKILLS:
        task = Task(skill, attack="ranged" if skill in COMBAT_SKILLS else None)
        if kind.own and (term := kind.own(effect, task)):
            reached.setdefault(term, []).append(skill)
    for term, skills in reached.items():
        if len(skills) == len(SKILLS):
            skills, what = [], "check"
        else:
            combat = set(skills) == set(COMBAT_SKILLS)
            what = f"{'combat' if combat else listed(map(title_of, skills))} check"
        for field, amount, words in _parts(term):
            yield " ".join([field, *skills]), amount, f"{words} on {_which(effect, kind, what)}"


def _on_attacks(play: Play, effect: Effect, kind: FfgCondition) -> Told:
    if kind.incoming is None:
        return
    term, what = kind.incoming(effect, play.figure_of(effect)), "attack against them"
    if term is None and (source := source_of(play, effect)):
        # Everyone sees this, and the one who marked them may be hidden.
        term = kind.incoming(effect, Figure(source, None))
        what += " by whoever marked them"
    for field, amount, words in _parts(term) if term else ():
        if field == "setback":
            yield "defense", amount, f"+{amount} defence"
        else:
            yield "attacks", amount, f"{words} on {_which(effect, kind, what)}"


def _on_hits(play: Play, effect: Effect, kind: FfgCondition) -> Told:
    if kind.pierce:
        pierce = kind.pierce(play, play.character(effect.subject))
        rating = "" if play.has_secret_numbers(effect.subject) else f" {pierce}"
        yield "", 0, f"Pierce{rating} on their attacks"
    # The figure is its user's, and the status's own summary says the rest.
    source = source_of(play, effect)
    if kind.reminds and source and not play.has_secret_numbers(source.id):
        yield "", 0, kind.reminds(effect)


def _parts(term: Term) -> Iterator[tuple[str, int, str]]:
    for field, amount in structs.asdict(term).items():
        if amount and field not in ("label", "secret"):
            yield field, amount, Term("", **{field: amount}).share().dice


def _which(effect: Effect, kind: FfgCondition, what: str) -> str:
    if not kind.rationed:
        return f"every {what}"
    if (uses := int(effect.data["uses"])) == 1:
        return f"the first {what} each round"
    return f"every {what}, up to {uses} a round"
