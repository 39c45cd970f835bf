"""One pass over a report: the rules learn what happened, and Foundry is told what to change."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from kyberlink_rules.core.commands import Setup, Use
from kyberlink_rules.core.errors import NotAllowed, Refusal
from kyberlink_rules.core.records import Effect, Question
from kyberlink_rules.core.state import ONLY

from ..ledger import Account, Conduct, Placement, World
from ..replies import Json
from ..tables import Work
from . import accounts, cast, commons, icons, placements, timekeeping, wounds
from .stage import Stage


def open_table(stage: Stage, work: Work) -> None:
    if stage.state.ruleset is None:
        work.run(Setup(_chosen_ruleset(stage)))
    if stage.state.ruleset not in stage.system.rulesets:
        raise NotAllowed(f"This table plays {stage.table.game.name}, and this world does not.")
    if not stage.table.ledger.get(World, ONLY):
        work.note(World(ONLY, secrets.token_hex(4), stage.facts.time, stage.state.seq))


def _chosen_ruleset(stage: Stage) -> str:
    rulesets, chosen = stage.system.rulesets, stage.facts.ruleset
    return chosen if chosen in rulesets else rulesets[0]


def watch_list(stage: Stage) -> set[str]:
    """The actors and tokens that must be reported, whichever scene people are looking at."""
    play, ledger = stage.table.browse(), stage.table.ledger
    watched: set[str | None] = set()
    for effect in stage.state.all(Effect):
        if effect.ends or effect.pulse or effect.sustained or effect.parent or effect.progress:
            watched |= {effect.subject, effect.token}
        if effect.leads_to:
            watched |= _named_in(effect.leads_to)
    for question in stage.state.all(Question):
        watched |= {*question.participants, *_named_in(question.command)}
    for account in stage.stirred_records(Account):
        unsettled = account.changes or accounts.unordered_change(stage, account)
        unshown = icons.wanted(play, account) != account.shown
        if unsettled or unshown or account.lending or wounds.is_unsettled(stage, play, account):
            watched.add(account.id)
    for placement in stage.stirred_records(Placement):
        if placement.pending or placements.unordered_move(stage, placement):
            watched.add(placement.id)
    return {id for id in watched if id and (ledger.get(Account, id) or ledger.get(Placement, id))}


def _named_in(use: Use) -> set[str]:
    """Whom an action that is still to be carried out may name, its options included."""
    return {id for id in (use.actor, *use.targets, *use.options.values()) if isinstance(id, str)}


class Refusals(list[str]):
    """What the rules refused, for the GM. One refusal must not stop the whole table."""

    @contextmanager
    def by_itself(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.append(str(refusal))


def take_in(stage: Stage, work: Work) -> Refusals:
    take_cast(stage, work)
    refused = take_edits(stage, work, stage.system.hand_edit)
    in_combat = timekeeping.is_in_combat(stage)
    for steps in (
        timekeeping.follow_combats(stage, work),
        timekeeping.follow_world_time(stage, work, in_combat=in_combat),
    ):
        with refused.by_itself():
            for step in steps:
                work.run(step)
    return refused


def take_cast(stage: Stage, work: Work) -> None:
    placements.number_moves(stage, work)
    cast.enrol(stage, work)


def take_edits(stage: Stage, work: Work, meaning: accounts.Meaning) -> Refusals:
    """All that has been done by hand, but for the passing of time."""
    refused, departed = Refusals(), cast.departed(stage)
    placements.survey(stage, work, departed)
    for who in departed:
        work.forget(Account, who)
        work.forget(Conduct, who)
    for id in stage.system.commons:
        with refused.by_itself():
            commons.take_hand_edit(stage, work, id)
    for who in stage.stirred(stage.mirror.readings):
        reading = stage.mirror.readings[who]
        for edit in accounts.hand_edits(stage, work, who, reading, meaning):
            with refused.by_itself():
                work.run(edit, reported=True)
        with refused.by_itself():
            wounds.take_hand_edits(stage, work, who, reading.track)
    for account in reported_accounts(stage):
        with refused.by_itself():
            icons.take_hand_edits(stage, work, account)
    return refused


def number_changes(stage: Stage, work: Work) -> None:
    placements.number_moves(stage, work)
    accounts.number_changes(stage, work)
    wounds.number_changes(stage, work)
    commons.number_changes(stage, work)


def orders(stage: Stage, work: Work) -> Json:
    number_changes(stage, work)
    effects = (icons.order(stage, work, account) for account in reported_accounts(stage))
    ruleset = stage.state.ruleset
    return {
        # The world remembers the GM's switch, for when it is paired with a new journal.
        "ruleset": None if ruleset == _chosen_ruleset(stage) else ruleset,
        "time": timekeeping.order(stage),
        "effects": [order for order in effects if order],
        "sheets": list(accounts.orders(stage)),
        "counts": list(commons.orders(stage)),
        "tokens": list(placements.orders(stage)),
    }


def conclude(stage: Stage, orders: Json, refusals: list[str]) -> None:
    """The next pass looks again at whoever this one has left with something to do."""
    if refusals:
        stage.attention.widen()
    ordered = {order["uuid"] for order in orders["effects"]}
    stage.attention.end(stage.table, stage.mirror, watch_list(stage) | ordered)


def reported_accounts(stage: Stage) -> list[Account]:
    """A token with no actor has nowhere to keep an icon."""
    actors = stage.mirror.actors
    return [a for a in stage.stirred_records(Account) if a.id in actors and not actors[a.id].bare]
