"""A scenario told in the terminal, as an account of the table."""

import re
from collections.abc import Iterator

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from kyberlink_rules.core import commands
from kyberlink_rules.core.events import Asked, Rolled
from kyberlink_rules.core.game import Preview
from kyberlink_rules.core.records import Character, Token
from kyberlink_rules.core.trials import trial

from . import replies
from .narration import (
    Line,
    amount,
    capitalised,
    described,
    duration,
    minus,
    narrate,
    percent,
    working,
)
from .scenario import Scenario, Step

_TONES = {"plain": "", "good": "green", "bad": "red"}


def tell(scenario: Scenario) -> None:
    console = Console(highlight=False)
    console.print(Text(f"{scenario.game.name}, seed {scenario.seed}", "bold"))
    for number, step in enumerate(scenario.play(), 1):
        sentences = [harmless(sentence) for sentence in _sentences(scenario, step)]
        first, *rest = sentences or [Text("Nothing changes.", "dim")]
        console.print(Text.assemble(f"\n{number:>2}. ", first, style="bold"))
        for sentence in rest:
            console.print(Padding.indent(sentence, 4))
        if isinstance(step.command, commands.Look):
            console.print(Padding.indent(_standings(scenario), 4))
    console.print(Text("\nIn the end", "bold"))
    console.print(_standings(scenario))
    for id, count in trial(scenario.state, scenario.game).commons.items():
        console.print(Text(f"{capitalised(scenario.game.commons[id])}: {count}"))


def harmless(text: Text) -> Text:
    """A control character in someone's name would be an order to the terminal."""
    text.plain = re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text.plain)
    return text


def _sentences(scenario: Scenario, step: Step) -> Iterator[Text]:
    if step.command is None or step.outcome is None:
        yield Text(f"Refused. {step.reply['error']['message']}", "yellow")
        return
    if opening := _opening(scenario, step.command, bool(step.outcome.changes)):
        yield Text(opening)
    if step.outcome.preview:
        yield from _odds(scenario, step.outcome.preview)
    yield from map(_suggestion, step.reply.get("suggestions", ()))
    if checked := step.outcome.sheet_check:
        costs = ", ".join(f"{label} {minus(points)}" for label, points in checked.costs.items())
        if costs:
            total = minus(sum(checked.costs.values()))
            yield Text(f"{capitalised(checked.unit)} in the Force: {total}. {costs}")
        if not checked.problems:
            yield Text("Nothing is amiss.")
        yield from (Text(problem, "yellow") for problem in checked.problems)
        yield from (Text(note, "dim") for note in checked.notes)
    news = (e for e in step.outcome.events if not (isinstance(e, Rolled) and e.replayed))
    for line in narrate(news, step.outcome.names, scenario.game):
        notes = line.event.query.notes if isinstance(line.event, Asked) else ()
        text = " ".join([*notes, line.text])
        yield Text.assemble((text, _TONES[line.tone]), (_aside(line), "dim"))


def _opening(scenario: Scenario, command: commands.Command, changed: bool) -> str:
    """A sentence for the commands whose events do not say what was done."""
    match command:
        case commands.Turn(round=round, actor=actor):
            whose = f"{_name(scenario, actor)}'s turn" if actor else "nobody's turn"
            return f"Round {round}: {whose}{'' if changed else ', which has been played already'}."
        case commands.EndCombat():
            return "The combat ends."
        case commands.Move(actor=actor, to=to):
            return f"{_name(scenario, actor)} moves to ({', '.join(f'{n:g}' for n in to)})."
        case commands.Answer(choice=choice):
            return f"The answer is: {choice}."
        case commands.Configure(table=table) if changed:
            settings = (f"{key.replace('_', ' ')} to {value}" for key, value in table.items())
            return f"The GM sets {', '.join(settings)}."
        case commands.CheckSheet(actor=actor):
            return f"The check of {_name(scenario, actor)}'s sheet:"
        case commands.Suggest(actor=actor):
            return f"What {_name(scenario, actor)} could do, best first:"
        case commands.Look():
            return "The table stands so:"
    return ""


def _odds(scenario: Scenario, preview: Preview) -> Iterator[Text]:
    yield Text(f"The chance that {preview.title} works is {percent(float(preview.chance))}.")
    for check in preview.checks:
        roll = f"{_name(scenario, check.actor)} would roll {described(check)}."
        yield Text.assemble(roll, (f"  [{working(check)}]" if working(check) else "", "dim"))
    if preview.price:
        yield Text(f"{preview.price}.")
    for way, chance in preview.other_chances.items():
        yield Text(f"It is {percent(float(chance))} {way}.")
    for resource, cost in preview.costs.items():
        yield Text(f"It would cost {amount(cost, scenario.game.resources[resource])}.")


def _suggestion(one: replies.Json) -> Text:
    facts = ", ".join(filter(None, [one["chance"] and percent(one["chance"]), one["cost"]]))
    return Text.assemble(one["title"], f" ({facts})" * bool(facts), ". ", (one["reason"], "dim"))


def _aside(line: Line) -> str:
    event, remarks = line.event, []
    if isinstance(event, Rolled) and (check := event.pooled or event.check) and working(check):
        remarks.append(working(check))
    if isinstance(event, Asked):
        choices = " or ".join(str(option.choice) for option in event.query.options)
        remarks.append(f"question {event.question}: {choices}")
    if line.secret:
        remarks.append("GM only")
    return f"  [{'; '.join(remarks)}]" if remarks else ""


def _name(scenario: Scenario, id: str) -> str:
    token = scenario.state.get(Token, id)
    character = scenario.state.get(Character, token.character if token else id)
    return character.name if character else id


def _standings(scenario: Scenario) -> Table:
    game = scenario.game
    everyone = replies.look(scenario.state, game)["characters"].values()
    counted = [id for id in game.resources if any(one["resources"][id] for one in everyone)]
    labels = (capitalised(game.resources[id]) for id in counted)
    table = Table("Who", *labels, "State", box=None, pad_edge=False)
    for one in everyone:
        state = [
            id.replace("_", " ") + (f" ({duration(left)})" if left else "")
            for id, left in one["statuses"].items()
        ]
        state += [f"sustaining {game.powers[id].name}" for id in one["sustaining"]]
        state += [f"{one['elevation']:g} m up"] if one["elevation"] > 0 else []
        amounts = (str(one["resources"][id]) for id in counted)
        table.add_row(harmless(Text(one["name"])), *amounts, Text(", ".join(state)))
    return table
