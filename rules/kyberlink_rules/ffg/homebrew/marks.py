"""A power's own status, and the hooks that it stands for."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Annotated

from msgspec import Meta

from ...core.errors import Invalid
from ...core.house.recipes import Mark, Title, doc
from ...core.house.understanding import one_of
from ...core.names import listed
from ...core.records import Effect, Value
from ..conditions import Effort, FfgCondition, Task
from ..dice import counted
from ..powers.bind import GRIPPED
from ..skills import COMBAT_SKILLS, SKILLS, Characteristic, title_of
from ..terms import Term

Few = Annotated[int, Meta(ge=0, le=3)]
Some = Annotated[int, Meta(ge=0, le=10)]
Scores = Annotated[dict[Characteristic, Annotated[int, Meta(ge=-3, le=3)]], Meta(max_length=6)]

_COMBAT = "combat"


class FfgMark(Mark, frozen=True, kw_only=True):
    boost: Annotated[Few, doc("Boost dice on their checks.")] = 0
    setback: Annotated[Few, doc("Setback dice on their checks.")] = 0
    upgrades: Annotated[Few, doc("Upgrades of their checks.")] = 0
    difficulty_upgrades: Annotated[Few, doc("Upgrades of their checks' difficulty.")] = 0
    success: Annotated[Few, doc("Automatic successes on their checks.")] = 0
    failure: Annotated[Few, doc("Automatic failures.")] = 0
    advantage: Annotated[Few, doc("Automatic advantage.")] = 0
    threat: Annotated[Few, doc("Automatic threat.")] = 0
    skills: Annotated[
        Annotated[tuple[Title, ...], Meta(max_length=12)],
        doc("The only skills that all of those reach. `combat` stands for the six of combat."),
    ] = ()
    defense: Annotated[Few, doc("Setback dice on attacks against them.")] = 0
    adversary: Annotated[Few, doc("Upgrades of the difficulty of attacks against them.")] = 0
    exposed: Annotated[Few, doc("Boost dice on attacks against them.")] = 0
    times_a_round: Annotated[Few, doc("How many checks a round it reaches. With 0, all.")] = 0
    characteristics: Annotated[Scores, doc("Changes such as `{ brawn = 1 }`, within 1 to 6.")] = {}
    pierce: Annotated[Some, doc("The Pierce of their attacks, unless a weapon's is higher.")] = 0
    no_actions: Annotated[bool, doc("They take no actions.")] = False
    no_maneuvers: Annotated[bool, doc("They take no maneuvers.")] = False
    strain_to_act: Annotated[Some, doc("The strain that each of their actions costs.")] = 0

    @property
    def facts(self) -> Mapping[str, Value]:
        """What its hooks read from an effect."""
        facts = {"uses": self.times_a_round, "strain": self.strain_to_act}
        return {name: number for name, number in facts.items() if number}

    def condition(self, id: str, *, voluntary: bool, for_the_encounter: bool) -> FfgCondition:
        own, incoming, skills = self._on_checks, self._on_attacks, self._skills()
        changes, guards = any(own.amounts), any(incoming.amounts)
        if self.skills and not changes:
            raise Invalid("status.skills: add something for them to get, such as boost = 1.")
        if self.times_a_round and not (changes or guards):
            raise Invalid("status.times_a_round: this status adds nothing to any check.")

        def on_a_check(effect: Effect, task: Task) -> Term | None:
            return own if not skills or task.skill in skills else None

        stops: dict[Effort, bool] = {"action": self.no_actions, "maneuver": self.no_maneuvers}
        grips = bool(self.strain_to_act)
        return FfgCondition(
            id,
            replace(self.status(id, " ".join(self._sentences())), voluntary=voluntary),
            lasts_until="end_scene" if for_the_encounter else None,
            stops=tuple(effort for effort, stopped in stops.items() if stopped),
            raises={name: by for name, by in self.characteristics.items() if by},
            pierce=(lambda play, character: self.pierce) if self.pierce else None,
            own=on_a_check if changes else None,
            incoming=(lambda effect, attacker: incoming) if guards else None,
            rationed=bool(self.times_a_round),
            on_action=GRIPPED.on_action if grips else None,
            burden=GRIPPED.burden if grips else None,
            reminds=GRIPPED.reminds if grips else None,
        )

    @property
    def _on_checks(self) -> Term:
        names = ("boost", "setback", "upgrades", "difficulty_upgrades")
        symbols = ("success", "failure", "advantage", "threat")
        return Term(self.name, **{name: getattr(self, name) for name in (*names, *symbols)})

    @property
    def _on_attacks(self) -> Term:
        label = f"Target: {self.name}"
        return Term(
            label, boost=self.exposed, setback=self.defense, difficulty_upgrades=self.adversary
        )

    def _named(self) -> list[str]:
        return [one_of(name, (_COMBAT, *SKILLS), "status.skills") for name in self.skills]

    def _skills(self) -> set[str]:
        return {s for id in self._named() for s in (COMBAT_SKILLS if id == _COMBAT else [id])}

    def _sentences(self) -> Iterator[str]:
        """For a status that has no summary of its own."""
        if any(self._on_checks.amounts):
            skills = listed(id if id == _COMBAT else title_of(id) for id in self._named())
            yield f"Adds {self._on_checks.share().dice} to {skills or 'all'} checks."
        if any(self._on_attacks.amounts):
            yield f"Adds {self._on_attacks.share().dice} to attacks on them."
        if self.times_a_round:
            yield f"It reaches {counted(self.times_a_round, 'check')} a round."
        for name, by in self.characteristics.items():
            yield f"{name.title()} is {abs(by)} {'lower' if by < 0 else 'higher'}."
        yield from [f"Their attacks have Pierce {self.pierce}."] * bool(self.pierce)
        yield from ["Takes no actions."] * self.no_actions
        yield from ["Takes no maneuvers."] * self.no_maneuvers
        yield from [f"Each action costs {self.strain_to_act} strain."] * bool(self.strain_to_act)
