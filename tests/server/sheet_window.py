"""The Force sheet, read and worked as a GM would, with no browser."""

import html
import re
from base64 import b64encode

from kyberlink_rules.core.records import Character
from tests.server.world import WHO


def words(markup):
    markup = re.sub(r"(?s)<(select|button).*?</\1>", "", markup)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", markup)).split())


class Window:
    def __init__(self, world):
        self.world = world

    @property
    def sheet(self):
        """As the rules have it."""
        return self.world.table.state.get(Character, WHO).sheet

    async def html(self, view="force_sheet", **asking):
        reply = await self.world.ask(view, **asking)
        assert reply["ok"], reply
        return reply["html"]

    async def text(self, view="force_sheet", **asking):
        return words(await self.html(view, **asking))

    async def row(self, path):
        """Its value, and the words beside it."""
        found = re.search(rf'(?s)data-path="{path}">(.*?)</li>', await self.html())
        value = re.search(r'type="text"[^>]* value="([^"]*)"', found[1])
        origin = re.search(r'(?s)kl-origin">(.*?)</span>', found[1])
        return value and value[1], words(origin[1])

    async def doubts(self):
        found = re.findall(r'(?s)data-stranger="[^"]*">(.*?)</p>', await self.html())
        return [words(doubt) for doubt in found]

    async def press(self, do, form=None, **args):
        reply = await self.world.ask(do, form, **args)
        assert reply["ok"], reply
        await self.world.settle()

    async def refusal(self, do, form=None, **args):
        before = self.sheet
        reply = await self.world.ask(do, form, **args)
        assert not reply["ok"]
        assert self.sheet == before
        return reply["error"]["message"]

    async def type(self, path, value):
        await self.press("set_value", {f"value.{path}": value}, path=path)


def file(name, text):
    return {"name": name, "base64": b64encode(text.encode()).decode()}
