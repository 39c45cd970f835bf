"""Pairing, and what the indicator says when there is no connection."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.host import KEY, Host


def pair(seat, link):
    seat.pairing.get_by_label("Paste the link here").fill(link)
    seat.press("Pair")


@pytest.fixture
def unpaired(sit):
    seat = sit("gm", "&unpaired").shows("unpaired")
    seat.indicator.click()
    return seat


def test_the_gm_pastes_the_link_once_and_players_do_nothing(unpaired, sit, host):
    player = sit("player").shows("away")
    unpaired.photograph("pairing")
    pair(unpaired, f"    {host.link()}  ")
    unpaired.shows("ready")
    expect(unpaired.pairing).to_be_hidden()
    expect(unpaired.notices).to_contain_text("Select a token")
    player.shows("ready")
    unpaired.reload()


def test_half_a_link_is_explained(unpaired, host):
    pair(unpaired, host.origin)
    expect(unpaired.notices).to_contain_text("not the whole link")
    unpaired.shows("unpaired")


def test_a_wrong_key_and_its_fix(unpaired, host):
    pair(unpaired, host.link("stale"))
    unpaired.shows("wrong_key")
    expect(unpaired.pairing).to_contain_text("Copy the link from its window again")
    pair(unpaired, host.link())
    unpaired.shows("ready")


def test_a_try_that_was_given_up_does_not_close_the_window_later(gm, host):
    host.stop()
    gm.shows("stopped").indicator.click()
    gm.pairing.locator('[data-do="retry"]').click()
    gm.close(gm.pairing)
    expect(gm.pairing).to_be_hidden()
    host.start()
    gm.shows("ready").indicator.click(button="right")
    expect(gm.pairing).to_contain_text("Ready")


def test_a_version_mismatch_names_both(sit):
    def from_the_future(route):
        route.fulfill(json=route.fetch().json() | {"version": "9.0.0"})

    gm = sit("gm", prepare=lambda page: page.route("**/module.json", from_the_future))
    gm.shows("version").indicator.click()
    expect(gm.pairing).to_contain_text("The module is version 9.0.0, and the program is version 0.")


def test_a_stopped_server_is_found_again_with_its_effects(gm, player, host, dice):
    dice.will_roll(10, 8)
    player.use("Sera Voln", "Confuse", "Guard 1")
    player.sees_icons("Guard 1", "Confused")
    host.stop()
    gm.shows("stopped")
    host.start()
    gm.shows("ready")
    gm.skip("+5 min")
    player.sees_icons("Guard 1")
    expect(player.cards).to_have_count(2)


@pytest.mark.parametrize(
    ("origin", "permission", "server", "state"),
    [
        ("https://foundry.test", "denied", "127.0.0.1", "blocked"),
        ("http://foundry.test", "denied", "127.0.0.1", "blockedHttp"),
        ("https://foundry.test", "granted", "127.0.0.1", "stopped"),
        ("https://foundry.test", "prompt", "localhost", "stoppedOrBlocked"),
        ("https://foundry.test", "granted", "kyberlink.test", "mixed"),
    ],
)
def test_a_hosted_foundry_tells_a_block_from_a_stopped_server(
    browser, host, origin, permission, server, state
):
    """The hosted page is served from the test's own server, and nothing is connected to."""
    context = browser.new_context()
    page = context.new_page()
    page.route(f"{origin}/", lambda route: route.fulfill(body="", content_type="text/html"))
    script = context.request.get(f"{host.origin}/modules/kyberlink/scripts/diagnosis.js").text()
    page.route("**/*.js", lambda route: route.fulfill(body=script, content_type="text/javascript"))
    page.goto(f"{origin}/")
    diagnosis = page.evaluate(
        """async ([state, server]) => {
          navigator.permissions.query = async () => ({ state });
          return (await import("/diagnosis.js")).whyUnreachable(new URL(`http://${server}:8765`));
        }""",
        [permission, server],
    )
    context.close()
    assert diagnosis == state


def test_the_key_is_kept_out_of_what_foundry_shares(gm, host):
    gm.settle()
    assert KEY not in (host.data / "practice.json").read_text("utf-8")


def test_a_second_kyberlink_leaves_the_world_alone_until_it_is_chosen(gm, sit, dice, tmp_path):
    dice.will_roll(10, 8)
    gm.use("Sera Voln", "Confuse", "Guard 1")
    cogm = sit("cogm").shows("ready")
    with closing(Host(tmp_path / "other").start()) as other:
        cogm.indicator.click(button="right")
        pair(cogm, other.link())
        cogm.shows("relayed").sees_icons("Guard 1", "Confused")

        gm.page.close()
        cogm.shows("otherJournal").sees_icons("Guard 1", "Confused")
        cogm.photograph("other-journal")
        cogm.press("Use this one")
        cogm.shows("ready").sees_icons("Guard 1")
