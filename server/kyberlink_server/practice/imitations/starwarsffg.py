"""The little of Star Wars FFG 2.0 that shows from outside it."""

from collections.abc import Mapping

from kyberlink_rules.ffg.dice import FACES

from ..schema import Json, dig
from .formula import Formula
from .imitation import (
    Attack,
    Exports,
    Imitation,
    Pool,
    Rule,
    Sheet,
    Slots,
    Tracker,
    items_of,
    listing,
    need_numbers,
    scores,
    status,
)

CHARACTERISTICS = {
    **{"Brawn": "Br", "Agility": "Ag", "Intellect": "Int"},
    **{"Cunning": "Cun", "Willpower": "Will", "Presence": "Pr"},
}
_KNOWLEDGE = ("Core Worlds", "Education", "Lore", "Outer Rim", "Underworld", "Warfare", "Xenology")
SKILLS = {
    **dict.fromkeys(("Athletics", "Brawl", "Lightsaber", "Melee", "Resilience"), "Brawn"),
    **dict.fromkeys(("Coordination", "Gunnery", "Ranged: Heavy", "Ranged: Light"), "Agility"),
    **dict.fromkeys(("Piloting: Planetary", "Piloting: Space", "Stealth"), "Agility"),
    **dict.fromkeys(("Astrogation", "Computers", "Mechanics", "Medicine"), "Intellect"),
    **dict.fromkeys((f"Knowledge: {field}" for field in _KNOWLEDGE), "Intellect"),
    **dict.fromkeys(("Deception", "Perception", "Skulduggery", "Streetwise"), "Cunning"),
    "Survival": "Cunning",
    **dict.fromkeys(("Coercion", "Discipline", "Vigilance"), "Willpower"),
    **dict.fromkeys(("Charm", "Cool", "Leadership", "Negotiation"), "Presence"),
}


def _status(id: str, name: str, art: str, changes: dict[str, int] | None = None) -> Json:
    return status(f"starwarsffg-{id}", name, art, changes)


def _on_every_skill(field: str) -> dict[str, int]:
    return {f"skills.{skill}.{field}": 1 for skill in SKILLS}


def _track(label: str, stat: str, when: str, colours: tuple[str, str]) -> Pool:
    most = Formula(f"system.stats.{stat}.max")
    return Pool(label, f"stats.{stat}.value", Formula(when), most, colours=colours, on_token=True)


_HURT, _STRAINED = ("#ff6166", "#4fd18b"), ("#ffb14d", "#5aa9ff")
_DICE = {"boost": "boost", "setback": "setback", "upgrade": "upgrades", "success": "success"}
_MINION = Formula("type == 'minion'")
_LOST = "(system.stats.wounds.value - 1) // system.unit_wounds.value"
_OBJECT = "(type == 'vehicle' or 'Object' in [item.name for item in items])"
_LEARNED = "[cell.name for cell in rows({}) if cell.islearned and cell.visible != False]"
_TALENTS = (
    "[f'{item.name} {item.system.ranks.current}' if item.system.ranks.ranked else item.name"
    " for item in items if item.type == 'talent']"
)
_TREES = f"[{_LEARNED.format('item.system.talents')} for item in {items_of('specialization')}]"


def _net(symbols: str, dice: Mapping[str, str]) -> Formula:
    """What the faces of those steps come to, in `net_success` or `net_advantage`."""
    sums = []
    for kind, step in dice.items():
        worth = ", ".join(f"0 {getattr(face, symbols):+}" for face in FACES[kind])
        sums.append(f"sum([[{worth}][face - 1] for face in {step}])")
    return Formula(" + ".join(sums))


def _attack() -> Attack:
    """As the system's dialog begins: at Average difficulty, and here with no target's defence."""
    counts = {
        "proficiency": "trained + raised + spare // 2",
        "ability": "plain - raised + spare % 2",
        "boost": "skill.boost",
        "difficulty": "2",
        "setback": "skill.setback",
    }
    thrown = {kind: f"{kind}_faces" for kind in counts}
    steps = {
        "weapon": "row.item.system",
        "skill": "system.skills[weapon.skill.value]",
        "score": "system.characteristics[skill.characteristic].value",
        "trained": "min(score, skill.rank)",
        "plain": "max(score, skill.rank) - trained",
        "raised": "min(plain, skill.upgrades)",
        "spare": "skill.upgrades - raised",
        **{thrown[kind]: f"dice(max(0, {n}), {len(FACES[kind])})" for kind, n in counts.items()},
    }
    outcome = (
        "f'Damage: {weapon.damage.adjusted} + {success} = {weapon.damage.adjusted + success}'"
        " if success else 'Miss!'"
    )
    symbols = (
        "{'success': success, 'failure': max(0, 0 - net - skill.success),"
        " 'advantage': max(0, edge), 'threat': max(0, 0 - edge)}"
    )
    # The roll carries the weapon as it is stored. The system draws its card from the live one.
    stored = (
        "{'name': row.label, 'type': 'weapon', 'system':"
        " {'skill': weapon.skill, 'damage': {'value': weapon.damage.value, 'adjusted': 0}}}"
    )
    return Attack(
        Formula(f"[{{'label': held.name, 'item': held}} for held in {items_of('weapon')}]"),
        {
            **{name: Formula(step) for name, step in steps.items()},
            "net": _net("net_success", thrown),
            "edge": _net("net_advantage", thrown),
            "success": Formula("max(0, net + skill.success)"),
            "outcome": Formula(outcome),
        },
        Formula(
            "{'flavor': f'Rolling {weapon.skill.value}...',"
            " 'content': f'<b>{escape(row.label)}</b> {escape(outcome)}',"
            f" 'rolls': [{{'class': 'RollFFG', 'total': 0, 'ffg': {symbols}, 'data': {stored}}}]}}"
        ),
    )


