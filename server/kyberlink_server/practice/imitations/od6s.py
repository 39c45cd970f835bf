"""The little of OpenD6 Space 3.0 that shows from outside it, and of its fork."""

from msgspec import structs

from ..schema import Json, dig
from .formula import Formula
from .imitation import (
    Attack,
    Exports,
    Imitation,
    Pool,
    Reaction,
    Rule,
    Sheet,
    items_of,
    listing,
    need_numbers,
    scores,
    status,
)

ATTRIBUTES = {"agi": "Dex", "kno": "Kno", "mec": "Mec", "per": "Per", "str": "Str", "tec": "Tec"}
WOUNDS = {
    "stunned": "Stunned",
    "wounded": "Wounded",
    "severely_wounded": "Severely wounded",
    "incapacitated": "Incapacitated",
    "mortally_wounded": "Mortally wounded",
    "dead": "Dead",
}
_GRAVE = ["severely_wounded", "incapacitated", "mortally_wounded", "dead"]
# What `wounds.value` means at each deadliness.
_TABLES = {
    1: ["healthy", "stunned", "wounded", "wounded", "wounded", *_GRAVE],
    2: ["healthy", "stunned", "wounded", "wounded", *_GRAVE],
    3: ["healthy", "stunned", "wounded", *_GRAVE],
    4: ["healthy", "wounded", *_GRAVE],
    5: ["healthy", "wounded", "severely_wounded", "mortally_wounded", "dead"],
}
# The dice that each of those levels takes.
_PENALTIES = {
    1: [0, 0, 0, 1, 1, 2, 3, 0, 0],
    2: [0, 0, 1, 1, 2, 3, 0, 0],
    3: [0, 0, 1, 2, 3, 0, 0],
    4: [0, 1, 2, 3, 0, 0],
    5: [0, 1, 2, 3, 0],
}
_DEADLINESS = "setting('deadliness' if type == 'character' else f'{type}-deadliness')"
_TABLE = f"{_TABLES}[{_DEADLINESS}]"
_NEW_LEVEL = f"{_TABLE}[change.system.wounds.value]"
_WORSE = "change.system.wounds.value > system.wounds.value"
_ALIVE = Formula("type != 'container'")
_SKILLS = items_of("skill", "specialization")
_CHANGE = Formula("[change.system]")


def _code(pips: str) -> str:
    return f"text(({pips}) // 3, 'D', ['', '+1', '+2'][({pips}) % 3])"


_TOTAL, _DAMAGE = _code("row.system.total"), _code("row.system.damage.score")


def _resistance(kind: str) -> Rule:
    worn = f"[row.system.{kind} for row in {items_of('armor')} if row.system.equipped.value]"
    score = f"system.attributes.str.score + system.{kind}.mod + sum({worn})"
    return Rule(f"{kind}.score", Formula(score), _ALIVE)


def _attack(id: str) -> Attack:
    """A weapon's roll, as its dialog is filled in, against an Easy difficulty that is not shown."""
    special, skill = (
        f"[one for one in {_SKILLS} if one.name == row.weapon.stats.{kind}][0].system.total"
        for kind in ("specialization", "skill")
    )
    weapon = "{'label': one.name, 'weapon': one.system}"
    steps = {
        "melee": "row.weapon.subtype == 'Melee'",
        "pips": f"{special} or {skill} or system.attributes.agi.score",
        "times": f"2 if flags['{id}'].fatepointeffect else 1",
        "bonus": "system.customeffects.skills[row.weapon.stats.skill] + row.weapon.mods.attack"
        " + (system.melee.mod if melee else system.ranged.mod)",
        "count": "max(1, pips // 3 * times + bonus // 3 - system.stuns.current"
        f" - {_PENALTIES}[{_DEADLINESS}][system.wounds.value])",
        "adds": "pips % 3 * times + max(0, bonus) % 3",
        "total": "sum(dice(count - 1, 6)) + sum(exploding(6)) + adds",
        "formula": "f'{count - 1}d6[Base]+1dw[Wild]+{adds}'",
    }
    flags = (
        "{'type': 'weapon', 'subtype': 'meleeattack' if melee else 'rangedattack',"
        " 'actorId': actor_id, 'source': row.label, 'damageScore': row.weapon.damage.score,"
        " 'damageType': row.weapon.damage.type, 'stun': False, 'difficulty': 10,"
        " 'total': total, 'success': total >= 10, 'isVisible': False}"
    )
    message = (
        "{'flavor': f'Rolling {escape(row.label)}', 'content': text(total),"
        " 'rolls': [{'class': 'Roll', 'formula': formula, 'total': total}],"
        f" 'flags': {{'{id}': {flags}}}}}"
    )
    return Attack(
        Formula(f"[{weapon} for one in {items_of('weapon')}]"),
        {name: Formula(step) for name, step in steps.items()},
        Formula(message),
    )


