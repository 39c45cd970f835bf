"""A macro's arguments. They become the powers window's form, so they carry no other rights."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, TypeVar

from msgspec import UNSET, Meta, UnsetType, structs

from kyberlink_rules.core.commands import MAX_TARGETS, Use
from kyberlink_rules.core.errors import Invalid, NotAllowed, unknown
from kyberlink_rules.core.fields import Number, Pick, read_option, read_options
from kyberlink_rules.core.reading import Id, Name, Strict, read

from ..declaration import Declaration
from ..requests import Request
from ..stage import Stage

_TOKEN = re.compile(r"Scene\.\w+\.Token\.\w+")


class Call(Strict, frozen=True, kw_only=True):
    token: Id | UnsetType = UNSET  # the request has it too, or else the selected one
    quiet: bool = False  # for the module


class Release(Call, frozen=True):
    power: Id


class Attempt(Call, frozen=True):
    power: Id
    targets: Annotated[tuple[Id, ...], Meta(max_length=MAX_TARGETS)] | UnsetType = UNSET
    options: dict[Id, bool | int | float | Name] = {}


C = TypeVar("C", bound=Call)


@contextmanager
def naming_the_argument() -> Iterator[None]:
    """A refusal loses the name of a field at its start, which a macro's author needs."""
    try:
        yield
    except Invalid as mistake:
        raise Invalid(f"A mistake in the macro: {mistake}") from None


def read_call(request: Request, shape: type[C]) -> C:
    given = request.args.get("given", {})
    if not isinstance(given, dict):
        raise Invalid("expected named arguments in braces, such as { token }.")
    call = read(given, shape)
    if call.token is not UNSET:
        _require_token(call.token, "token")
    return call


def require_selection(request: Request) -> None:
    if not request.token:
        raise NotAllowed("Select one token first.")


def _require_token(uuid: str, where: str) -> None:
    if not _TOKEN.fullmatch(uuid):
        raise Invalid(f"{where}: expected a Token, a TokenDocument or a token's uuid.")


def require_power(declared: Declaration, power: str) -> None:
    if power in declared.ratings:
        return
    if known := declared.stage.table.game.powers.get(power):
        raise NotAllowed(f"{declared.character.name} cannot use {known.name}.")
    raise unknown("power", power, declared.ratings)


def declare(stage: Stage, request: Request) -> Use:
    call = read_call(request, Attempt)
    require_selection(request)
    form: dict[str, str | bool] = {"power": call.power}
    if call.targets is not UNSET:
        for uuid in call.targets:
            _require_token(uuid, "targets")
        request = structs.replace(request, targets=call.targets)
        form[f"untargeted.{call.power}"] = False
    declared = Declaration(stage, structs.replace(request, form=form))
    require_power(declared, call.power)
    # A choice may bring more options, and those may bring more again.
    waiting = dict(call.options)
    while offered := [field for field in declared.fields if field.id in waiting]:
        field = next((one for one in offered if isinstance(one, Pick)), offered[0])
        value = read_option(field, waiting.pop(field.id))
        text = f"{value:f}" if isinstance(field, Number) else str(value)
        form = form | {declared.prefix + field.id: value if isinstance(value, bool) else text}
        declared = Declaration(stage, structs.replace(request, form=form))
    # The window drops what it does not offer. A macro must be told.
    read_options(declared.fields, call.options)
    if call.targets and not declared.takes_targets:
        raise Invalid("targets: this use of the power takes none.")
    return declared.command()
