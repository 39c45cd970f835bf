"""The journal keeps a change even if it is only of the rules in play."""

from scripts.faults.specimens.desk import Local
from scripts.faults.specimens.tab import Tab


async def test_a_switch_of_rules_that_changes_no_record_is_still_saved(journal):
    desk = Local(journal)
    await (tab := Tab("d6", desk.emit)).open()
    for ruleset in ("d6_pi", "d6"):
        assert (await desk.emit("request", tab.request("switch", args={"ruleset": ruleset})))["ok"]
        assert journal.load(desk.table.name).ruleset == ruleset
    await desk.close()
