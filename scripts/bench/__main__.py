import sys
from pathlib import Path

if __name__ == "__main__":
    # Python runs a folder from inside it, and this one is a package.
    sys.path[0] = str(Path(__file__).resolve().parents[1])
    from bench.cli import app

    app(prog_name="scripts/bench")
