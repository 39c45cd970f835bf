"""A short run of the harness, and proof that it notices each kind of fault."""

from kyberlink_rules.core import commands
from kyberlink_rules.core.errors import Invalid
from kyberlink_server.tables import Work
from scripts.faults import malformed


def test_spoilt_input_of_every_kind_is_refused_and_changes_nothing():
    tally = malformed.try_ruleset("ffg", seed=1, size=300)
    assert tally.faults == {}
    assert tally.refused.keys() == malformed.SHARES.keys()
    assert tally.refused.total() >= 300


def test_a_fault_and_a_refusal_that_leaves_a_mark_are_both_found(monkeypatch):
    run, parse = Work.answer, commands.parse

    def careless(work, *args, **more):
        reply = run(work, *args, **more)
        work.table.state.seq += not reply["ok"]
        return reply

    def fragile(raw):
        try:
            return parse(raw)
        except Invalid as refusal:
            if "unknown field" in str(refusal):
                raise KeyError from refusal
            raise

    monkeypatch.setattr(Work, "answer", careless)
    monkeypatch.setattr(commands, "parse", fragile)
    monkeypatch.setattr(malformed, "SHARES", dict.fromkeys(malformed.SHARES, 0) | {"commands": 1})
    found = " ".join(malformed.try_ruleset("d6", seed=1, size=50).faults)
    assert "A refused command changed the table." in found
    assert "KeyError" in found