def _sheet(id: str, dark_side: str) -> Sheet:
    """`dark_side` is the spare field that a world of this id uses for Dark Side Points."""
    return Sheet(
        facts=Formula(
            "['Object' if type == 'container' else system.chartype.content, system.species.content]"
        ),
        pools=[
            Pool(
                "Wounds",
                "wounds.value",
                _ALIVE,
                choices=Formula(f"[{WOUNDS | {'healthy': 'Healthy'}}[id] for id in {_TABLE}]"),
            ),
            Pool("Force Points", "fatepoints.value", Formula("system.fatepoints")),
            Pool("Character Points", "characterpoints.value", Formula("system.characterpoints")),
            Pool(
                "Dark Side Points",
                f"{dark_side}.value",
                Formula(f"system.{dark_side} and type != 'creature'"),
            ),
        ],
        scores=scores(
            {name: _code(f"system.attributes.{key}.score") for key, name in ATTRIBUTES.items()},
            when="system.attributes",
        ),
        listings=[
            listing("The Force", "skills", _SKILLS, _TOTAL, when="row.system.attribute == 'met'"),
            listing("Force powers", "traits", items_of("manifestation")),
            listing("Skills", "skills", _SKILLS, _TOTAL, when="row.system.attribute != 'met'"),
            listing(
                "Weapons",
                "skills",
                items_of("weapon"),
                f"text(row.system.damage.str and 'Str+' or '', {_DAMAGE})",
            ),
            listing("Abilities and armour", "traits", items_of("specialability", "armor")),
        ],
        attack=_attack(id),
    )


OPEN_D6 = Imitation(
    id="od6s",
    title="OpenD6 Space",
    version="3.0.7",
    dice={"w": "WildDie", "b": "CharacterPointDie"},
    statuses=[
        *(status(id, name, "stun" if id == "stunned" else id) for id, name in WOUNDS.items()),
        status("unconscious", "Unconscious", "unconscious"),
        status("sleep", "Asleep", "sleeping"),
        status("prone", "Prone", "prone"),
        status("restrain", "Restrained", "restrain"),
        status("fly", "Flying", "fly"),
        status("blind", "Blind", "blind"),
        status("poison", "Poisoned", "poison"),
    ],
    settings={
        **{"deadliness": 3, "npc-deadliness": 4, "creature-deadliness": 4, "bodypoints": 0},
        **{"auto_status": True, "stun_damage_increment": True, "track_stuns": False},
        **{"pip_per_dice": 3, "flat_skills": False, "brawl_attribute": "agi"},
        **{f"customize_metaphysics_skill_{s}": "" for s in ("channel", "sense", "transform")},
        **{f"custom_field_{n}": "" for n in range(1, 5)},
        **{f"custom_field_{n}_actor_types": 1 for n in range(1, 5)},
    },
    derived=[
        Rule("score", Formula("row.base + row.mod"), each=Formula("rows(system.attributes)")),
        Rule("system.score", Formula("row.system.base + row.system.mod"), each=Formula(_SKILLS)),
        Rule(
            "system.total",
            Formula(
                "row.system.score + (0 if row.system.isAdvancedSkill or setting('flat_skills')"
                " else system.attributes[row.system.attribute].score)"
            ),
            each=Formula(_SKILLS),
        ),
        _resistance("pr"),
        _resistance("er"),
    ],
    # Each replaces whatever the update itself said about stuns.
    amendments=[
        Rule(
            "stuns",
            Formula("{'current': 0, 'rounds': 0}"),
            Formula(f"{_WORSE} and system.stuns.current < 1"),
            _CHANGE,
        ),
        Rule(
            "stuns",
            Formula(
                "{'value': system.stuns.value + 1, 'current': max(1, system.stuns.current),"
                " 'rounds': 1}"
            ),
            Formula(f"{_WORSE} and {_NEW_LEVEL} == 'stunned'"),
            _CHANGE,
        ),
        Rule(
            "stuns",
            Formula("{'value': 0, 'rounds': 0}"),
            Formula(f"system.wounds.value > 0 and {_NEW_LEVEL} == 'healthy'"),
            _CHANGE,
        ),
        *(
            Rule(
                f"{field}.value",
                Formula(f"text(row.{field}.value)"),
                Formula(f"row.{field}"),
                _CHANGE,
            )
            for field in ("custom1", "custom2")
        ),
    ],
    reactions=[
        # Writing 0 leaves the last wound's icon where it is.
        Reaction(
            "update",
            Formula("change.system.wounds.value and setting('auto_status')"),
            lift=[*WOUNDS],
            give=Formula(_NEW_LEVEL),
        ),
        Reaction(
            "round",
            Formula("system.stuns.rounds < 1 and (system.stuns.current or 'stunned' in statuses)"),
            lift=["stunned"],
            write={"stuns.current": Formula("0")},
        ),
        Reaction(
            "round",
            Formula("system.stuns.rounds > 0"),
            write={"stuns.rounds": Formula("system.stuns.rounds - 1")},
        ),
        Reaction("lift", Formula("'stunned' in lifted"), write={"stuns.current": Formula("0")}),
    ],
    is_object=Formula("type == 'container'"),
    sheet=_sheet("od6s", "custom1"),
)
FORK = structs.replace(
    OPEN_D6, id="nonex-ist-od6s", version="3.0.0", sheet=_sheet("nonex-ist-od6s", "custom2")
)


def _check(system: Json) -> None:
    if not isinstance(dig(system, "attributes", "agi"), dict):
        raise ValueError("it is not an OpenD6 character.")
    need_numbers(system, "wounds.value", *(f"attributes.{key}.base" for key in ATTRIBUTES))


EXPORTS = Exports([OPEN_D6.id, FORK.id], ["character", "npc", "creature"], _check)
