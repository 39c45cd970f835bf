"""A plain skill or attribute roll, so that what the Force adds or takes reaches it."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple, cast

from msgspec import structs

from ..core.attempt import Attempt
from ..core.errors import NotAllowed
from ..core.fields import Field, Flag, Number, Pick
from ..core.game import Manual
from ..core.plain import PlainPower
from ..core.play import Figure, Play
from ..core.records import Character, Value
from ..core.rolling.checks import Check, Modifier
from .ability import force_check
from .actions import Action
from .checks import attribute_check, based_on, skill_modifiers, use_up
from .conditions import UNAWARE, Foil, Task, conditions_on, kinds_on, require_able
from .reflexes import Stamina, skill_for
from .rolls import LOWEST_SKILL, contest_chance, roll, victory
from .sheet import ATTRIBUTES, Attribute, is_skill, settings_of, sheet_of, title_of
from .word import heeded

SENSES = {
    "vision": "Vision",
    "hearing": "Hearing",
    "smell": "Taste and Smell",
    "touch": "Touch",
    "other_sense": "Another sense",
}
LENT = "lent"
SHARPENED = "Magnified sense"


class Special(NamedTuple):
    """An attribute, rolled for a purpose."""

    label: str
    attribute: Attribute
    trait: str = ""  # that it takes
    secret: bool = False


SPECIALS = {
    **{id: Special(name, "per") for id, name in SENSES.items()},
    "resolve": Special("Will against interrogation, torture or mental attack", "will"),
    "endurance": Special("HT against bleeding or a hazard, or to recover", "ht"),
    "danger_sense": Special("Danger Sense", "per", "danger_sense", secret=True),
    "intuition": Special("Intuition", "iq", "intuition", secret=True),
    "empathy": Special("Empathy", "iq", "empathy", secret=True),
    "animal_empathy": Special("Animal Empathy", "iq", "animal_empathy", secret=True),
    "plant_empathy": Special("Plant Empathy", "iq", "plant_empathy", secret=True),
}


def endurance_check(play: Play, who: Figure, why: str) -> Check:
    """HT, or a skill that stands in for it where that is higher."""
    checks = [attribute_check(play, who.character, "ht", why)]
    if skill := skill_for(play, who, Stamina):
        checks.append(force_check(play, who, skill, why=why))
    return max(checks, key=lambda check: check.target)


class PlainRoll(Action):
    def __init__(self, attempt: Attempt) -> None:
        super().__init__(attempt)
        chosen = attempt.text("skill")
        # An attribute is also rolled to resist, which takes no strength.
        self.strenuous = chosen not in ATTRIBUTES and chosen not in SPECIALS
        self.secret = chosen in SPECIALS and SPECIALS[chosen].secret
        self.task, check = self._skill(chosen) if self.strenuous else self._attribute(chosen)
        self.title = check.label
        self.foil, self.hidden = self._foil()
        against = self.foil.modifiers.items() if self.foil else ()
        self.check = heeded(self.play, check.plus(*(Modifier(*p, self.hidden) for p in against)))
        if self.foil and self.foil.check:
            self.foil = self.foil._replace(check=heeded(self.play, self.foil.check, "resistance"))
        if self.check.target < LOWEST_SKILL:
            self.play.forbid(f"{check.label} would be at {self.check.target}. It takes at least 3.")

    def _attribute(self, chosen: str) -> tuple[Task, Check]:
        play, actor = self.play, self.actor
        perceives = (SPECIALS[chosen].attribute if chosen in SPECIALS else chosen) == "per"
        if perceives and play.has(actor.id, *UNAWARE):
            require_able(play, actor)
        if chosen in ATTRIBUTES:
            return Task(chosen), attribute_check(play, actor.character, chosen)
        special = SPECIALS[chosen]
        task = Task(special.attribute, purpose=chosen)
        if chosen == "endurance":
            return task, endurance_check(play, actor, "to endure")
        if play.has(actor.id, {"vision": "blinded", "hearing": "deafened"}.get(chosen, "")):
            play.forbid(f"{actor.name} has no {special.label.lower()} just now.")
        check = attribute_check(play, actor.character, special.attribute, purpose=chosen)
        if chosen in SENSES:
            # A sense that the Force has sharpened gains only what an aid gives beyond that.
            sharpened = sum(m.value for m in check.modifiers if m.label == SHARPENED)
            check = check.plus(
                Modifier("Equipment", max(0, self.attempt.whole("aid") - sharpened)),
                Modifier("Darkness", -settings_of(play).darkness * (chosen == "vision")),
            )
        return task, structs.replace(check, label=special.label)

    def _skill(self, skill: str) -> tuple[Task, Check]:
        play, actor = self.play, self.actor
        sheet = sheet_of(actor.character)
        require_able(play, actor)
        if skill == LENT:
            loans = [e.data for e, _ in conditions_on(play, actor.id) if "lends" in e.data]
            if not loans:
                raise NotAllowed(f"The Force is lending {actor.name} no skill.")
            skill, attribute = str(loans[0]["lends"]), cast(Attribute, loans[0]["attribute"])
            level = sheet.score(attribute)
        else:
            attribute, level = based_on(actor.character, skill), sheet.skills[skill]
        for kind in kinds_on(play, actor.id):
            if any(is_skill(skill, barred) for barred in kind.barred_skills):
                play.forbid(f"{actor.name} cannot use {title_of(skill)}: {kind.name}.")
        task = Task(attribute, skill, "smell" if self.attempt.options.get("by_scent") else "")
        check = Check(actor.id, title_of(skill), level)
        return task, check.plus(*skill_modifiers(play, actor.id, task))

    def _foil(self) -> tuple[Foil | None, bool]:
        """What a target sets against the roll, and whether that is hidden from the players."""
        for target in self.attempt.targets if len(self.attempt.targets) == 1 else ():
            for effect, kind in conditions_on(self.play, target.id):
                foil = kind.foils and kind.foils(self.play, effect, self.actor, self.task)
                if foil and target.id != self.actor.id:
                    return foil, effect.hidden
        return None, False

    def checks(self) -> Sequence[Check]:
        return [self.check, *([self.foil.check] if self.foil and self.foil.check else [])]

    def chance(self) -> Fraction:
        if self.foil and self.foil.check is None:
            return Fraction(0)
        against = self.foil.check if self.foil else None
        known = against and self.attempt.knows(against.actor)
        return contest_chance(self.check, against if known else None)

    def perform(self) -> bool:
        play, foil, who = self.play, self.foil, self.actor.id
        with play.covertly(self.secret):
            result = roll(play, self.check)
            if self.secret:
                play.note("Tell {0} what they sense, or mislead them on a bad failure.", who)
        use_up(play, self.actor.character, self.task)
        if foil is None:
            return result.success
        with play.covertly(self.hidden):
            won = foil.check is not None and victory(result, roll(play, foil.check)) > 0
            play.note(foil.beaten if won else foil.holds, who, self.attempt.targets[0].id)
            if won and foil.on_beaten:
                foil.on_beaten()
        return won


class SuccessRoll(PlainPower):
    id = "success_roll"
    name = "Skill roll"
    summary = "Roll an ordinary skill, an attribute or a sense, with all that the Force adds."
    action = PlainRoll
    aimed = True
    manual = Manual(
        "Adds upkeep, shock, afflictions and the Force's bonuses to a skill on the sheet, an"
        " attribute or a sense. With a target, it meets that target's Light Walk (Tracking),"
        " trance (Diagnosis) or Insignificance (Per, Vision, Observation). It also rolls, in"
        " secret, the advantages that Force Sensitive includes: Danger Sense on Per, and Intuition"
        " and the three kinds of Empathy on IQ.",
        "Any modifier for the situation, and what a secret roll reveals.",
    )

    def __init__(self, force_skills: Sequence[str]) -> None:
        self.force_skills = force_skills

    def fields(self, character: Character, options: Mapping[str, Value]) -> Sequence[Field]:
        sheet = sheet_of(character)
        skills = sorted(set(sheet.skills) - {*self.force_skills, *SPECIALS, *ATTRIBUTES, LENT})
        choices = {
            **{skill: title_of(skill) for skill in skills},
            **({LENT: "The skill that Harmony lends"} if sheet.best("harmony") else {}),
            **cast(dict[str, str], ATTRIBUTES),
            **{id: s.label for id, s in SPECIALS.items() if not s.trait or sheet.trait(s.trait)},
        }
        chosen = str(options.get("skill", next(iter(choices))))
        fields: list[Field] = [Pick("skill", "Roll", choices)]
        if chosen in SENSES:
            fields.append(
                Number("aid", "Bonus from equipment", 0, high=20, whole=True, offered_to="gm")
            )
        if is_skill(chosen, "tracking"):
            fields.append(Flag("by_scent", "By scent, or anything but sight"))
        return fields
