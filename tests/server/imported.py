"""Reads a constructed file as `kyberlink import` does."""

import json

import pytest

from kyberlink_rules.core.errors import Invalid
from kyberlink_server.importers import read_file


def saved(content):
    if isinstance(content, bytes):
        return content
    text = content if isinstance(content, str) else json.dumps(content, ensure_ascii=False)
    return text.encode()


def contents(content):
    return read_file("hero.txt", saved(content))


def only(content):
    read = contents(content)
    assert read.problems == []
    (found,) = read.characters
    return found


def refusal(content):
    with pytest.raises(Invalid) as refused:
        contents(content)
    return str(refused.value)


def remarked(found, *words):
    return any(all(word in remark for word in words) for remark in found.remarks)
