"""The `kyberlink` command."""

import io
import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from . import VERSION, Unusable, module_files, replies
from .forecasting import MAX_RUNS, USUAL_RUNS
from .house_rules import checking
from .scenario import Scenario

app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)

Data = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Where tables and the key are kept.")
]


def _show_version(asked: bool) -> None:
    if asked:
        print(VERSION)
        raise typer.Exit


@app.callback(invoke_without_command=True)
def kyberlink(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Print the version.")
    ] = False,
) -> None:
    """Runs the Force for Star Wars tabletop games in Foundry VTT."""
    if not context.invoked_subcommand:
        print(context.get_help())


@app.command()
def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free one.")] = 8765,
    data: Data = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Do not open the practice table.")
    ] = False,
) -> None:
    """Run the server and the practice table. KYBERLINK_KEY overrides the stored key."""
    from . import serving  # the web stack would double the start-up time of the other commands

    serving.serve(host, port, data, open_browser=not no_browser)


@app.command()
def backup(
    to: Annotated[
        Path | None, typer.Argument(help="A new zip, or a folder. Normally the data's own backups.")
    ] = None,
    data: Data = None,
) -> None:
    """Save a copy of every table. Kyberlink may be running."""
    from .safekeeping import terminal

    terminal.back_up(data, to)


@app.command()
def restore(
    backup: Annotated[
        Path | None, typer.Argument(help="A backup or a data folder. Leave it out to choose.")
    ] = None,
    data: Data = None,
) -> None:
    """Go back to a backup, and keep what it replaces. Kyberlink may be running."""
    from .safekeeping import terminal

    terminal.restore(data, backup)


@app.command()
def new_key(data: Data = None) -> None:
    """Replace the key, so that the old link no longer works. Kyberlink may be running."""
    from .safekeeping import terminal

    terminal.new_key(data)


@app.command()
def play(
    file: Annotated[Path, typer.Argument(help="A scenario, in JSON or TOML.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print each step's reply.")] = False,
) -> None:
    """Play a scenario, with no server."""
    scenario = Scenario(file)
    if not as_json:
        from . import account  # a program that wants JSON need not wait for Rich to load

        account.tell(scenario)
        return
    for step in scenario.play():
        print(json.dumps(step.reply | replies.look(scenario.state, scenario.game)))


@app.command()
def simulate(
    file: Annotated[Path, typer.Argument(help="A scenario, in JSON or TOML.")],
    runs: Annotated[
        int, typer.Option(min=1, max=MAX_RUNS, metavar="N", help="How many fights.")
    ] = USUAL_RUNS,
    policy: Annotated[
        list[str] | None,
        typer.Option(
            metavar="SIDE=NAME", help="Who plays a side: tactician (the default), greedy or random."
        ),
    ] = None,
    seed: Annotated[
        str | None, typer.Option(metavar="S", help="Takes the place of the scenario's seed.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the counts as JSON.")] = False,
) -> None:
    """Fight a scenario's sides out many times, and show each side's chance."""
    from .forecasting import simulation

    raise typer.Exit(simulation.simulate(file, runs, policy or (), seed, as_json=as_json))


@app.command("import")
def import_(
    file: Annotated[
        Path,
        typer.Argument(
            help="From GCS, Foundry's Export Data, sw-adversaries or OggDude's generator,"
            " or a Kyberlink sheet in JSON or TOML."
        ),
    ],
    as_json: Annotated[bool, typer.Option("--json", help="Print the sheets as JSON.")] = False,
) -> None:
    """Show the characters in a file, as Kyberlink reads them."""
    from .importers import showing  # the other commands need none of the readers

    showing.show(file, as_json=as_json)


@app.command("house-rules")
def house_rules(
    file: Annotated[Path | None, typer.Argument(help="A table's house rules, in TOML.")] = None,
    example: Annotated[
        str | None, typer.Option(metavar="GAME", help="Print that game's example file.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the findings as JSON.")] = False,
) -> None:
    """Check a file of house rules, and name its mistakes."""
    if file and not example:
        raise typer.Exit(checking.check(file, as_json=as_json))
    if file or not example:
        raise Unusable("Give either a file or --example.")
    checking.show_example(example)


@app.command()
def translation(
    folder: Annotated[Path, typer.Argument(help="The translation's own module, new or not.")],
    language: Annotated[str, typer.Option(metavar="CODE", help="As in Foundry: de, pt-BR.")],
    older: Annotated[
        Path | None,
        typer.Option("--from", metavar="FILE", help="Keep this language file's translations."),
    ] = None,
) -> None:
    """Write a language file to fill in, or bring one up to date."""
    from .translating import language_file  # the other commands need no Jinja

    print(language_file.write(folder, language, older))


@app.command()
def install_module(
    foundry_data_dir: Annotated[
        Path | None, typer.Argument(help="Foundry's user data folder, if it is not the usual one.")
    ] = None,
    zip: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a zip, for a hosted Foundry.")
    ] = None,
) -> None:
    """Put the module into Foundry, or into a zip."""
    if zip:
        module_files.write_zip(zip)
        print(f"Wrote {zip}. Unpack it into Data/modules/kyberlink on the computer with Foundry.")
    if foundry_data_dir or not zip:
        print(f"Installed the module in {module_files.install(foundry_data_dir)}.")
        print("Restart Foundry, then tick Kyberlink under Game Settings, Manage Modules.")


def main() -> None:
    # Redirected output on Windows is not UTF-8, and names and rules text need it.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace", line_buffering=True)
    try:
        sys.exit(app(prog_name="kyberlink", standalone_mode=False))
    except typer.TyperException as misuse:
        sys.exit(f"kyberlink: {misuse.format_message()}")
    except Unusable as problem:
        sys.exit(f"kyberlink: {problem}")
