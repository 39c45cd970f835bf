"""Install Kyberlink if need be, and run a benchmark."""

import sys
from importlib.util import find_spec
from pathlib import Path

HERE = Path(__file__).resolve().parent


def in_the_environment() -> int:
    bootstrap.ensure_python_packages()
    return bootstrap.run([bootstrap.program("python"), HERE, *sys.argv[1:]])


if __name__ == "__main__":
    # Python runs a folder from inside it, and this one is a package.
    sys.path[0] = str(HERE.parent)
    import bootstrap

    if not find_spec("kyberlink_rules"):
        bootstrap.finish(in_the_environment)
    from bench.cli import app

    app(prog_name="python scripts/bench")
