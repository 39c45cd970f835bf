from collections.abc import Iterable, Mapping, Sequence

from ...core import effects
from ...core.errors import NotAllowed
from ...core.fields import Number
from ...core.game import Manual, Status
from ...core.play import Figure, Play
from ...core.prospects import FOR_GOOD, Idea
from ...core.records import Character, Effect, Token, Value
from ...core.rolling.checks import Modifier
from ...core.rolling.dice import PlainDice
from ...core.targets import other_target
from ..aims import Seen, SelfWithTargets
from ..blocks import Attack
from ..checks import attribute_check
from ..conditions import GONE, GurpsCondition
from ..durations import Maintain
from ..electronics import POWERED_DOWN, covers, in_blackout, surge
from ..feat import Feat
from ..fighting.feats import Occasion
from ..fighting.mettle import Change, form_of, presses
from ..fighting.odds import succeeds
from ..fighting.outlook import Outlook, supposed
from ..fighting.surges import expect_surge
from ..maintenance import fell
from ..modifiers import Gestures, Patience, Touch
from ..rolls import roll, roll_dice
from ..sheet import is_electrical, sheet_of
from ..sight import require_perceived
from ..skill import Block, Mode, Needs, Skill, Win
from ..weapons import Damage
from ..wounds import Hit, armor_against

TO_WALK_OUT = 1  # turn


def _devices_in(play: Play, blackout: Effect) -> dict[str, Figure]:
    tokens = sorted(play.draft.all(Token), key=lambda token: token.id)
    inside = [Figure(play.character(t.character), t) for t in tokens if covers(blackout, t)]
    if off_map := play.draft.get(Character, str(blackout.data["off_map"])):
        inside.append(Figure(off_map, None))
    return {f.id: f for f in inside if is_electrical(f.character) and not play.has(f.id, *GONE)}


def _resists(play: Play, blackout: Effect, device: Figure) -> bool:
    """A shielded device rolls once, however often it comes and goes."""
    key, data = f"shield {device.id}", play.draft.need(Effect, blackout.id).data
    if key in data or not sheet_of(device.character).trait("shielded"):
        return bool(data.get(key))
    check = attribute_check(play, device.character, "ht", "against the blackout")
    held = roll(play, check.plus(Modifier("The user's margin", -int(data["success"])))).success
    effects.amend(play, blackout, **{key: held})
    return held


def _cut_power(play: Play, blackout: Effect) -> None:
    inside, stopped = _devices_in(play, blackout), effects.tied(play, blackout)
    effects.end(play, [effect for effect in stopped if effect.subject not in inside], "expired")
    for id, device in inside.items():
        if all(effect.subject != id for effect in stopped) and not _resists(play, blackout, device):
            effects.begin(play, POWERED_DOWN, device, tied_to=blackout)
            fell(play, id)


BLACKOUT = GurpsCondition(
    "blackout",
    Status(
        "blackout",
        "Blackout",
        "Keeps the power from every droid, device and energy weapon in an area.",
        "stops the flow of power",
        "lets the power flow again",
    ),
    on_move=_cut_power,
)


def _powered_share(play: Play, who: Figure) -> float:
    """Of their menace."""
    form = form_of(play, who.character)
    return 1 - form.menace(lambda one: not (one.weapon and one.weapon.powered)) / form.rating.menace


