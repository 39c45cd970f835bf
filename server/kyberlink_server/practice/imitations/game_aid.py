"""The little of GURPS Game Aid 0.18 that shows from outside it. It holds actors of 1.0 too."""

from ..schema import Json, dig
from .formula import Formula
from .game_aid_attack import ATTACK, IS_NEW, nested
from .game_aid_statuses import MANEUVER, STATUSES
from .imitation import Exports, Imitation, Method, Pool, Rule, Sheet, listing, need_numbers, scores

ATTRIBUTES = {"ST": "ST", "DX": "DX", "IQ": "IQ", "HT": "HT", "WILL": "Will", "PER": "Per"}
EMPTY = "#252d3d"
OVERRIDE = 5  # an effect's mode


def _items(*types: str) -> str:
    """As the rows that they are in 0.18."""
    row = "{'name': one.name, 'level': one.system.level}"
    return f"[{row} for one in items if one.type in {list(types)} and not one.system.disabled]"


_OLD = f"not ({IS_NEW})"
_SKILLS = f"[{nested('skills')}, {nested('spells')}]"
_TRAITS = f"({_items('feature')} if {IS_NEW} else {nested('ads')})"
_TIRED = Formula(f"'exhausted' in statuses and {_OLD} and system.attributes.ST")
_OBJECT = f"'Object' in [row.name for row in {_TRAITS}]"
_ARMOUR = (
    "[f'DR {row.dr or row.importedDR + row.drMod}' for row in"
    " [rows(system.hitlocations), rows(system.hitlocationsV2)]"
    " if row.where == 'Torso' and int(row.dr or row.importedDR + row.drMod)]"
)


_MANEUVER = {
    "name": "'Concentrate' if argument == 'concentrate' else 'Maneuver'",
    "flags": "{'gurps': {'name': argument, 'statusId': 'maneuver'}}",
    "changes": f"[{{'key': {MANEUVER!r}, 'mode': {OVERRIDE}, 'value': argument}}]",
}


def _pools(name: str, when: str, colour: str) -> list[Pool]:
    most = Formula(f"system.{name}.max")
    return [
        Pool(label, path, Formula(f"{when} and {layout}"), most, colours=colours, on_token=True)
        for label, path, layout, colours in (
            (name, f"{name}.value", _OLD, (colour, EMPTY)),
            (f"{name} lost", f"{name}.damage", IS_NEW, (EMPTY, colour)),
        )
    ]


GAME_AID = Imitation(
    id="gurps",
    title="GURPS Game Aid",
    version="0.18.22",
    round_time=1,
    dice={"d": "GurpsDie"},
    statuses=STATUSES,
    settings={"use-tagged-modifiers": {"autoAdd": True}},
    derived=[
        Rule("conditions.exhausted", Formula("True"), _TIRED),
        Rule("attributes.ST.import", Formula("system.attributes.ST['import'] * 0.5"), _TIRED),
        Rule(
            "value",
            Formula(f"row.importedValue if {IS_NEW} else int(row['import'])"),
            each=Formula("rows(system.attributes)"),
        ),
        Rule(
            "value",
            Formula("row.max - row.damage"),
            Formula(IS_NEW),
            Formula("[system.HP, system.FP]"),
        ),
        Rule(
            "level",
            Formula("int(row['import']) or ''"),
            each=Formula(f"[{_SKILLS}, {nested('melee')}, {nested('ranged')}]"),
        ),
        Rule(
            "level",
            Formula("row.importedLevel"),
            Formula(IS_NEW),
            Formula("[one.system for one in items if one.type in ['skill', 'spell']]"),
        ),
        Rule("dr", Formula("row.dr or row['import']"), each=Formula("rows(system.hitlocations)")),
    ],
    methods={
        "replaceManeuver": Method(
            "maneuver",
            Formula(f"{{{', '.join(f'{key!r}: {value}' for key, value in _MANEUVER.items())}}}"),
            Formula("fighting"),
        )
    },
    custom_changes={MANEUVER: "replaceManeuver"},
    is_object=Formula(_OBJECT),
    sheet=Sheet(
        facts=Formula(
            "[(system.profile or system.traits).title, (system.profile or system.traits).weight,"
            f" {_ARMOUR}]"
        ),
        pools=[*_pools("HP", "True", "#4fd18b"), *_pools("FP", f"not {_OBJECT}", "#5aa9ff")],
        scores=scores({name: f"system.attributes.{key}.value" for key, name in ATTRIBUTES.items()}),
        listings=[
            listing(
                "Skills",
                "skills",
                f"({_items('skill', 'spell')} if {IS_NEW} else {_SKILLS})",
                "row.level",
                when="row.level",
            ),
            listing("Traits", "traits", _TRAITS),
        ],
        attack=ATTACK,
    ),
)


def _check(system: Json) -> None:
    if not isinstance(dig(system, "attributes", "ST"), dict):
        raise ValueError("it is not a GURPS character.")
    count = "value" if dig(system, "HP", "damage") is None else "damage"
    need_numbers(system, f"HP.{count}", "HP.max", f"FP.{count}", "FP.max")


EXPORTS = Exports([GAME_AID.id], ["character", "enemy"], _check)
