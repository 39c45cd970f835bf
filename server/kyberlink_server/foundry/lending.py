"""Force modifiers, lent to the game system's own rolls as ActiveEffects, one for each cause."""

import hashlib
import json
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from html import escape

from msgspec import structs

from kyberlink_rules.core.errors import Invalid
from kyberlink_rules.core.game import Bearing

from ..replies import Json
from ..systems.system import EffectChange
from . import cast
from .facts import ActorFact, EffectFact, storable
from .looks import picture
from .stage import Stage

APPLIED, BY_HAND, SECRET = "Applied", "Apply by hand", "Secret, apply by hand"


@dataclass(frozen=True)
class Loan:
    label: str
    parts: Sequence[tuple[Bearing, Sequence[EffectChange]]]
    faced: Collection[str]

    def reminders(self, *, automatic: bool, faced: bool | None = None) -> list[str]:
        found = (b for b, changes in self.parts if bool(changes) == automatic)
        wanted = (b.reminder for b in found if faced in (None, b.on in self.faced))
        return list(dict.fromkeys(wanted))

    @property
    def fields(self) -> Json:
        applied, by_hand = self.reminders(automatic=True), self.reminders(automatic=False)
        # A sheet lists an effect by its name alone.
        name = "; ".join([*applied, *(f"{text} (by hand)" for text in by_hand)])
        lines = [f"{APPLIED}: {text}" for text in applied]
        lines += [f"{BY_HAND}: {text}" for text in by_hand]
        return {
            "name": storable(f"{self.label}: {name}"),
            "img": picture("force"),
            "description": "".join(f"<p>{escape(line)}</p>" for line in lines),
            "changes": [change._asdict() for _, changes in self.parts for change in changes],
        }

    @property
    def digest(self) -> str:
        """A game system may rewrite the changes as it stores them, so they are never compared."""
        return hashlib.sha256(json.dumps(self.fields).encode()).hexdigest()[:16]

    def as_effect(self) -> Json:
        # Whoever targets the token is shown the warning, in time for their roll.
        faced = self.reminders(automatic=False, faced=True)
        warning = f"{self.label}: {'; '.join(faced)}" if faced else ""
        flags = {"bearing": self.label, "digest": self.digest, "warning": warning}
        return self.fields | {"flags": {"kyberlink": flags}}


def _changes(stage: Stage, who: str, bearing: Bearing) -> Sequence[EffectChange] | None:
    try:
        return stage.system.changes(cast.with_aliases(stage, who), bearing, stage.facts.settings)
    except Invalid:  # a kept sheet may stand in for an actor that cannot be read
        return ()


def loans(stage: Stage, who: str, bearings: Iterable[Bearing]) -> list[Loan]:
    causes: dict[str, list[tuple[Bearing, Sequence[EffectChange]]]] = {}
    for bearing in bearings:
        if (changes := _changes(stage, who, bearing)) is not None:
            causes.setdefault(bearing.label, []).append((bearing, changes))
    return [Loan(label, parts, stage.system.faced) for label, parts in causes.items()]


def on(actor: ActorFact) -> dict[str, EffectFact]:
    return {effect.bearing: effect for effect in actor.effects if effect.bearing}


def order(actor: ActorFact, due: Sequence[Loan]) -> dict[str, list[Json | str]]:
    """One that somebody has disabled stays so, and its reminders say that it is not applied."""
    there = on(actor)
    kept = [(there[loan.label], loan) for loan in due if loan.label in there]
    staying = {effect.id for effect, _ in kept}
    return {
        "add": [loan.as_effect() for loan in due if loan.label not in there],
        "update": [{"_id": e.id} | loan.as_effect() for e, loan in kept if e.digest != loan.digest],
        "remove": [e.id for e in actor.effects if e.bearing and e.id not in staying],
    }


def notes(name: str, actor: ActorFact, due: Iterable[Loan], *, attacking: bool) -> Iterator[str]:
    """What bears on the attacker's roll. It goes by what the actor really carries."""
    there = on(actor)
    for loan in due:
        effect = there.get(loan.label)
        working = effect is not None and not effect.disabled and effect.digest == loan.digest
        for automatic in (False, True):
            state = APPLIED if automatic and working else BY_HAND
            for text in loan.reminders(automatic=automatic, faced=not attacking):
                yield f"{state}: {name}, {loan.label}: {text}"


def secret_notes(stage: Stage, who: str, *, attacking: bool) -> Iterator[str]:
    """For the GM alone: what hidden effects do to the attacker's roll."""
    play = stage.table.browse()
    name, known = play.character(who).name, list(play.game.bearings(play, who))
    for effect in play.effects_on(who):
        play.draft.put(structs.replace(effect, hidden=False))
    for bearing in play.game.bearings(play, who):
        if bearing not in known and (bearing.on in stage.system.faced) != attacking:
            replaces = any((one.label, one.on) == (bearing.label, bearing.on) for one in known)
            yield f"{SECRET}: {name}, {bearing.label}: {bearing.reminder}" + ", in all" * replaces
