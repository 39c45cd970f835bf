"""The module's own translation.js under Node, and the texts that it would find in HTML."""

import json
import subprocess
from html.parser import HTMLParser

from kyberlink_server.module_files import FOLDER

_SCRIPT = """
import { readFileSync } from "node:fs";
const { phrases, names, texts } = JSON.parse(readFileSync(0, "utf8"));
const getProperty = (table, path) => path.split(".").reduce((part, key) => part?.[key], table);
globalThis.foundry = { utils: { getProperty } };
const tokens = names.map((name) => ({ name }));
const i18n = { translations: { KYBERLINK: { phrases } } };
globalThis.game = { i18n, actors: [], scenes: [{ name: "Dock", tokens, regions: [] }] };
const { translate } = await import(process.argv[1]);
console.log(JSON.stringify(texts.map(translate)));
"""


def translated(texts, phrases, names=()):
    module = (FOLDER / "scripts/translation.js").as_uri()
    given = json.dumps({"phrases": phrases, "names": list(names), "texts": list(texts)})
    command = ["node", "--input-type=module", "--eval", _SCRIPT, module]
    done = subprocess.run(command, input=given, capture_output=True, encoding="utf-8", timeout=120)
    assert not done.stderr, done.stderr
    return json.loads(done.stdout)


class Texts(HTMLParser):
    def __init__(self):
        super().__init__()
        self.found = set()

    def handle_data(self, data):
        self.found.add(data)

    def handle_starttag(self, tag, attributes):
        spoken = ("title", "aria-label", "placeholder", "alt")
        self.found.update(value for name, value in attributes if name in spoken and value)
