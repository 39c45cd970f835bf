"""A wording is English with {placeholders}. The code's choices give one sentence several."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, product

SLOT = re.compile(r"\{\w+\}")
MOST_WORDINGS = 12
_WORD = re.compile(r"\b[A-Za-z]")
_OF_CODE = re.compile(
    r"\w_|_\w|[a-z][A-Z]|\w\.[a-z]|[a-z]\.\w|=\S|[<>\\|@#$^*`{}\[\]]|\bkl-|^[A-Z]{4,}$|^\S*-0$|%[A-Za-z]|^[a-z\d-]*[./]\S*$"
)
_SENTENCE_END = re.compile(r"(?<=[.?!·])(?: |(?=\{\w+\}(?: |$)))")
_SENTENCE = re.compile(r"[A-Za-z]+ [a-z]+ [a-z]+.*[.?!]$")  # which may well name a field
# A refusal reaches Foundry without these.
_FOR_PROGRAMS = re.compile(r"^[a-z_]+(\[\S+\])?(\.\S+)?: (?=\S+ \S+ \S)| \(seq \{\w+\}\)")
# A clause that may be empty, or a whole sentence before this one.
_DETACHABLE = re.compile(r"(?<=[a-z]{3})(\{\w+\})+|^\{\w+\} (?=[A-Z][a-z]* [a-z].*\.$)")


def slot(name: str) -> str:
    return f"{{{name.strip('_').lower() or 'text'}}}"


def joined(parts: Iterable[Sequence[str]]) -> list[str]:
    """Every way to take one wording of each part, or a placeholder where there are too many."""
    parts = list(parts)
    while len(list(islice(product(*parts), MOST_WORDINGS + 1))) > MOST_WORDINGS:
        widest = max(range(len(parts)), key=lambda n: (len(parts[n]), n))
        parts[widest] = [slot("more"), *[""] * ("" in parts[widest] and len(parts[widest]) > 2)]
    return list(dict.fromkeys(map("".join, product(*parts))))


def phrases_in(wording: str) -> Iterator[str]:
    """Each sentence that has words for people, without the punctuation that joins it to others."""
    for text in _sentences(_FOR_PROGRAMS.sub("", " ".join(wording.split()))):
        # Where one ends and the next begins could only be guessed, except after a name.
        text = re.sub(r"(\{\w+\})(?:\{\w+\})+", r"\1", text)
        text = re.sub(r"(\{(?!who\})\w+\})(?: \{\w+\})+", r"\1", text)
        text = re.sub(r"^[\s,;:.·→)]+|[\s,;:·→(]+$", "", text)
        if re.fullmatch(r"\([^()]*\)", text):
            text = text[1:-1]
        words = SLOT.sub("0", text)
        if _SENTENCE.search(words) or (_WORD.search(words) and not _OF_CODE.search(words)):
            yield _numbered(text)


def _sentences(text: str) -> Iterator[str]:
    for sentence in _SENTENCE_END.split(text) if " " in text else [text]:
        yield sentence
        if " " in sentence:
            yield _DETACHABLE.sub("", sentence)


def _numbered(text: str) -> str:
    seen = Counter[str]()

    def distinct(found: re.Match[str]) -> str:
        seen[found[0]] += 1
        return found[0] if seen[found[0]] == 1 else f"{found[0][:-1]}_{seen[found[0]]}}}"

    return SLOT.sub(distinct, text)
