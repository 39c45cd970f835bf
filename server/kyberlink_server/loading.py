"""A table's records, from what the journal has stored."""

from functools import cache
from typing import Any

import msgspec

from kyberlink_rules import GAMES
from kyberlink_rules.core.records import AnyRecord, Record, Sheet

from .journal import Stored
from .ledger import LedgerRecord


def records_of(stored: Stored) -> list[Record]:
    return list(map(_decoder(stored.ruleset).decode, stored.records))


@cache
def _decoder(ruleset: str | None) -> msgspec.json.Decoder[Any]:
    def game_type(marker: type, fields: Any) -> Any:
        game = GAMES[str(ruleset)]
        return msgspec.convert(fields, game.sheet_type if marker is Sheet else game.settings_type)

    return msgspec.json.Decoder(AnyRecord | LedgerRecord, dec_hook=game_type)
