"""A translator's module: its manifest, and a language file that keeps what is translated."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from kyberlink_rules.core.errors import Invalid, printable

from .. import VERSION, Unusable, files, module_files
from .phrases import all_phrases, gist
from .wordings import SLOT

MAX_BYTES = 10_000_000
FAULTS_TOLD = 20
# Lists, because Foundry would take a full stop in a key for a level of nesting.
LISTS = ("phrases", "added", "stale", "originals")

Pair = tuple[str, str]


@dataclass
class Translations:
    keys: dict[str, str] = field(default_factory=dict)  # the module's own, by dotted key
    phrases: list[Pair] = field(default_factory=list)
    added: list[Pair] = field(default_factory=list)  # by the translator
    stale: list[Pair] = field(default_factory=list)
    originals: list[Pair] = field(default_factory=list)  # each key with its English
    foreign: dict[str, Any] = field(default_factory=dict)  # other packages' keys


def write(folder: Path, language: str, older: Path | None) -> str:
    """Returns a report for the translator."""
    if not re.fullmatch(r"[a-z]{2,3}(-[A-Za-z\d]{2,8})*", language):
        raise Unusable(f"{printable(language)} is no language code. Give one like de or pt-BR.")
    id = folder.resolve().name
    if not re.fullmatch(r"[a-z\d_-]+", id) or id == "kyberlink":
        raise Unusable(
            f"The folder's name is its module's id. Give one like kyberlink-{language.lower()}."
        )
    path = folder / f"{language}.json"
    sources = [one for one in (older, path if path.exists() else None) if one]
    english = _parsed(json.loads((module_files.FOLDER / "lang/en.json").read_bytes())).keys
    kept = brought_up_to_date(english, all_phrases(), [_read(one) for one in sources])
    manifest, draft = folder / "module.json", path.with_suffix(".new")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        draft.write_text(_as_json(kept), "utf-8")  # a full disk must not cost the old file
        draft.replace(path)
        if not manifest.exists():
            manifest.write_text(_manifest(id, language), "utf-8")
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise Unusable(f"Cannot write to {folder}: {error.strerror}.") from None
    return "\n".join([f"Wrote {path}.", *_findings(english, kept)])


def brought_up_to_date(
    english: Mapping[str, str], phrases: Sequence[str], olds: list[Translations]
) -> Translations:
    """Where two translations differ, the later stands, and the other is kept as stale."""
    new = Translations(dict(english), [(phrase, "") for phrase in phrases])
    new.originals = list(english.items())
    places = {gist(phrase): n for n, phrase in enumerate(phrases)}
    for old in reversed(olds):
        new.foreign = old.foreign | new.foreign
        new.added += [pair for pair in old.added if pair not in new.added]
        originals = {**english, **dict(old.originals)}
        for key, own in old.keys.items():
            if own in ("", originals.get(key)):
                continue
            current = key in english and originals[key] == english[key]
            if current and new.keys[key] in (english[key], own):
                new.keys[key] = own
            else:
                new.stale.append((originals.get(key, key), own))
        for was, own in (pair for pair in old.phrases + old.stale if pair[1]):
            n = places.get(gist(was))
            renamed = own if n is None else _renamed(own, was, phrases[n])
            if n is not None and new.phrases[n][1] in ("", renamed):
                new.phrases[n] = phrases[n], renamed
            else:
                new.stale.append((was, own))
    new.stale = list(dict.fromkeys(new.stale))
    return new


def _renamed(own: str, was: str, now: str) -> str:
    """Placeholders are named after the code, and may change while the sentence stays."""
    names = dict(zip(SLOT.findall(was), SLOT.findall(now), strict=False))
    return SLOT.sub(lambda found: names.get(found[0], found[0]), own)


def _findings(english: Mapping[str, str], kept: Translations) -> Iterator[str]:
    done = [(english[key], own) for key, own in kept.keys.items() if own != english[key]]
    done += [pair for pair in kept.phrases if pair[1]]
    missing = len(english) + len(kept.phrases) - len(done)
    done += [pair for pair in kept.added if pair[1]]
    wrong = [(was, own) for was, own in done if _slots(was) != _slots(own)]
    yield (
        f"{len(done) - len(wrong):,} translated, {missing:,} missing, {len(kept.stale):,} stale,"
        f" {len(wrong):,} with wrong placeholders."
    )
    for was, own in wrong[:FAULTS_TOLD]:
        wanted = f"{' '.join(_slots(was))}, once each" if _slots(was) else "no placeholder"
        yield f"  {files.harmless(own)[:200]}\n    should have {wanted}, as in: {was}"


def _slots(text: str) -> list[str]:
    return sorted(re.findall(r"\{[^{}]*\}", text))


def _read(path: Path) -> Translations:
    try:
        saved = files.start_of(path, MAX_BYTES)
        if len(saved) > MAX_BYTES:
            raise Invalid(f"it is larger than {MAX_BYTES // 1_000_000} MB.")
        text = files.text_of(saved, "Give a language file, in JSON.", hard_spaces=True)
        return _parsed(files.from_json(text, _once_each))
    except Invalid as problem:
        raise Unusable(f"Cannot read {path}: {problem}") from None


def _once_each(pairs: files.Pairs) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if found.setdefault(key, value) != value:
            raise Invalid(f"{printable(key)} is given twice. Remove one.")
    return found


def _parsed(document: object) -> Translations:
    top = document if isinstance(document, dict) else {}
    ours = {key: value for key, value in top.items() if key.partition(".")[0] == "KYBERLINK"}
    if not ours:
        raise Invalid('it has no "KYBERLINK" in it, so it is not a language file for Kyberlink.')
    found = Translations(foreign={key: top[key] for key in top if key not in ours})
    for dotted, value in _once_each(list(_flat(ours))).items():
        key = dotted.partition(".")[2]
        if key in LISTS:
            setattr(found, key, _pairs(dotted, value))
        elif isinstance(value, str):
            found.keys[key] = value
        else:
            raise Invalid(f"{printable(dotted)} should be text, in quotation marks.")
    return found


def _flat(table: Mapping[str, Any], within: str = "") -> Iterator[tuple[str, Any]]:
    """Foundry takes keys nested or dotted."""
    if within.count(".") > files.MAX_DEPTH:
        raise Invalid(files.TOO_DEEP)
    for key, value in table.items():
        if isinstance(value, dict) and not key.endswith(LISTS):
            yield from _flat(value, f"{within}{key}.")
        else:
            yield within + key, value


def _pairs(key: str, listed: object) -> list[Pair]:
    if not isinstance(listed, list):
        raise Invalid(f"{key} should be a list, in square brackets.")
    pairs = []
    for n, entry in enumerate(listed, 1):
        match entry:
            case [str() as english, str() as own]:
                pairs.append((english, own))
            case _:
                raise Invalid(
                    f'entry {n} of {key} should be ["English", "translation"], and is'
                    f" {printable(json.dumps(entry, ensure_ascii=False))}."
                )
    return pairs


def _as_json(kept: Translations) -> str:
    """One entry to a line."""

    def dumped(value: object) -> str:
        return json.dumps(value, ensure_ascii=False)

    keys = kept.foreign | {f"KYBERLINK.{key}": own for key, own in kept.keys.items()}
    lines = [f"  {dumped(key)}: {dumped(value)}" for key, value in keys.items()]
    for name in LISTS:
        rows = ",".join(f"\n    {dumped(pair)}" for pair in getattr(kept, name))
        lines.append(f'  "KYBERLINK.{name}": [{rows}\n  ]')
    return "{\n" + ",\n".join(lines) + "\n}\n"


def _manifest(id: str, language: str) -> str:
    fields = {
        "id": id,
        "type": "module",
        "title": f"Kyberlink ({language})",
        "version": VERSION,
        "compatibility": {"minimum": "13"},
        "relationships": {"requires": [{"id": "kyberlink", "type": "module"}]},
        "languages": [{"lang": language, "name": language, "path": f"{language}.json"}],
    }
    return json.dumps(fields, indent=2) + "\n"
