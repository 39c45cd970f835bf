"""Ordinary checks and attacks, which the Force's talents and ongoing effects reach."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from ..core.attempt import Attempt
from ..core.errors import NotAllowed
from ..core.fields import Field, Pick, read_option
from ..core.game import Manual, Plan, Power
from ..core.places import voids
from ..core.play import Figure, Play
from ..core.prospects import Idea, Options
from ..core.records import Character
from . import harm
from .attack import Foes, WeaponStrike, chosen_weapon
from .blocks import Inflict, for_the_encounter
from .conditions import FOCUSED, FfgCondition, Task
from .feat import Feat
from .fights.ideas import ideas_of
from .notebook import noted
from .power import fields_of
from .rolls import SITUATION, AnyCheck, Initiative, Knack, Sway, skill_field
from .sheet import tracks_strain
from .skills import title_of
from .talents import SWAYING, talent
from .terms import Term
from .use import Aid, Block, Dues, Form, Fuel, Mode, Result, offered

UNAIDED = "none"


class Action(Power):
    """One mode, which a power or a talent may join with its Force dice."""

    group = "Other actions"

    def __init__(
        self,
        mode: Mode,
        summary: str,
        manual: Manual,
        aids: Sequence[Aid] = (),
        purpose: Callable[[Form], str] | None = None,
        open_to: Callable[[Character], bool] = lambda character: True,
    ) -> None:
        self.id, self.name, self.summary, self.manual = mode.id, mode.label, summary, manual
        self.mode, self.aids, self.open_to = mode, {aid.id: aid for aid in aids}, open_to
        self.purpose = purpose or (lambda form: mode.id)

    def conditions(self) -> Iterable[FfgCondition]:
        return (kind for block in self.mode.blocks for kind in block.conditions())

    def rating(self, character: Character) -> str | None:
        return "" if character.kind != "object" and self.open_to(character) else None

    def _serving(self, form: Form) -> list[Aid]:
        return [aid for aid in self.aids.values() if aid.serves(form, self.purpose(form))]

    def _force(self, form: Form) -> Pick:
        serving = list(self.aids.values()) if form.is_blank else self._serving(form)
        safe = {aid.id: aid.name for aid in serving if not (aid.risky or form.is_blank)}
        # One that does not serve is still a real choice, which the rules refuse with the reason.
        asked = (aid for aid in self.aids.values() if aid.id == form.options.get("force"))
        choices = safe | {UNAIDED: "None"} | {aid.id: aid.name for aid in (*serving, *asked)}
        return Pick("force", "Force dice from", choices, offered_to=offered(bool(serving)))

    def _joined(self, form: Form) -> tuple[Mode, Aid | None]:
        def work() -> tuple[Mode, Aid | None]:
            aid = self.aids.get(str(read_option(self._force(form), form.options.get("force"))))
            return self._with(aid), aid

        return noted(form.character, (self, "joined", *form.options.items()), work)

    def _with(self, aid: Aid | None) -> Mode:
        return replace(self.mode, blocks=(*self.mode.blocks, *aid.blocks)) if aid else self.mode

    def fields(self, character: Character, options: Options) -> Sequence[Field]:
        form = Form(character, "", options)
        return noted(character, (self, *options.items()), lambda: self._fields(form))

    def _fields(self, form: Form) -> Sequence[Field]:
        mode, aid = self._joined(form)
        fields = fields_of(mode, form._replace(power=aid.id if aid else ""))
        return (*fields[:1], *([self._force(form)] if self.aids else []), *fields[1:])

    def takes_targets(self, options: Options) -> bool:
        # Some talents depend on whom a social check is aimed at, even if nobody opposes it.
        if "difficulty" in options and options.get("skill") not in SWAYING:
            return options["difficulty"] == "opposed"
        return self._with(self.aids.get(str(options.get("force")))).aim.takes_targets

    def ideas(self, play: Play, user: Figure) -> Iterable[Idea]:
        return ideas_of(play, user, "", self.mode, {})

    def plan(self, attempt: Attempt) -> Plan:
        form = Form(attempt.actor.character, "", attempt.options)
        if self.rating(form.character) is None:
            raise NotAllowed(f"{attempt.actor.name} has no use of {self.name}.")
        mode, aid = self._joined(form)
        if aid and aid not in self._serving(form):
            raise NotAllowed(f"{attempt.actor.name} cannot add {aid.name} to that.")
        if aid and voids.holds(attempt.play, attempt.actor.token):
            mode, aid = self.mode, None
        title = title_of(attempt.text("weapon")) or self.name
        power = aid.id if aid and not aid.is_talent else ""
        return Feat(attempt, mode, power, f"{title} with {aid.name}" if aid else title)


class Recover(Block):
    rolls_a_skill = True

    def offers(self, form: Form) -> Iterable[Field]:
        def pool(skill: str) -> int:
            return form.sheet.skills.get(skill, 0) + form.sheet.score(
                form.sheet.characteristic_for(skill)
            )

        return [
            skill_field("skill", "Skill", sorted(("discipline", "cool"), key=pool, reverse=True))
        ]

    def task(self, feat: Feat) -> Task:
        return Task(feat.attempt.text("skill"), optional=True)

    def describe(self, feat: Feat) -> str:
        return "recover 1 strain for each success"

    def apply(self, feat: Feat, result: Result) -> None:
        amount = max(0, result.successes) + result.shown.light
        if not harm.heal(feat.play, feat.actor.id, "strain", amount):
            feat.play.note("{0} recovers no strain.", feat.actor.id)


class Balance(Block):
    def fuel(self, feat: Feat) -> Fuel:
        return Fuel()

    def describe(self, feat: Feat) -> str:
        return "1 more for each light pip"


class Strenuous(Block):
    def dues(self, feat: Feat) -> Dues:
        return Dues(strain=1)


_TALENT_AIDS = (
    Aid(
        "overwhelm_emotions",
        "Overwhelm Emotions",
        dict.fromkeys(SWAYING, ""),
        (Sway(),),
        True,
        True,
    ),
    Aid("balance", "Balance", {"recover": ""}, (Balance(),), is_talent=True),
)
_FORAGER = Knack("forager", "Forager: seeking food, water or shelter", Term("Forager", setback=-2))


def actions(lent: Sequence[Aid]) -> list[Action]:
    """`lent` are the ways in which Force powers join these checks."""

    def aids(*purposes: str) -> list[Aid]:
        return [aid for aid in (*lent, *_TALENT_AIDS) if aid.covers.keys() & set(purposes)]

    return [
        Action(
            Mode("attack", "Attack", (Foes(), WeaponStrike(), *SITUATION), hostile=True),
            "Shoot or strike, with the Force's help and against its defences.",
            Manual(
                "Melee is Average. A shot is Easy, Average, Hard or Daunting at short, medium, long"
                " or extreme range. Defence adds Setback dice, and Adversary upgrades the"
                " difficulty. A hit deals the weapon's damage plus the net successes, less Protect,"
                " Parry or Reflect, and soak. Pierce, Breach, Stun Damage, Accurate, Inaccurate,"
                " Vicious and Auto-fire are played. A roll that is good for a Critical Injury"
                " gives you a button for it.",
                "Whether the weapon has a stun setting, its other qualities, cover, and what else"
                " the advantage, threat, Triumphs and Despairs bring.",
                "A shot at an engaged target is one step harder with Ranged (Light), and two with"
                " Ranged (Heavy). Auto-fire rolls against the hardest target, spends every two"
                " advantage or Triumph on a further hit, and takes the targets in turn. A sheet"
                " with no weapons is offered four common ones.",
            ),
            aids("brawl"),
            lambda form: chosen_weapon(form).skill,
        ),
        Action(
            Mode("check", "Skill check", (AnyCheck(), *SITUATION, _FORAGER)),
            "Any skill, against a difficulty or a target, with every talent and effect counted.",
            Manual(
                "In an opposed check only the user rolls, and the target's pool becomes the"
                " difficulty. Influence and Enhance add their Force dice wherever they can."
                " Overwhelm Emotions adds them when chosen: each light pip is a success for Charm"
                " and a failure for Coercion or Deception, and each dark pip the reverse.",
                "The difficulty, and what the result means.",
                "It counts as an action only on the character's own turn in a combat. Off their"
                " turn the incapacitated may roll, but add no power. Overwhelm Emotions costs"
                " nothing for either colour, and does nothing to a droid or to someone immune.",
            ),
            aids(*SWAYING, "athletics"),
            lambda form: str(form.options.get("skill", "discipline")),
        ),
        Action(
            Mode("initiative", "Initiative", (Initiative(), *SITUATION), effort="incidental"),
            "A Simple check of Vigilance or Cool, with Foresee for those who have it.",
            Manual(
                "It tells the successes and the advantage.", "Entering them in the turn tracker."
            ),
            aids("initiative"),
        ),
        Action(
            Mode("recover", "Recover strain", (Recover(), *SITUATION), effort="reflex"),
            "Catch your breath after an encounter.",
            Manual(
                "A Simple check of Discipline or Cool heals 1 strain for each success. Balance adds"
                " the uncommitted Force dice, and each light pip heals 1 more.",
                "When an encounter is over.",
                "Someone whom strain has incapacitated may roll too.",
            ),
            aids("recover"),
            open_to=tracks_strain,
        ),
        Action(
            Mode(
                *("intense_focus", "Intense Focus"),
                (Strenuous(), Inflict(FOCUSED, "upgrade the next check", for_the_encounter)),
                effort="maneuver",
            ),
            "A maneuver and 1 strain upgrade the next skill check.",
            Manual(
                "The next check or attack that Kyberlink rolls is upgraded once.",
                rulings="It does not add up, and is lost when the encounter ends.",
            ),
            open_to=lambda character: talent(character, "intense_focus") > 0,
        ),
    ]
