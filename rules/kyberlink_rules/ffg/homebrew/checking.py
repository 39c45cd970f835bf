"""Fields that are each sound may still make no sense together."""

from collections.abc import Iterator

from ...core.errors import Invalid
from ...core.house.recipes import faults_of_own_status
from .recipe import (
    MOST_BOXES,
    Burn,
    Curing,
    Drain,
    FfgRecipe,
    Hit,
    Inflicting,
    Lasting,
    Moving,
    Telling,
    Wounds,
)

Faults = Iterator[str]


def require_sense(recipe: FfgRecipe) -> None:
    for faults in (_of_the_aim, _of_the_check, _of_the_blocks, _of_the_status, _of_the_price):
        for fault in faults(recipe):
            raise Invalid(fault)


def _of_the_aim(recipe: FfgRecipe) -> Faults:
    if recipe.aim != "self":
        return
    yield from recipe.faults_with_no_target(range="engaged", targets=1, opposed_by=None)
    for part in recipe.blocks:
        if isinstance(part, Hit | Moving):
            yield f'{part.field}: it needs a target, so the aim cannot be "self".'


def _of_the_check(recipe: FfgRecipe) -> Faults:
    hits = [part for part in recipe.blocks if isinstance(part, Hit)]
    riders = [part for part in recipe.blocks if part.when == "success"]
    if recipe.difficulty and recipe.opposed_by:
        yield "difficulty: an opposed check has none. Keep either this or opposed_by."
    if not recipe.check and (recipe.difficulty or recipe.opposed_by or hits or riders):
        yield 'check: it is missing. Name the skill that is rolled, as in check = "discipline".'
    if hits[1:]:
        yield "blocks.hit: a power has one check, and so one hit."
    if hits and recipe.opposed_by:
        yield "opposed_by: a hit is rolled against a difficulty. Give that instead."
    if hits and (hits[0].when != "always" or hits[0].upgrade):
        yield "blocks.hit: it is the power's own check, so it takes no when and no upgrade."
    if hits and riders:
        yield f"{riders[0].field}.when: a miss does nothing anyway. Leave it out."


def _of_the_blocks(recipe: FfgRecipe) -> Faults:
    for n, part in enumerate(recipe.blocks):
        field, earlier = part.field, recipe.blocks[:n]
        if isinstance(part, Drain) and not any(isinstance(one, Wounds) for one in earlier):
            yield f"{field}: put a wounds block before it."
        if isinstance(part, Burn) and any(isinstance(one, Burn) for one in earlier):
            yield f"{field}: a power may have only one."
        if isinstance(part, Lasting) and part.rounds is not None and part.until:
            yield f"{field}.until: keep either this or rounds."
        if recipe.secret and not isinstance(part, Inflicting | Curing | Telling):
            yield f"secret: everyone would notice what {field} does. Leave one of them out."
        if recipe.pip == "dark" and part.when == "no_dark_pip":
            yield f'{field}.when: with pip = "dark" that never happens.'


def _of_the_status(recipe: FfgRecipe) -> Faults:
    inflicted = [part for part in recipe.blocks if isinstance(part, Inflicting)]
    own = [part for part in inflicted if part.status == "own"]
    yield from faults_of_own_status(recipe.status, inflicted=bool(own), example="staggered")
    if len({part.until == "encounter" for part in own}) > 1:
        yield "blocks.inflict.until: its own status lasts for the encounter always, or never."
    for part in recipe.blocks:
        if isinstance(part, Lasting) and part.until == "encounter" and part not in own:
            yield f"{part.field}.until: only the power's own status lasts for an encounter."


def _of_the_price(recipe: FfgRecipe) -> Faults:
    held = [p for p in recipe.blocks if isinstance(p, Lasting) and p.until != "encounter"]
    if recipe.commit and not held:
        yield "commit: no block leaves a status that the dice could keep up."
    if recipe.commit_upgrade and not (recipe.commit and recipe.points):
        yield "commit_upgrade: it needs commit, and points of at least 1."
    if sum(len(boxes.xp) for boxes in recipe.upgrades.values()) > MOST_BOXES:
        yield f"upgrades: a tree has room for {MOST_BOXES} in all."
    if recipe.points:
        return
    if not (recipe.commit and recipe.aim == "self" and recipe.blocks == (Inflicting(),)):
        yield (
            'points: only a power that commits dice is free. It has commit, aim = "self" and'
            ' blocks = ["inflict"].'
        )
    for field in ("check", "pip"):
        if getattr(recipe, field):
            yield f"{field}: with points = 0 nothing is rolled. Leave it out."
