from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from ...core.errors import NotAllowed
from ...core.fields import Field, Number
from ...core.game import Bearing, Manual, Status
from ...core.play import Figure, Play
from ...core.records import Character, Effect
from .. import armory, harm, odds
from ..ability import Ability, Mode, Step, Way
from ..actions import Action
from ..aims import Oneself
from ..attack import Attack
from ..bearings import WORDS, open_code, told
from ..blocks import Keep
from ..codes import Code
from ..conditions import D6Condition, Task
from ..damage import suffer
from ..defenses import Defense, Exchange, Threat, defending
from ..dice import MOST_DICE
from ..efforts import Effort
from ..feat import Feat
from ..harm import Harm
from ..rolls import ability, skill_roll, total_of
from ..sheet import Weapon, sheet_of
from ..terms import At

CONTROL_DICE = Number(
    "control_dice",
    "Control dice added to damage",
    low=-MOST_DICE,
    high=MOST_DICE,
    whole=True,
    blank="all",
    matters=lambda play, who: play.has(who, "lightsaber_combat"),
)


def _guide(play: Play, effect: Effect, task: Task) -> Code:
    if task.skill != "lightsaber":
        return Code()
    return total_of(
        ability(play, effect.subject, replace(task, skill="sense", specialization=None))
    )


def _bearings(play: Play, effect: Effect) -> Iterator[Bearing]:
    who, name = effect.subject, GUIDED_BLADE.name
    sense, control = open_code(play, who, "sense"), open_code(play, who, "control")
    words = f"{told(play, who, sense, 'adds Sense')} to lightsaber attacks and parries"
    yield Bearing(name, "lightsaber", sense.in_pips, words)
    # How much is its wielder's choice, at each blow.
    words = f"add up to {told(play, who, control, 'Control').lstrip('+')} to the blade's damage"
    yield Bearing(name, WORDS, control.in_pips, words)


def _hone(action: Action, weapon: Weapon) -> Code:
    if not weapon.is_lightsaber:
        return Code()
    control = total_of(ability(action.play, action.actor.id, action.task("control")))
    if CONTROL_DICE.id not in action.attempt.options:
        return control
    dice = action.attempt.whole(CONTROL_DICE.id)
    if abs(dice) > control.dice:
        raise NotAllowed(f"{action.actor.name} can add or take at most {control.dice}D of damage.")
    return Code(dice)


def _meet_bolts(play: Play, victim: Figure, threat: Threat) -> Iterator[Defense]:
    armed = any(weapon.is_lightsaber for weapon in armory.carried(victim.character).values())
    if not (threat.bolt and armed):
        return
    task = defending(play, victim, threat, "parry", "lightsaber")
    yield Defense("parry", "Parry", skill_roll(play, victim.id, task), task.actions, forceful=True)
    both = replace(task, actions=task.actions + 1)
    aim = skill_roll(play, victim.id, replace(both, skill="control", purpose="attack"))
    if aim.has_dice and not threat.returned:
        yield Defense(
            "redirect",
            "Parry, and send it back",
            skill_roll(play, victim.id, both),
            both.actions,
            counts_as="parry",
            on_success=lambda: _send_back(play, victim, aim, threat),
            riposte=lambda: _returned_harm(play, victim, aim, threat),
            forceful=True,
        )


def _returned(play: Play, user: Figure, aim: Effort, shot: Threat) -> Exchange:
    back = replace(shot, attacker=user, name="A redirected bolt", returned=True)
    return Exchange(play, aim, shot.attacker, back)


def _returned_harm(play: Play, user: Figure, aim: Effort, shot: Threat) -> Harm:
    if play.table.secret_sheets and not shot.attacker.character.npc:
        return harm.USUAL_HIT.times(odds.chance(aim.shape, 0, (harm.USUAL_ATTACK,)))
    back = _returned(play, user, aim, shot)
    return back.harm().times(back.likelihood)


def _send_back(play: Play, user: Figure, aim: Effort, shot: Threat) -> None:
    play.note("{0} sends the bolt back.", user.id)
    if _returned(play, user, aim, shot).play_out().success:
        suffer(play, shot.attacker, shot.hit)


GUIDED_BLADE = D6Condition(
    "lightsaber_combat",
    Status(
        "lightsaber_combat",
        "Lightsaber Combat",
        "Adds Sense to lightsaber rolls and Control to its damage. Can parry and redirect bolts.",
        "lets the Force guide the blade",
        "is no longer guided by the Force",
    ),
    bonus=_guide,
    bears=_bearings,
    hones=_hone,
    defends=_meet_bolts,
)


class Guide(Keep):
    def require(self, feat: Feat) -> None:
        super().require(feat)
        if self._has_failed(feat.play, feat.actor.id):
            feat.play.forbid(f"{feat.actor.name} has failed at {feat.title} in this fight already.")

    def _has_failed(self, play: Play, who: str) -> bool:
        return bool(play.clock.combat) and play.recall("blade_unguided", who) == play.clock.combat

    def ways(self, play: Play, user: Figure, mode: Mode) -> Iterable[Way]:
        return () if self._has_failed(play, user.id) else super().ways(play, user, mode)

    def failed(self, feat: Feat) -> None:
        play, who = feat.play, feat.actor.id
        if play.clock.combat:
            play.remember("blade_unguided", who, value=play.clock.combat, until="end_scene")
            play.note("{0} must rely on plain skill for the rest of this fight.", who)


class GuidedAttack(Attack):
    def extra_fields(self, character: Character, weapon: Weapon) -> Sequence[Field]:
        known = LIGHTSABER_COMBAT.id in sheet_of(character).powers
        return [CONTROL_DICE] * (known and weapon.is_lightsaber)


LIGHTSABER_COMBAT = Ability(
    "lightsaber_combat",
    "Lightsaber Combat",
    "Let the Force guide your lightsaber.",
    (
        Mode(
            Oneself(),
            (Step("control", At("moderate")), Step("sense", At("easy"))),
            (Guide(GUIDED_BLADE, usually=True),),
        ),
    ),
    Manual(
        "Sense is added to lightsaber attacks and parries, and Control to damage. An attack's"
        " `control_dice` adds fewer dice, or takes some off. Blaster bolts can be parried, and for"
        " one more action sent back with a Control roll. Failing in combat bars it for that fight.",
        rulings="A bolt goes back at whoever fired it, against the same range's difficulty or their"
        " defence, and does its own damage. It cannot be sent back twice.",
    ),
)
