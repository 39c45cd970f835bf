"""GURPS Game Aid's attack buttons, and the chat message that they post."""

from .formula import Formula
from .imitation import Attack

IS_NEW = "'damage' in [field.key for field in entries(system.HP)]"  # the layout of 1.0


def nested(path: str) -> str:
    """A list's rows and all that they hold, folded or not."""
    return f"rows(system.{path}, 'contains', 'collapsed')"


def _attack_row(name: str, level: str, kind: str) -> str:
    label = f"f'{{{name}}} ({{row.mode}})' if row.mode else {name}"
    return f"{{'label': {label}, 'value': int({level}), 'kind': {kind}}}"


def _link(type: str, letter: str) -> str:
    """What the system makes of a reference to an attack, as it posts a message."""
    return (
        f'f\'\'\'<span class="gga-app gurpslink" data-action="{{packed({type})}}">'
        f"<b>{letter}:</b>{{escape(row.label)}}</span>'''"
    )


_OWN_ATTACKS = ", ".join(
    f"[{_attack_row('row.name', 'row.level', repr(kind))} for row in {nested(kind)} if row.level]"
    for kind in ("melee", "ranged")
)
_ITEM_ATTACK = _attack_row(
    "row.name or one.name",
    "row.importedLevel",
    "'melee' if row.type == 'meleeAttack' else 'ranged'",
)
_USABLE = "(one.system.equipped if one.type == 'equipment' else not one.system.disabled)"
_ITEM_ATTACKS = (
    f"[[{_ITEM_ATTACK} for row in rows(one.system.actions)] for one in items if {_USABLE}]"
)
_ACTION = (
    "{{'type': {0!r}, 'name': row.label, 'isMelee': {1}, 'isRanged': {2}, 'sourceId': actor_id}}"
)
_STEPS = {
    # A modifier counts once for each of its tags that the roll has.
    "modifiers": "[[text for tag in words(text) if tag in ['#all', '#hit', f'#{row.kind}']]"
    " for text in system.conditions.self.modifiers]",
    "target": "row.value + sum([int(text) for text in modifiers])",
    "faces": "dice(3, 6)",
    "total": "sum(faces)",
    "outcome": "['crit success', 'Critical Success!']"
    " if total <= 4 or (total <= 6 and total <= target - 10)"
    " else ['crit failure', 'Critical Failure!']"
    " if total == 18 or (total == 17 and target <= 15) or total >= target + 10"
    " else ['failure', 'Failure!'] if total == 17 or total > target else ['success', 'Success!']",
    "hit": "outcome[0] in ['success', 'crit success']",
    "attack": _ACTION.format("attack", "row.kind == 'melee'", "row.kind == 'ranged'"),
    "damage": _ACTION.format("attackdamage", True, True),
    "letter": "'M' if row.kind == 'melee' else 'R'",
    "rolled": _link("attack", "{letter}"),
    "follows": _link("damage", "D"),
    "listed": "join([f'<li>{escape(join([word for word in words(text)"
    """ if word[0] not in ["#", "@"]], " "))}</li>' for text in modifiers], '')""",
    "changed": """f'<div><ul class="modifier-list">{listed}</ul></div>New Target: ({target})'"""
    " if listed else ''",
    "harm": """f'<hr>Damage: <div class="roll-result">{follows}</div>' if hit else ''""",
    "content": """f'''<div class="roll-message gga-chat-message"><div class="prefix">"""
    """<div class="roll-result">{rolled}</div> ({row.value})</div>{changed}"""
    """<div class="roll-result"><div><span class="roll-value">{total}</span> """
    """<span class="roll-detail"><span class="{outcome[0]}">{outcome[1]}</span></span></div>"""
    """<div><hr><div class="aside">Rolled ({join(faces, ",")}) = {total}.</div>{harm}</div>"""
    """</div></div>'''""",
}
ATTACK = Attack(
    Formula(f"{_ITEM_ATTACKS} if {IS_NEW} else [{_OWN_ATTACKS}]"),
    {name: Formula(text) for name, text in _STEPS.items()},
    Formula("{'content': content, 'rolls': [{'class': 'Roll', 'formula': '3d6', 'total': total}]}"),
)