STAR_WARS_FFG = Imitation(
    id="starwarsffg",
    title="Star Wars FFG",
    version="2.0.3",
    generation=13,
    dice={
        **{"a": "AbilityDie", "p": "ProficiencyDie", "b": "BoostDie", "f": "ForceDie"},
        **{"i": "DifficultyDie", "c": "ChallengeDie", "s": "SetbackDie"},
    },
    statuses=[
        _status("defeated", "Defeated", "dead"),
        _status("staggered", "Staggered", "stun"),
        _status("immobilized", "Immobilized", "restrain"),
        _status("disoriented", "Disoriented", "mentalstun", _on_every_skill("setback")),
        _status(
            "heavy-cover",
            "Heavy cover",
            "cover",
            {"stats.defence.melee": 2, "stats.defence.ranged": 2},
        ),
        *(
            _status(f"{die}-{lasts}", f"{die.title()} {span}", die, _on_every_skill(field))
            for lasts, span in (("once", "on the next check"), ("combat", "for this combat"))
            for die, field in _DICE.items()
        ),
    ],
    late_statuses=True,
    settings={"dPoolLight": 0, "dPoolDark": 0, "useGenericSlots": True},
    derived=[
        Rule(
            "stats.wounds.max", Formula("system.unit_wounds.value * system.quantity.max"), _MINION
        ),
        Rule(
            "quantity.value",
            Formula(f"max(0, min(system.quantity.max, system.quantity.max - {_LOST}))"),
            _MINION,
        ),
        Rule(
            "rank",
            Formula("max(0, min(5, system.quantity.value - 1))"),
            Formula("type == 'minion' and row.groupskill"),
            each=Formula("rows(system.skills)"),
        ),
        Rule(
            "damage.adjusted",
            Formula("row.damage.value + system.characteristics[row.characteristic.value].value"),
            each=Formula("[item.system for item in items if item.type == 'weapon']"),
        ),
    ],
    is_object=Formula(_OBJECT),
    sheet=Sheet(
        facts=Formula(
            f"[not {_OBJECT} and "
            "{'character': 'Character', 'rival': 'Rival', 'nemesis': 'Nemesis',"
            " 'minion': f'Minions, {system.quantity.value} of {system.quantity.max}'}[type],"
            " system.stats.silhouette and f'Silhouette {system.stats.silhouette.value}',"
            " system.stats.soak and f'Soak {system.stats.soak.value}',"
            " system.stats.forcePool.max and f'Force rating {system.stats.forcePool.max}']"
        ),
        pools=[
            _track("Wounds", "wounds", "type != 'vehicle'", _HURT),
            _track("Strain", "strain", "type in ['character', 'nemesis']", _STRAINED),
            _track("Hull", "hullTrauma", "type == 'vehicle'", _HURT),
            Pool(
                "Committed",
                "stats.forcePool.value",
                when=Formula("system.stats.forcePool.max"),
                most=Formula("system.stats.forcePool.max"),
            ),
            Pool("Conflict", "conflict.value", Formula("type == 'character'")),
        ],
        scores=scores(
            {name: f"system.characteristics.{key}.value" for key, name in CHARACTERISTICS.items()},
            when=f"not {_OBJECT}",
        ),
        listings=[
            listing(
                "Force powers",
                "notes",
                items_of("forcepower"),
                f"join(tally({_LEARNED.format('row.system.upgrades')}))",
            ),
            listing(
                "Skills",
                "skills",
                "entries(system.skills)",
                "row.value.rank",
                label="row.key",
                when="row.value.rank",
            ),
            listing(
                "Weapons",
                "notes",
                items_of("weapon"),
                "f'Damage {row.system.damage.adjusted}, {row.system.range.value}'",
            ),
            listing("Talents", "traits", f"tally([{_TREES}, {_TALENTS}])", label="row"),
            listing("Abilities and armour", "traits", items_of("ability", "armour")),
        ],
        attack=_attack(),
    ),
    tracker=Tracker(
        "Destiny pool", [("Light", "dPoolLight", "#eaf6ff"), ("Dark", "dPoolDark", "#ff6166")]
    ),
    slots=Slots("useGenericSlots", "combatClaims"),
)


def _check(system: Json) -> None:
    if not isinstance(dig(system, "characteristics", "Brawn"), dict):
        raise ValueError("it is not a Star Wars FFG character.")
    need_numbers(system, "stats.wounds.value")


EXPORTS = Exports([STAR_WARS_FFG.id], ["character", "minion", "rival", "nemesis"], _check)
