"""Random commands, legal and not, over every power."""

from contextlib import suppress
from random import Random

from kyberlink_rules import GAMES
from kyberlink_rules.core import commands, engine
from kyberlink_rules.core.errors import Refusal
from kyberlink_rules.core.fields import Flag, Number, Pick, Text
from kyberlink_rules.core.records import Character, Effect, Zone
from kyberlink_rules.core.roster import Survey
from kyberlink_rules.core.timeline import YEAR
from kyberlink_rules.gurps.skills import SKILLS
from tests.rules.table import Table, crate, friend, guard, jedi

GURPS = GAMES["gurps"]
MUNDANE = {"stealth": 12, "filch": 12, "tracking": 12, "diagnosis": 12, "force_sword": 13}


def master(level, **changes):
    skills = {skill.id: level for skill in SKILLS} | MUNDANE | {"judo": 12, "harmony": 20}
    return jedi(
        skills=skills,
        **{"hp": 20, "fp": 20, "will": 14, "resources": {"hp": 18, "fp": 19}} | changes,
    )


CAST = {
    "jedi": master(15),
    "adept": master(
        16, at=(1, 1), side="empire", npc=True, resources={"dark_side_penalty": 10, "hp": 15}
    ),
    "lurker": master(14, at=(1, 3), side="empire", npc=True, hidden=True),
    "guard": guard(at=(1, -1), block=9, skills={"beam_weapons": 12}),
    "friend": friend(at=(0, 1), resources={"hp": 4, "rads": 25, "missed_sleep": 5}),
    "beast": guard(at=(-1, 0), iq=4, will=9, st=25, kind="beast", side=None),
    "droid": guard(at=(3, -2), kind="droid", traits={"shielded": 1}),
    "crate": crate(),
}
USERS = ["jedi", "jedi", "jedi", "adept", "adept", "lurker", "guard"]
JUNK = [None, True, -1, 0, 0.5, 10**9, 1e308, "", "{0}", "guard", [], [[]], {}, {"": {}}]


def featured(seed):
    """Each seed opens with one power, and keeps coming back to it."""
    return list(GURPS.powers)[seed % len(GURPS.powers)]


def new_table(seed, power=None):
    table = Table(seed=seed, walls=[(5, -3, 5, 3)], **CAST)
    if (power or featured(seed)) == "force_spirit":
        table.do("impose", target="jedi", status="dead")
    return table


def modes_of(power):
    sheet = Character("", "", GURPS.sheet_type())
    return next((list(f.choices) for f in power.fields(sheet, {}) if f.id == "mode"), [None])


USES = [(power.id, mode) for power in GURPS.powers.values() for mode in modes_of(power)]


def random_value(rng, field):
    match field:
        case Flag():
            return rng.random() < 0.5
        case Number(low=low, high=high):
            return max(low, min(rng.choice([-1, 0, 1, 2, 2, 3, 9, 0.5]), high))
        case Pick():
            return rng.choice(list(field.choices))
        case Text():
            return rng.choice(["Piloting", "beam weapons", "{0} <b>", ""])
    return rng.choice(list(CAST))


def random_use(rng, table, use=None, actor=None):
    (id, mode), actor = use or rng.choice(USES), actor or rng.choice(USERS)
    power, options = GURPS.powers[id], {"mode": mode} if mode else {}
    character = table.state.get(Character, actor) or Character("", "", GURPS.sheet_type())
    for field in power.fields(character, options):
        likely = 0.1 if field.id in ("weight_kg", "extra_effort") else 0.35
        if field.id not in options and rng.random() < (0.9 if field.id == "skill" else likely):
            options[field.id] = random_value(rng, field)
    typed = {"sheet": {"name": "Thing", "kind": rng.choice(["object", "person"]), "weight_kg": 9}}
    number = rng.choice([0, 1, 1, 1, 1, 2]) if power.takes_targets(options) else 0
    targets = rng.sample([*CAST, typed], number)
    return {"do": "use", "actor": actor, "power": id, "targets": targets, "options": options}


