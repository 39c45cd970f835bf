"""A battle whose two pictures of the map are kept, as the leading tab keeps them."""

import html
import re

from kyberlink_rules.core.records import Effect
from tests.server.battle import Battle, uuid

# A master of every power, and an ordinary foe.
CASTS = {
    "gurps": ("Master Oru", "Guard"),
    "ffg": ("Master Oru", "Captain Dunn"),
    "d6": ("Master Oru", "Trooper"),
    "d6_pi": ("Master Oru", "Sentry"),
}


def words(markup):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", markup)).split())


def names(pattern, markup):
    """Of the tokens in the tags of that class."""
    tags = re.findall(rf'<div class="[^"]*{pattern}[^>]*>', markup)
    return [tuple(re.findall(r'Token\.([^"]*)', tag)) for tag in tags]


class Picture:
    def __init__(self):
        self.pieces, self.flashes, self.received = {}, [], []

    def take(self, news):
        self.received.append(news)
        now = ({} if news["whole"] else self.pieces) | news["pieces"]
        self.pieces = {token: piece for token, piece in now.items() if piece}
        self.flashes += news["flashes"]

    def __getitem__(self, name):
        return self.pieces.get(uuid(name), "")

    def tags(self, name):
        return [words(tag) for tag in re.findall(r'(?s)<span class="kl-tag.*?</span>', self[name])]

    def tip(self, name, status):
        sections = map(words, re.findall(r"(?s)<section>.*?</section>", self[name]))
        return next((section for section in sections if section.startswith(status)), None)

    @property
    def lines(self):
        return names("kl-hold", "".join(self.pieces.values()))

    @property
    def numbers(self):
        shown = (flash for flash in self.flashes if "kl-numbers" in flash)
        return {names("kl-on", flash)[0][0]: words(flash) for flash in shown}

    def flashed(self, kind):
        return names(f"kl-{kind}", "".join(self.flashes))


class Watched(Battle):
    """The hero is the player's. The adept and the guard are the GM's. GURPS scores are all 10."""

    def __init__(self, journal, game):
        super().__init__(journal, game)
        self.gm, self.players = Picture(), Picture()
        master, self.foe = CASTS[game]
        self.add("hero", master, 0, 0, 1, player=True)
        self.add("guard", self.foe, 1, 0)
        self.add("adept", master, 1, 1)

    def obey(self, orders):
        self.fresh = False
        for audience, news in orders["overlays"].items():
            getattr(self, audience).take(news)
        return super().obey(orders)

    def roll_well(self):
        """Symbol dice show two light pips or a success, and the dice against them a blank."""
        if self.ruleset == "ffg":
            self.dice.randint = lambda low, high: {8: 4, 12: 10}.get(high, 1)

    def look_away(self):
        for picture in self.gm, self.players:
            picture.flashes, picture.received = [], []

    async def change(self, name, /, **fields):
        self.tokens[name] |= fields
        await self.settle()

    async def use(self, name, power, *targets, dice=None, **options):
        aimed = {"actor": uuid(name), "targets": [uuid(target) for target in targets]}
        rolled = {uuid(who): rolls for who, rolls in (dice or {}).items()}
        await self.play("use", power=power, options=options, dice=rolled, **aimed)

    async def impose(self, name, status, seconds=None):
        await self.play("impose", target=uuid(name), status=status, seconds=seconds)

    def effect(self, condition):
        return next(e.id for e in self.table.state.all(Effect) if e.condition == condition)

    async def reach(self, power, player=None, **options):
        """Its labels, each ring's radius in squares, and who is inside."""
        form = {"power": power} | {f"{power}.{id}": value for id, value in options.items()}
        drawn = (await self.ask("powers", form, token="hero", player=player))["reach"]
        legend = set(re.findall(r"kl-tag[^>]*>(.*?)<", drawn))
        radii = [int(pixels) / 100 for pixels in re.findall(r"--radius: (\d+)px", drawn)]
        return legend, radii, {name for (name,) in names("kl-inside", drawn)}