class Blackout(Maintain):
    fields = (
        Number("radius", "Radius (m), around the target or the user", 1, high=100, whole=True),
    )

    def _centre(self, feat: Feat) -> Figure:
        return other_target(feat.attempt, feat.title) or feat.actor

    def require(self, feat: Feat) -> None:
        super().require(feat)
        centre, touching = self._centre(feat), feat.options["touch"]
        if centre.id == feat.actor.id and touching:
            raise NotAllowed(f"Target what {feat.actor.name} is touching.")
        if centre.id != feat.actor.id and not touching:
            require_perceived(feat.attempt, centre)

    def modifiers(self, feat: Feat) -> Iterable[Modifier]:
        radius = feat.attempt.whole("radius")
        return [Modifier(f"Radius {radius} m", -radius)]

    def remember(self, feat: Feat, win: Win) -> Mapping[str, Value]:
        centre = self._centre(feat)
        token = centre.token or Token("", "", "", 0, 0)
        return {
            **{"scene": token.scene, "x": token.x, "y": token.y, "elevation": token.elevation},
            "blackout": feat.attempt.whole("radius"),
            "off_map": "" if centre.token else centre.id,
        }

    def take_hold(self, feat: Feat, hold: Effect) -> None:
        _cut_power(feat.play, hold)

    def ideas(self, occasion: Occasion) -> Iterable[Idea]:
        def ease(one: Figure) -> float:
            if in_blackout(occasion.play, one.token):
                return 0
            if is_electrical(one.character):
                return 5
            helped = occasion.company.friends and presses(occasion.user, one)
            return _powered_share(occasion.play, one) if helped else 0

        return [Idea({}, "foe", extras=[{"radius": 3}], ease=ease)]

    def expect_hold(self, feat: Feat, outlook: Outlook) -> None:
        play, user, wins = feat.play, feat.actor, outlook.wins[feat.actor.id]
        area = supposed(BLACKOUT, user.id, user.id, self.remember(feat, Win(user, 0, 0, 0)))
        outlook.details.append(f"blackout of {feat.attempt.whole('radius')} m")
        for one in (user, *play.figures_around(user)):
            if not (one.token and covers(area, one.token)) or in_blackout(play, one.token):
                continue
            if is_electrical(one.character):
                sheet, stops = sheet_of(one.character), wins.chance
                if sheet.trait("shielded"):
                    stops -= sum(odds * succeeds(sheet.ht - by, True) for by, odds in wins.margins)
                outlook.begin(POWERED_DOWN, one, stops, FOR_GOOD)
            elif one.character.kind != "object":
                outlook.sway(one, wins.chance, TO_WALK_OUT, Change(-_powered_share(play, one)))


def _overload(margin: int) -> Hit:
    return Hit(Damage(PlainDice(2, margin), "burn"), "a surge")


class Surge(Block):
    def require(self, feat: Feat) -> None:
        if not is_electrical(feat.subject.character):
            feat.play.forbid(f"{feat.subject.name} is neither a droid nor an Electrical object.")
        if feat.play.has(feat.subject.id, *GONE):
            raise NotAllowed(f"{feat.subject.name} is wrecked already.")

    def cost(self, feat: Feat) -> int:
        return 1

    def describe(self, feat: Feat) -> str:
        return "2d plus the margin in burning damage. It takes no HP, but may knock the device out."

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        play, who, (win,) = feat.play, feat.actor.id, wins
        hit, device = _overload(win.margin), win.subject
        basic = roll_dice(play, who, "Surge", hit.damage.dice, victim=device.id)
        dr = armor_against(play, device.character, hit)
        if not surge(play, device, basic - dr, who):
            play.note("{0} rides out the surge.", device.id)

    def ideas(self, occasion: Occasion) -> Iterable[Idea]:
        if any(is_electrical(foe.character) for foe in occasion.company.foes):
            yield Idea({}, "foe", ease=lambda one: is_electrical(one.character))

    def expect(self, feat: Feat, outlook: Outlook) -> None:
        margins = outlook.wins[feat.subject.id].margins
        expect_surge(outlook, feat.subject, [(odds, _overload(by)) for by, odds in margins])


CONTROL_ENERGY = Skill(
    "control_energy",
    "Control Energy",
    "Cut the power in an area, or overload a device.",
    (
        Mode(
            "blackout",
            "Stop the power",
            SelfWithTargets(),
            (Blackout(BLACKOUT), Touch(), Gestures(), Patience()),
        ),
        Mode("surge", "Power surge", Seen(), (Surge(), Touch(), Gestures(), Patience(), Attack())),
    ),
    Manual(
        "A blackout is at −1 for each metre of radius, and is rolled again each minute. Droids and"
        " Electrical objects power down while they are inside it, and blasters and force swords do"
        " not work there. One with the Shielded trait resists on HT less the margin. A surge costs"
        " 1 FP and does 2d plus the margin, which takes no HP.",
        "Whether a device takes lasting damage, and what happens to those without a token.",
        "The area is a sphere that takes in any token it touches. It stays where it began, and a"
        " user holds one at a time. A surge that gets more than a third of a device's HP through"
        " its DR calls for an HT roll. Failure powers it down for the margin in seconds, and"
        " critical failure until it is repaired.",
    ),
    needs=Needs(("energy_sense",)),
)
