import traceback
from pathlib import Path

import pytest

from kyberlink_server import faults
from tests.host import Host

TESTS = str(Path(__file__).parent)


@pytest.fixture(autouse=True)
def no_hidden_faults(monkeypatch):
    """The server gets past a fault in a power. A test must not, unless it planted the fault."""
    met, report = [], faults.report
    monkeypatch.setattr(faults, "report", lambda fault: (met.append(fault), report(fault)))
    yield met
    for fault in met:
        if not traceback.extract_tb(fault.__traceback__)[-1].filename.startswith(TESTS):
            raise fault


@pytest.fixture
def host(tmp_path):
    host = Host(tmp_path / "data").start()
    yield host
    host.close()


@pytest.fixture
def dice(host):
    yield host.dice
    assert not host.dice.faces, "The rules rolled fewer dice than the test expected."