def likely_use(rng, table, use=None, actor=None, tries=6):
    """Most random uses are refused, so look for one that is not."""
    for _ in range(tries):
        raw = random_use(rng, table, use, actor)
        with suppress(Refusal):
            command = commands.parse(raw)
            attempt = engine.attempt_of(table.play, command)
            attempt.power.plan(attempt)
            break
    return raw


def random_command(rng, table, step, favourite):
    who, status = rng.choice(list(CAST)), rng.choice(list(GURPS.statuses))
    running = table.state.all(Effect)
    held = [effect for effect in running if effect.sustained]
    shown = [e for e in running if table.play.status_of(e)]
    setting = rng.choice(
        [
            {"force_level": rng.choice([-2, 0, 0, 2, 2, "none"])},
            {"darkness": rng.choice([0, 0, 3, 10])},
            {"declare_defenses_first": rng.random() < 0.5},
        ]
    )
    turn = {"do": "turn", "combat": "c", "round": step // 3, "index": rng.randint(0, 3)}
    menu = [
        {"do": "harm", "target": who, "amount": rng.randint(0, 8), "by_hand": rng.random() < 0.3},
        {"do": "adjust", "actor": who, "resource": "hp", "by": rng.randint(-3, 12)},
        {"do": "adjust", "actor": who, "resource": rng.choice(list(GURPS.resources)), "by": 2},
        {"do": "move", "actor": who, "to": [rng.randint(-2, 7), rng.randint(-3, 3)]},
        {"do": "wait", "seconds": rng.choice([1, 1, 2, 61, 400, 400, YEAR])},
        *[turn | {"actor": rng.choice(USERS)}] * 2,
        {"do": "end_combat", "combat": "c"},
        {"do": "end_day"},
        {"do": "check_sheet", "actor": who},
        {"do": "add_zone", "at": who, "level": rng.randint(-3, 3), "radius": 4},
        {"do": "impose", "target": who, "status": status, "seconds": rng.choice([None, 2])},
        {"do": "configure", "table": setting},
        {"do": "undo", "cascade": rng.random() < 0.5},
        {"do": "undo", "seq": max(1, table.state.seq - rng.randint(0, 9)), "cascade": True},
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
    raw = rng.choice(menu)
    if rng.random() < (0.2 if table.questions else 0.55):
        # Going on with a power that is running reaches the uses that need that.
        mine = [(e.power, e.source) for e in running if e.power and e.source in CAST]
        id, actor = rng.choice(mine) if mine and rng.random() < 0.25 else (None, None)
        id = id or (favourite if rng.random() < 0.15 else None)
        use = (id, rng.choice(modes_of(GURPS.powers[id]))) if id else rng.choice(USES)
        raw = likely_use(rng, table, use, actor)
        raw |= {"do": rng.choice(["use"] * 9 + ["odds"]), "ask": rng.random() < 0.5}
    if rng.random() < 0.1:
        spoilt = rng.choice([raw, raw.get("options") or raw])
        spoilt[rng.choice([*spoilt, "dice", "answers"])] = rng.choice(JUNK)
    return raw


def play_out(seed, table, steps):
    """Yields each command with its outcome, or with None if it was refused."""
    rng, favourite = Random(seed), featured(seed)
    for step in range(steps):
        before, raw = table.records(), random_command(rng, table, step, favourite)
        if step == 0:
            raw = likely_use(
                rng, table, next(use for use in USES if use[0] == favourite), tries=300
            )
        by_player = raw.get("actor") == "jedi" and step and rng.random() < 0.5
        gone = Survey(**{rng.choice(["removed", "departed"]): (rng.choice(list(CAST)),)})
        try:
            command = gone if step and rng.random() < 0.01 else commands.parse(raw)
            outcome = engine.resolve(table.state, command, table.rng, GAMES, by_player=by_player)
        except Refusal:
            command = outcome = None
        assert table.records() == before
        if outcome:
            outcome.apply_to(table.state)
        yield command, outcome
