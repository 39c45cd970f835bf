"""A fight whose sheets and icons take orders, and whose group can play on without Kyberlink."""

import copy
import html
import re

from kyberlink_server.foundry.bridge import Bridge
from kyberlink_server.foundry.interruptions import window
from kyberlink_server.tables import LiveTable
from tests.server.battle import Battle, uuid
from tests.server.stopwatch import Stopwatch
from tests.server.world import IDS, _as_fact

NOTHING = {"cards": [], "sheets": [], "effects": [], "tokens": [], "tracker": None, "warnings": []}
DOCUMENTS = ("tokens", "actors", "order", "round", "turn", "cards", "time", "mark", "name")


class Evening(Battle):
    def __init__(self, *args, **more):
        self.mark, self.opened, self.remembered = "", [], []
        self.world, self.name = "saga", "saga-1"
        super().__init__(*args, **more)

    def restart(self):
        """With the GM's tab reloaded, too."""
        if hasattr(self, "bridge"):
            self.bridge.close()
        self.table, self.stopwatch = LiveTable(self.name, self.journal, self.dice), Stopwatch()
        self.bridge = Bridge(self.table, self._told, self.stopwatch.sleep)
        self.carded, sync = 0, self.bridge.sync

        async def with_the_rest(sid, report):
            world = report["world"]
            world |= {"time": self.time, "mark": self.mark, "counted": self.counted}
            world["tracker"]["turn"] = self.turn
            report["turns"], self.remembered = self.remembered, []
            orders = NOTHING | {"carded": self.carded} | await sync(sid, report)
            self.warnings += orders["warnings"]
            return orders | {"warnings": []}

        self.bridge.sync = with_the_rest

    def obey(self, orders):
        self.opened += filter(None, [orders.get("open")])
        self.mark = orders.get("mark") or self.mark
        for order in orders["sheets"]:
            name = order["uuid"].rpartition(".")[2]
            self.actors[name]["applied"] = order["number"]
            for path, by in order["by"].items():
                self.type_in(name, path, self.shows(name, path) + by)
            if level := order.get("level"):
                self.type_in(name, level["path"], level["to"])
        for order in orders.get("counts", ()):
            self.counted[order["setting"]] = order["number"]
            self.settings[order["setting"].partition(".")[2]] += order["by"]
        for order in orders["effects"]:
            effects = self.actors[order["uuid"].rpartition(".")[2]].setdefault("effects", [])
            effects[:] = [e for e in effects if e["id"] not in order["remove"]]
            effects += [{"id": f"e{next(IDS)}", "statuses": []} | _as_fact(e) for e in order["add"]]
            for change in order["update"]:
                next(e for e in effects if e["id"] == change["_id"]).update(_as_fact(change))
        changed = any(orders.get(kind) for kind in ("mark", "sheets", "effects", "counts"))
        return super().obey(orders) or changed

    def _holders(self, name, path):
        """A reader may want both the live value and the stored one."""
        _, *parents, last = path.split(".")
        system = self.actors[name]["system"]
        for holder in system, system.get("_source", {}):
            for parent in parents:
                holder = holder.get(parent, {})
            if last in holder:
                yield holder, last

    def shows(self, name, path="system.HP.value"):
        return next(int(holder[key]) for holder, key in self._holders(name, path))

    def type_in(self, name, path, value):
        for holder, key in self._holders(name, path):
            holder[key] = value

    def icons_on(self, name):
        return {e["ours"] for e in self.actors[name].get("effects", ()) if e.get("ours")}

    def delete_icon(self, name, status):
        effects = self.actors[name]["effects"]
        effects[:] = [effect for effect in effects if effect.get("ours") != status]

    def by_hand(self, turns):
        self._step(turns)

    def backup(self):
        return copy.deepcopy({name: getattr(self, name) for name in DOCUMENTS})

    def restore(self, backup):
        vars(self).update(copy.deepcopy(backup))

    async def use(self, name, power, *targets, dice, settle=True, **fields):
        dice = {uuid(who): totals for who, totals in dice.items()}
        fields |= {"actor": uuid(name), "power": power, "targets": [uuid(t) for t in targets]}
        await (self.play if settle else self.send)("use", dice=dice, **fields)

    async def come_back(self):
        """Returns the words of the window that the GM is shown, if any."""
        self.restart()
        hello = {"system": self.system, "world": self.world, "mark": self.mark}
        while name := (await self.bridge.join("tab", hello)).get("table"):
            self.name = name
            self.restart()
        self.opened.clear()
        await self.settle()
        text = await self.text(window.VIEW)
        assert bool(text) == (self.opened == [{"view": window.VIEW}])
        return text

    async def choose_to(self, choice, *, untick=()):
        page = await self.page(window.VIEW)
        boxes = re.findall(r'(?s)type="checkbox" name="(.*?)"(.*?)</label>', page)
        form = {html.unescape(key): not any(w in label for w in untick) for key, label in boxes}
        await self.press(window.ANSWER, form, choice=choice)
        assert not await self.page(window.VIEW)
