"""The limits on all of a file's sheets together."""

import re

from kyberlink_rules.core.errors import Invalid

MAX_KEPT = 150_000  # values on all of a file's sheets
MAX_LEFT_OUT = 5_000  # entries. Finding the nearest name for each is slow
SEPARATORS = re.compile(r"[,;\n]")  # of names that are typed in one text


class TooMuch(Invalid):
    """Refuses the file, where `Invalid` would leave out one character."""


class Tally:
    def __init__(self) -> None:
        self._kept = self._left_out = 0

    def keep(self, value: object) -> None:
        self._kept += 1 + (len(SEPARATORS.findall(value)) if isinstance(value, str) else 0)
        if self._kept > MAX_KEPT:
            raise TooMuch(f"its sheets have over {MAX_KEPT:,} values. Split it into several files.")
        if isinstance(value, dict | list):
            for one in value.values() if isinstance(value, dict) else value:
                self.keep(one)

    def leave_out(self, remark: str) -> None:
        self._left_out += 1
        if self._left_out > MAX_LEFT_OUT:
            raise TooMuch(f"over {MAX_LEFT_OUT:,} of its entries cannot be read. For one, {remark}")
