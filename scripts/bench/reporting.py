"""What every benchmark prints."""

import os
import platform
from collections.abc import Iterable
from pathlib import Path
from typing import TypeVar

from rich.console import Console
from rich.progress import track

T = TypeVar("T")


def hardware() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    names = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    processor = next(names, platform.processor() or platform.machine())
    load = f", load {os.getloadavg()[0]:.1f}" if hasattr(os, "getloadavg") else ""
    python = f"{platform.system()}, Python {platform.python_version()}"
    return f"{processor}, {os.cpu_count()} cores{load}. {python}."


def counted(results: Iterable[T], total: int) -> Iterable[T]:
    """With a progress bar, on a terminal."""
    console = Console(stderr=True)
    shown = console.is_terminal
    return track(results, "Fighting", total, console=console, transient=True, disable=not shown)


def verdict(met: bool, target: str) -> str:
    return f"{'met' if met else 'MISS'}: {target}"
