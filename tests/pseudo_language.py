"""A language in which every letter of English is a Greek or Cyrillic one."""

import json
import re
from string import ascii_lowercase

from kyberlink_server.translating import language_file

_SMALL = "αбçδεфγħιјκλμηøπԛяşτυνωχψζ"
_LETTERS = str.maketrans(ascii_lowercase + ascii_lowercase.upper(), _SMALL + _SMALL.upper())


def pseudo(english):
    return re.sub(r"\{\w+\}|[^{]+", lambda part: _part(part[0]), english)


def _part(text):
    return text if text.startswith("{") else text.translate(_LETTERS)


def filled_in(folder):
    """What `kyberlink translation` writes, as a translator would hand it back."""
    language_file.write(folder, "xx", None)
    blank = json.loads((folder / "xx.json").read_bytes())
    return {
        key: pseudo(value) if isinstance(value, str) else [[one, pseudo(one)] for one, _ in value]
        for key, value in blank.items()
    }
