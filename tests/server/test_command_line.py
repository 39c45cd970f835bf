"""`kyberlink serve` and `install-module`, as real processes."""

import json
import os
import re
import subprocess
import sys
import zipfile
from io import BytesIO
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest
import socketio

from kyberlink_server import VERSION, Unusable, module_files
from kyberlink_server.safekeeping import key as keys

KYBERLINK = [sys.executable, "-m", "kyberlink_server"]


def kyberlink(*arguments):
    return subprocess.run([*KYBERLINK, *map(str, arguments)], capture_output=True, text=True)


def get(url):
    with build_opener(ProxyHandler({})).open(url) as response:
        return response.read()


@pytest.fixture
def serve(tmp_path):
    started = []

    def serve(key="", launcher=()):
        command = [*KYBERLINK, "serve", "--port", "0", "--no-browser", "--data", tmp_path / "data"]
        environment = os.environ | {"KYBERLINK_KEY": key}
        server = subprocess.Popen(
            [*launcher, *command], stdout=subprocess.PIPE, text=True, env=environment
        )
        started.append(server)
        links = (re.search(r"http://127\.0\.0\.1:\d+", line) for line in server.stdout)
        return server, next(filter(None, links))[0], key or (tmp_path / "data/key").read_text()

    yield serve
    for server in started:
        server.kill()
        server.communicate()


async def send(origin, key, *commands):
    client = socketio.AsyncClient(reconnection=False)
    await client.connect(f"{origin}?table=t", auth={"key": key}, transports=["websocket"])
    replies = [await client.call("command", command) for command in commands]
    await client.disconnect()
    return replies[-1]


async def test_a_killed_server_comes_back_with_its_key_and_its_effects(serve):
    server, origin, key = serve()
    setup = {"id": "1", "do": "setup", "ruleset": "gurps", "characters": {"a": {}}}
    impose = {"id": "2", "do": "impose", "target": "a", "status": "confused", "seconds": 9}
    await send(origin, key, setup, impose)
    server.kill()
    server.wait()

    _, origin, same_key = serve()
    assert same_key == key
    look = await send(origin, key, {"id": "3", "do": "look"})
    assert look["characters"]["a"]["statuses"] == {"confused": 9}


def test_a_key_from_the_environment_is_quoted_in_the_link_and_not_stored(serve, tmp_path):
    assert keys.link("", serve("open & shut")[2]) == "/#key=open%20%26%20shut"
    assert not (tmp_path / "data/key").exists()


@pytest.mark.skipif(os.name == "nt", reason="Windows ends a process without telling it")
@pytest.mark.parametrize(
    "launcher", [(), ("sh", "-c", 'trap "" INT; exec "$@"', "sh")], ids=["plain", "background job"]
)
def test_it_stops_cleanly_when_asked(serve, launcher):
    server, *_ = serve(launcher=launcher)
    server.terminate()
    assert server.wait(30) == 0


def test_a_port_in_use_is_explained(host, tmp_path):
    result = kyberlink("serve", "--port", host.port, "--no-browser", "--data", tmp_path / "other")
    assert result.returncode == 1
    assert result.stderr.startswith(f"kyberlink: Port {host.port} is in use.")


def test_a_missing_scenario_is_one_line(tmp_path):
    result = kyberlink("play", tmp_path / "none.json")
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)


def test_a_key_file_opened_in_notepad_still_holds_the_key(tmp_path):
    (tmp_path / "key").write_bytes("secret \r\n".encode("utf-8-sig"))
    assert keys.stored(tmp_path) == "secret"
    (tmp_path / "key").write_bytes("secret".encode("utf-16"))
    with pytest.raises(Unusable, match="not UTF-8"):
        keys.stored(tmp_path)


def test_the_manifest_leads_to_a_zip_with_every_file_that_it_names(host):
    assert json.loads(get(f"{host.origin}/health")) == {"ok": True, "version": VERSION}
    manifest = json.loads(get(f"{host.origin}/module/module.json"))
    assert (manifest["id"], manifest["version"]) == ("kyberlink", VERSION)
    files = zipfile.ZipFile(BytesIO(get(manifest["download"]))).namelist()
    styles = [style["src"] if isinstance(style, dict) else style for style in manifest["styles"]]
    languages = [language["path"] for language in manifest["languages"]]
    assert {"module.json", *manifest["esmodules"], *styles, *languages} <= set(files)


@pytest.mark.parametrize("name", ["tsconfig.json", "..%2Fpyproject.toml"])
def test_only_the_modules_own_files_are_served(host, name):
    with pytest.raises(HTTPError, match="404"):
        get(f"{host.origin}/modules/kyberlink/{name}")


@pytest.mark.parametrize("named", [".", "Data", "Data/modules"])
def test_the_module_lands_in_one_place_whichever_folder_is_named(tmp_path, named):
    (tmp_path / "Data/modules").mkdir(parents=True)
    assert kyberlink("install-module", tmp_path / named).returncode == 0
    assert list(tmp_path.rglob("module.json")) == [tmp_path / "Data/modules/kyberlink/module.json"]


def test_an_update_removes_old_code_and_nothing_else(tmp_path):
    target = module_files.install(tmp_path)
    (target / "scripts/old.js").touch()
    (target / "notes.txt").touch()
    module_files.install(tmp_path)
    assert not (target / "scripts/old.js").exists()
    assert (target / "notes.txt").exists()


def test_a_mistyped_folder_is_not_created(tmp_path):
    result = kyberlink("install-module", tmp_path / "Fundry")
    assert "User Data Path" in result.stderr
    assert not list(tmp_path.iterdir())


def test_a_zip_for_a_hosted_foundry(tmp_path):
    assert kyberlink("install-module", "--zip", tmp_path / "k.zip").returncode == 0
    assert "module.json" in zipfile.ZipFile(tmp_path / "k.zip").namelist()


@pytest.mark.parametrize(
    ("arguments", "named"),
    [(["serve", "--port", "abc"], "--port"), (["play"], "file"), (["x"], "x")],
)
def test_a_bad_argument_is_one_line_that_names_it(arguments, named):
    result = kyberlink(*arguments)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert named in result.stderr.casefold()


def test_the_bare_command_shows_its_help():
    assert "install-module" in kyberlink().stdout
