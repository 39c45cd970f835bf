import re
import subprocess
import sys
from pathlib import Path

import pytest

from scripts.bench.speed.rounds import Effort, Sample, Spoilt, side_by_side, timed

BENCH = Path(__file__).parents[2] / "scripts" / "bench"
TINY = ["--rounds", "1", "--tables", "5", "--tokens", "21", "--entries", "400", "--seed", "1"]


@pytest.mark.parametrize(
    ("row", "ruleset", "verdicts"),
    [
        ("use", "d6", 1),
        ("tables", "ffg", 2),
        ("tokens", "gurps", 3),
        ("journal", "d6_pi", 2),
        ("odds", "ffg", 1),
        ("idle", "gurps", 1),
    ],
)
def test_each_benchmark_does_its_work_and_gives_its_verdicts(row, ruleset, verdicts):
    """Whether they are met is a matter of time, and so not for a test."""
    command = [sys.executable, BENCH, "speed", row, "--ruleset", ruleset, *TINY]
    run = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)

    assert (run.returncode, run.stderr) == (0, "")
    without_memory = sys.platform != "linux" and row in ("tables", "idle")
    assert len(re.findall(r"(met|MISS): ", run.stdout)) == verdicts - without_memory


async def test_the_sides_take_turns_to_go_first_and_one_bad_round_does_not_decide():
    order, seconds = [], {"base": iter([1, 2, 4]), "other": iter([3, 100, 8])}

    def trial(side):
        async def take():
            order.append(side)
            return Sample(next(seconds[side]))

        return take

    found = await side_by_side(trial("base"), trial("other"), Effort(0, 3, 1))

    assert order == ["base", "other", "other", "base", "base", "other"]
    assert (found.base.seconds, found.other.seconds, found.ratio) == (2, 8, 3)


async def test_a_refusal_is_never_timed_as_if_it_were_work():
    async def refuse(event, message):
        return {"ok": False, "error": {"message": "Too tired."}}

    with pytest.raises(Spoilt, match="use was refused: Too tired"):
        await timed(refuse, "command", {"do": "use"})
