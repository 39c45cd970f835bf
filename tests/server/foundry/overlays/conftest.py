import pytest

from tests.server.foundry.overlays.watching import Watched


@pytest.fixture
def game():
    return "gurps"


@pytest.fixture
async def table(journal, game):
    table = Watched(journal, game)
    await table.settle()
    yield table
    table.bridge.close()
