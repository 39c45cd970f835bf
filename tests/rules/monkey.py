"""Random commands, legal and not, over every power of every game."""

from contextlib import suppress
from importlib import import_module
from random import Random

from kyberlink_rules import GAMES
from kyberlink_rules.core import commands, engine
from kyberlink_rules.core.errors import Refusal
from kyberlink_rules.core.fields import USE_PICKS, Flag, Number, Pick, Text
from kyberlink_rules.core.records import Character, Effect, Reversal, Zone
from kyberlink_rules.core.roster import Survey
from kyberlink_rules.core.time.timeline import YEAR
from tests.rules.table import Table

USERS = ["jedi", "jedi", "jedi", "adept", "adept", "lurker", "guard"]
JUNK = [None, True, -1, 0, 0.5, 10**9, 1e308, "", "{0}", "guard", [], [[]], {}, {"": {}}]


class Monkey:
    """One game's cast, from the `monkey.py` among its tests, and what can be asked of them."""

    def __init__(self, game):
        self.game = game
        self.own = import_module(f"tests.rules.{game.id.replace('_', '.')}.monkey")
        self.cast = self.own.CAST
        self.table_type = type("Table", (Table,), {"ruleset": game.id, "regulars": self.cast})
        self.uses = [(id, mode) for id in game.powers for mode in self.modes_of(id)]

    def featured(self, seed):
        """Each seed opens with one power, and keeps coming back to it."""
        return list(self.game.powers)[seed % len(self.game.powers)]

    def new_table(self, seed, power=None):
        games, walls = {**GAMES, self.game.id: self.game}, [(5, -3, 5, 3)]
        table = self.table_type(seed=seed, walls=walls, settings=self.own.SETTINGS, games=games)
        for opening in getattr(self.own, "OPENINGS", {}).get(power or self.featured(seed), ()):
            table.send(commands.parse(opening))
        return table

    def selector(self, id):
        fields = self.game.powers[id].fields(Character("", "", self.game.sheet_type()), {})
        return next((f for f in fields if isinstance(f, Pick) and f.id in USE_PICKS), None)

    def modes_of(self, id):
        return list(selector.choices) if (selector := self.selector(id)) else [None]

    def random_value(self, rng, field):
        match field:
            case Flag():
                return rng.random() < 0.5
            case Number(low=low, high=high):
                return max(low, min(rng.choice([-1, 0, 1, 2, 2, 3, 9, 0.5]), high))
            case Pick():
                return rng.choice(list(field.choices))
            case Text():
                return rng.choice(["Piloting", "beam weapons", "{0} <b>", ""])
        return rng.choice(list(self.cast))

    def random_use(self, rng, table, use=None, actor=None):
        (id, mode), actor = use or rng.choice(self.uses), actor or rng.choice(USERS)
        power, options = self.game.powers[id], {self.selector(id).id: mode} if mode else {}
        character = table.state.get(Character, actor) or Character("", "", self.game.sheet_type())
        for field in power.fields(character, options):
            likely = 0.1 if field.id in ("weight_kg", "extra_effort") else 0.35
            if field.id not in options and rng.random() < (0.9 if field.id == "skill" else likely):
                options[field.id] = self.random_value(rng, field)
        typed = {"sheet": {"name": "Thing", "kind": rng.choice(["object", "person"])}}
        number = rng.choice([0, 1, 1, 1, 1, 2]) if power.takes_targets(options) else 0
        targets = rng.sample([*self.cast, typed], number)
        return {"do": "use", "actor": actor, "power": id, "targets": targets, "options": options}

    def likely_use(self, rng, table, use=None, actor=None, tries=6):
        """Most random uses are refused, so look for one that is not."""
        for _ in range(tries):
            raw = self.random_use(rng, table, use, actor)
            with suppress(Refusal):
                command = commands.parse(raw)
                attempt = engine.attempt_of(table.play, command)
                attempt.power.plan(attempt)
                break
        return raw

    def random_answers(self, rng):
        kinds = [kind for kind in self.game.questions if rng.random() < 0.3]
        return {kind: rng.choice(self.game.questions[kind][:8]) for kind in kinds}

    def anything_but_a_use(self, rng, table, step):
        game, who = self.game, rng.choice(list(self.cast))
        status, resources = rng.choice(list(game.statuses)), list(game.resources)
        running = table.state.all(Effect)
        held = [effect for effect in running if effect.sustained]
        shown = [e for e in running if table.play.status_of(e)]
        turn = {"do": "turn", "combat": "c", "round": step // 3, "index": rng.randint(0, 3)}
        injury = rng.choice([{"amount": rng.randint(0, 8)}, *({"level": i} for i in game.injuries)])
        return [
            {"do": "harm", "target": who, **injury, "by_hand": rng.random() < 0.3},
            {"do": "adjust", "actor": who, "resource": resources[0], "by": rng.randint(-3, 12)},
            {"do": "adjust", "actor": who, "resource": rng.choice(resources), "by": 2},
            {"do": "move", "actor": who, "to": [rng.randint(-2, 7), rng.randint(-3, 3)]},
            {"do": "wait", "seconds": rng.choice([1, 1, 2, 5, 61, 400, 400, YEAR])},
            *[turn | {"actor": rng.choice(USERS)}] * 2,
            {"do": "end_combat", "combat": "c"},
            {"do": rng.choice([*game.milestones, "end_scene"])},
            {"do": "check_sheet", "actor": who},
            {"do": "add_zone", "at": who, "level": rng.randint(-3, 3) or "none", "radius": 4},
            {"do": "impose", "target": who, "status": status, "seconds": rng.choice([None, 2])},
            {"do": "configure", "table": rng.choice(self.own.CHANGES)},
            {"do": "undo", "cascade": rng.random() < 0.5},
            {"do": "undo", "seq": max(1, table.state.seq - rng.randint(0, 9)), "cascade": True},
            *({"do": "redo", "seq": one.deed.seq} for one in table.state.all(Reversal)[-3:]),
            *({"do": "remove_zone", "zone": zone.id} for zone in table.state.all(Zone)[:1]),
            *({"do": "release", "actor": e.subject, "power": e.power} for e in held[:1]),
            *(
                {"do": "dismiss", "target": e.subject, "status": table.play.status_of(e)}
                for e in rng.sample(shown, min(3, len(shown)))
            ),
            *(
                {"do": "answer", "question": q.id, "choice": rng.choice(q.query.options).choice}
                | {"ask": rng.random() < 0.7}
                for q in table.questions * 12
            ),
        ]

    def random_command(self, rng, table, step, favourite):
        raw = rng.choice(self.anything_but_a_use(rng, table, step))
        if rng.random() < (0.2 if table.questions else 0.55):
            # Going on with a power that is running reaches the uses that need that.
            running = [e for e in table.state.all(Effect) if e.power in self.game.powers]
            mine = [(e.power, e.source) for e in running if e.source in self.cast]
            id, actor = rng.choice(mine) if mine and rng.random() < 0.25 else (None, None)
            id = id or (favourite if rng.random() < 0.15 else None)
            use = (id, rng.choice(self.modes_of(id))) if id else rng.choice(self.uses)
            raw = self.likely_use(rng, table, use, actor)
            raw |= {"do": rng.choice(["use"] * 9 + ["odds"]), "ask": rng.random() < 0.5}
            raw |= {"answers": self.random_answers(rng)}
        if rng.random() < 0.1:
            spoilt = rng.choice([raw, raw.get("options") or raw])
            spoilt[rng.choice([*spoilt, "dice", "answers"])] = rng.choice(JUNK)
        return raw

    def play_out(self, seed, table, steps):
        """Yields each command with its outcome, or with None if it was refused."""
        rng, favourite = Random(seed), self.featured(seed)
        for step in range(steps):
            before, raw = table.records(), self.random_command(rng, table, step, favourite)
            if step == 0:
                first = next(use for use in self.uses if use[0] == favourite)
                raw = self.likely_use(rng, table, first, tries=300)
            by_player = raw.get("actor") == "jedi" and step and rng.random() < 0.5
            gone = Survey(**{rng.choice(["removed", "departed"]): (rng.choice(list(self.cast)),)})
            try:
                command = gone if step and rng.random() < 0.01 else commands.parse(raw)
                outcome = engine.resolve(
                    table.state, command, table.rng, GAMES, by_player=by_player
                )
            except Refusal:
                command = outcome = None
            assert table.records() == before
            if outcome:
                outcome.apply_to(table.state)
            yield command, outcome


MONKEYS = {id: Monkey(game) for id, game in GAMES.items()}
