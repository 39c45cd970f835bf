"""The Edge of the Empire sheet."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from kyberlink_rules.core.fields import Flag, Pick
from kyberlink_rules.ffg.game import Ffg
from kyberlink_rules.ffg.skills import CHARACTERISTICS, SKILLS, title_of
from kyberlink_rules.ffg.talents import TALENTS
from kyberlink_rules.ffg.trees import Tree

from ..systems.star_wars_ffg.powers import PLAIN
from ..systems.star_wars_ffg.weapons import PLAYED
from ..systems.system import Data
from .layout import KIND, Layout, Listing, weapons, whole

TYPES = {"pc": "Player character", "minion": "Minion", "rival": "Rival", "nemesis": "Nemesis"}
_SKILLS = {id: title_of(id) for id in SKILLS}


def _upgrades(trees: Mapping[str, Tree], power: str) -> Mapping[str, tuple[str, int]]:
    tree = trees[power].upgrades if power in trees else {}
    return {
        id: ("Control: " * (id not in PLAIN) + title_of(id), tree[id])
        for id in sorted(tree, key=lambda id: id not in PLAIN)
    }


def _weapon(weapon: Data) -> str:
    qualities = weapon.get("qualities", {}).items()
    parts = (
        title_of(weapon["skill"]),
        weapon.get("adds_brawn") and "adds Brawn",
        weapon.get("range"),
        weapon.get("critical") and f"critical {weapon['critical']}",
        *(f"{title_of(id)} {rank}" for id, rank in qualities),
    )
    return ", ".join(filter(None, parts))


_BUT_FOR_POWERS = Layout(
    "ffg",
    (
        *(whole(id, id.title()) for id in CHARACTERISTICS),
        *(whole("force_rating", "Force rating"), whole("soak", "Soak")),
        whole("wound_threshold", "Wound threshold"),
        whole("strain_threshold", "Strain threshold"),
        *(whole("melee_defense", "Melee defence"), whole("ranged_defense", "Ranged defence")),
        *(whole("silhouette", "Silhouette"), whole("group_size", "Minions in the group")),
        *(Pick("type", "Type", TYPES), KIND),
        *(Flag("dark_side", "Dark side Force user"), Flag("force_immune", "Immune to the Force")),
    ),
    (
        Listing(
            "skills", "Skills", title_of, _SKILLS, value=whole("", "Ranks"), start=lambda *_: 1
        ),
        Listing("group_skills", "Group skills", title_of, _SKILLS, is_set=True),
        Listing(
            "talents",
            "Talents",
            title_of,
            {id: title_of(id) for id in sorted(TALENTS)},
            value=whole("", "Ranks"),
            start=lambda sheet, id: 1,
        ),
        Listing(
            "modifiers",
            "Gear and effects",
            title_of,
            is_known=lambda id: True,
            describe=lambda dice: ", ".join(f"{kind} {n:+}" for kind, n in dice.items() if n),
        ),
        weapons(title_of, whole("damage", "Damage"), _weapon),
    ),
    {"group_size": "wounds"},
    by_skill=("based_on", "group_skills", "modifiers"),
    qualities={id: title_of(id) for id in PLAYED},
)


def layout(game: Ffg) -> Layout:
    powers = Listing(
        "powers",
        "Force powers",
        title_of,
        {id: tree.name for id, tree in sorted(game.trees.items())},
        start=lambda sheet, id: {},
        of_the_force=True,
        upgrades=partial(_upgrades, game.trees),
    )
    return replace(_BUT_FOR_POWERS, listings=(powers, *_BUT_FOR_POWERS.listings))
