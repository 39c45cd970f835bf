"""That the self-check keeps up with the module.

The practice table throws on whatever it does not imitate. So its classes list every member that
the module can use, and the check must name each of those that it does use. A comment is no check.
"""

import json
import re
from itertools import product
from pathlib import Path

from kyberlink_server import practice
from kyberlink_server.module_files import FOLDER

GLOBALS = (
    "game|canvas|ui|foundry|CONFIG|CONST|Hooks|Actor|ChatMessage|Combat|Macro|Scene|fromUuid\\w*"
)
OF_ANY_LIST = {"filter", "find", "map", "some", "get", "has"}
STARTS_THE_CHECK = {"init", "ready"}
# The module has these from JavaScript, the page or its own files.
NAMESAKES = {"control", "forEach", "target", "view"}
# Nothing but a handle in a window's corner would be missing.
UNTRIED = {"resizable"}
TEXT = r'"[^"\n]*"'


def code_in(paths):
    source = "\n".join(path.read_text("utf-8") for path in paths).replace("?.", ".")
    return re.sub(rf"(?s)({TEXT})|/\*.*?\*/|(?<!\S)//[^\n]*", r"\1", source)


SCRIPTS = set((FOLDER / "scripts").glob("*.js"))
CHECKS = code_in(path for path in SCRIPTS if path.name.startswith("selfcheck"))
MODULE = code_in(path for path in SCRIPTS if not path.name.startswith("selfcheck"))
IMITATED = (Path(practice.__file__).parent / "static/foundry").glob("*.js")
IMITATION = code_in(path for path in IMITATED if path.name != "io.js")  # Socket.IO is run for real


def imitated():
    """The fields, methods and options of Foundry's documents, windows and tokens."""
    for body in re.findall(r"(?ms)^(?:export )?class .*?^\}$", IMITATION):
        yield from re.findall(r"(?m)^  (?:static |async |get |\*)*(\w+)(?:\(|:| =)", body)
        for defaults in re.findall(r"(?ms)DEFAULT_OPTIONS = \{.*?^  \}", body):
            yield from re.findall(r"(\w+):", defaults)
    for options in re.findall(r"(?s)onlyKeys\([^[;]*\[(.*?)\]", IMITATION):
        yield from re.findall(r'"(\w+)"', options)


def members(code):
    """What is read after a dot, or is a key between braces."""
    found = re.findall(r"(?<!\.\.)\.(\w+)|[{,]\s+(\w+)(?=[,:]| \})", code)
    return {dotted or key for dotted, key in found} & set(imitated()) - OF_ANY_LIST - NAMESAKES


def hooks(source):
    for hook in re.findall(r"Hooks\.(?:on|once)\(\s*([^,]+),", source):
        if hook == "`${change}${name}`":
            names = re.search(r'(?s)function onWorldChange.*?"(.*?)"', source)[1]
            changes = product(("create", "update", "delete"), re.findall(r"\w+", names))
            yield from map("".join, changes)
        else:
            yield hook.strip('"')


def relied_on(source):
    code = re.sub(rf"(?m)^import .*|{TEXT}", "", source)
    for chain in re.findall(rf"(?<![\w$`])(?<![\w)]\.)((?:{GLOBALS})(?:\.\w+)+)", code):
        keys = chain.split(".")
        yield ".".join(keys[:-1] if keys[-1] in OF_ANY_LIST and keys[1] != "settings" else keys)
    yield from members(code)
    yield from set(hooks(source)) - STARTS_THE_CHECK


def unnamed(source):
    return {name for name in relied_on(source) if not re.search(rf"\b{re.escape(name)}\b", CHECKS)}


def test_the_self_check_names_all_of_foundry_that_the_module_uses():
    samples = {"updateCombatant", "hotbarDrop", "game.time.worldTime", "nextTurn", "keepId"}
    assert samples < set(relied_on(MODULE))
    assert unnamed(MODULE) == UNTRIED


def test_a_new_hook_global_method_field_or_option_would_be_noticed():
    more = """Hooks.on("controlToken", ({ isTargeted }) => [...game.journal, game.users.activeGM]);
      if (actor.hasPlayerOwner) combat.previousTurn(warn("Late", { permanent: true }));"""
    assert unnamed(more) == {
        *("controlToken", "game.journal", "game.users.activeGM"),
        *("isTargeted", "hasPlayerOwner", "previousTurn", "permanent"),
    }


def test_every_check_and_every_reason_has_its_words():
    words = json.loads((FOLDER / "lang/en.json").read_bytes())["KYBERLINK"]["check"]
    checks = re.findall(r"(?m)^  (?:async )?(\w+)(?:\(.*\) \{|: \(.*=>.*,)$", CHECKS)
    assert {*checks, "hooks", "sweep"} == words["of"].keys()
    assert all(f'"{reason}"' in CHECKS for reason in words["untriedBecause"])
    assert set(re.findall(r'"check\.(\w+)"', CHECKS)) < words.keys()
