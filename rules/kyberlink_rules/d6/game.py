"""D6 with its list of Force powers, as the core sees it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from difflib import get_close_matches

from ..core.errors import Invalid
from ..core.game import SheetCheck
from ..core.play import Figure, Play
from . import pacing
from .ability import Ability
from .base import D6Game
from .check import SkillRoll
from .contests import opposed
from .damage import Hit
from .defenses import Defense, Threat
from .force_power import ForcePower
from .homebrew.abilities import D6Recipe
from .powers.lightsaber_combat import GuidedAttack
from .reacting import Defend
from .sheet import POWER_SPELLINGS, D6Sheet, settings_of, sheet_of
from .skills import title_of


class UsingTheForce(D6Game):
    id = "d6"
    name = "D6"
    spellings = POWER_SPELLINGS
    rulings = {
        **D6Game.rulings,
        "upkeep": "The actions that a power takes in each round that it is kept up.",
    }
    recipe_type = D6Recipe

    def __init__(self, abilities: Sequence[Ability]) -> None:
        self.abilities = {ability.id: ability for ability in abilities}
        names = {ability.id: ability.name for ability in abilities}
        blocks = [block for one in abilities for mode in one.modes for block in mode.blocks]
        defend = Defend({"parry": "Parry", "redirect": "Send it back", "absorb": "Absorb"})
        others = (GuidedAttack(), defend, SkillRoll())
        super().__init__(
            [*(ForcePower(ability, names) for ability in abilities), *others],
            [pacing.CONCENTRATING, *(kind for block in blocks for kind in block.conditions())],
            {"defense": ("dodge", "parry", "redirect", "none"), "absorb": ("absorb", "none")},
        )
        self.wards = [ability.ward for ability in abilities if ability.ward]
        self._resorts = [one.id for one in abilities if any(mode.despite for mode in one.modes)]
        self._counters = [(one.id, one.counters) for one in abilities if one.counters]

    def with_powers(self, recipes: Sequence[D6Recipe]) -> "UsingTheForce":
        for recipe in recipes:
            for id in set(recipe.needs) & (self.powers.keys() - self.abilities.keys()):
                raise Invalid(f"needs: {self.powers[id].name} is not a Force power.")
        own = (recipe.ability(self.conditions) for recipe in recipes)
        return UsingTheForce([*self.abilities.values(), *own])

    def upkeep(self, play: Play, power: str | None) -> int:
        if power in self.abilities and settings_of(play).upkeep == "each_skill":
            return len(self.abilities[power].skills)
        return 1

    def counters(self, play: Play, victim: Figure, threat: Threat) -> Iterable[Defense]:
        yield from super().counters(play, victim, threat)
        for _, counters in self._counters:
            yield from counters(play, victim, threat)

    def soak(self, play: Play, victim: Figure, hit: Hit) -> Defense | None:
        known = sheet_of(victim.character).powers
        for id, counters in self._counters:
            if id in known:
                threat = Threat(victim, "", hit, opposed(victim.id))
                if found := [one for one in counters(play, victim, threat) if one.soaks]:
                    return found[0]
        return None

    def last_resorts(self, play: Play, user: Figure) -> bool:
        known = sheet_of(user.character).powers
        resorts = (self.powers[id] for id in self._resorts if id in known)
        return any(True for power in resorts for _ in power.ideas(play, user))

    def combat_ended(self, play: Play) -> None:
        super().combat_ended(play)
        pacing.finish_all(play)

    def check_sheet(self, play: Play, who: str) -> SheetCheck:
        checked, sheet = super().check_sheet(play, who), sheet_of(play.character(who))
        problems = [problem for id in sheet.powers for problem in self._problems(sheet, id)]
        return replace(checked, problems=[*checked.problems, *problems])

    def _problems(self, sheet: D6Sheet, id: str) -> Iterator[str]:
        ability = self.abilities.get(id)
        if ability is None:
            near = [
                self.abilities[one].name for one in get_close_matches(id, self.abilities, 1, 0.8)
            ]
            hint = f" Is it {near[0]}?" if near else " Roll its skills with Skill roll."
            yield f"Kyberlink does not know the power {title_of(id)}.{hint}"
            return
        if missing := [
            self.abilities[one].name for one in self._required(id) if one not in sheet.powers
        ]:
            yield f"{ability.name} requires {', '.join(missing)}."
        if lacking := [title_of(skill) for skill in ability.skills if not sheet.knows(skill)]:
            yield f"{ability.name} cannot be rolled without {' and '.join(lacking)}."

    def _required(self, id: str) -> list[str]:
        """With whatever those require in turn."""
        found = list(self.abilities[id].requires)
        for one in found:  # which grows
            found += [more for more in self.abilities[one].requires if more not in found]
        return found
