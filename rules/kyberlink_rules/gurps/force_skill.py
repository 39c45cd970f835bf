"""A Force skill as the core sees it."""

from collections.abc import Iterable, Mapping, Sequence

from ..core.attempt import Attempt
from ..core.errors import NotAllowed
from ..core.fields import Field
from ..core.game import Plan, Power, Reach
from ..core.play import Figure, Play
from ..core.prospects import Idea
from ..core.records import Character, Value
from .feat import Feat
from .fighting.feats import ideas_for
from .sheet import ATTRIBUTES, sheet_of, title_of
from .skill import Needs, Skill


class ForceSkill(Power):
    group = "Force skills"

    def __init__(self, skill: Skill) -> None:
        self.skill = skill
        self.id, self.name, self.summary = skill.id, skill.name, skill.summary
        self.manual = skill.manual

    def facts(self) -> Mapping[str, str]:
        skill, default = self.skill, self.skill.default
        side = f", {skill.side.title()} Side" if skill.side != "neither" else ""
        facts = {
            "Skill": f"{ATTRIBUTES[skill.based_on]}/{skill.difficulty}{side}",
            "Prerequisites": _in_words(skill.needs),
            "Default": f"{title_of(default[0])}−{-default[1]}" if default else "",
            "Origin": "The supplement only names it, so all of this is Kyberlink's own"
            * skill.supplied,
        }
        return {label: fact for label, fact in facts.items() if fact}

    def rating(self, character: Character) -> str | None:
        level = self.skill.level(character)
        if level is None:
            return None
        learned = level == sheet_of(character).skills.get(self.id)
        return str(level) if learned else f"{level} by default"

    def fields(self, character: Character, options: Mapping[str, Value]) -> Sequence[Field]:
        return self.skill.fields(character, options)

    def takes_targets(self, options: Mapping[str, Value]) -> bool:
        return self.skill.mode(options).aim.takes_targets

    def plan(self, attempt: Attempt) -> Plan:
        return Feat(attempt, self.skill)

    def reach(self, attempt: Attempt) -> Reach:
        aim = self.skill.mode(attempt.options).aim
        rings = aim.rings(attempt, self.skill)
        try:
            return Reach(rings, Feat(attempt, self.skill).subjects if aim.area else None)
        except NotAllowed:
            return Reach(rings, ())

    def ideas(self, play: Play, user: Figure) -> Iterable[Idea]:
        return ideas_for(play, user, self.skill)


def _in_words(needs: Needs) -> str:
    parts = [
        *map(title_of, needs.all_of),
        " or ".join(map(title_of, needs.one_of)),
        f"{needs.others} other Force skills" * bool(needs.others),
        f"{needs.dark_others} other Dark Side skills" * bool(needs.dark_others),
        f"IQ {needs.iq}" * bool(needs.iq),
    ]
    return ", ".join(filter(None, parts))
