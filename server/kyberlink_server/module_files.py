"""The Foundry module's files: where they are, their zip, and installing them."""

import io
import json
import shutil
import zipfile
from functools import cache
from pathlib import Path
from typing import Any

import platformdirs

from . import Unusable

_PACKAGED = Path(__file__).parent / "foundry_module"
# An editable install has no packaged copy, and uses the checkout's.
FOLDER = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[2] / "foundry-module"
_SHIPPED = ("module.json", "scripts/*.js", "styles/*.css", "lang/*.json", "icons/*.svg")


@cache
def names() -> tuple[str, ...]:
    found = (path for pattern in _SHIPPED for path in FOLDER.glob(pattern))
    return tuple(sorted(path.relative_to(FOLDER).as_posix() for path in found))


def manifest(origin: str) -> dict[str, Any]:
    """The manifest with the addresses from which a Foundry on this computer can install."""
    fields: dict[str, Any] = json.loads((FOLDER / "module.json").read_bytes())
    return fields | {
        "manifest": f"{origin}/module/module.json",
        "download": f"{origin}/module/kyberlink.zip",
    }


def zipped() -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name in names():
            archive.write(FOLDER / name, name)
    return buffer.getvalue()


def write_zip(path: Path) -> None:
    try:
        path.write_bytes(zipped())
    except OSError as error:
        raise Unusable(f"Cannot write {path}: {error.strerror}.") from None


def install(foundry_data: Path | None) -> Path:
    usual = platformdirs.user_data_path("FoundryVTT", appauthor=False)
    target = _data_folder(foundry_data or usual) / "modules" / "kyberlink"
    if target.resolve() == FOLDER.resolve():
        return target  # a developer's link to the checkout
    try:
        # Files of an older version go, and anything else that was put there stays.
        for pattern in _SHIPPED:
            for old in target.glob(pattern):
                old.unlink()
        for name in names():
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(FOLDER / name, target / name)
    except OSError as error:
        raise Unusable(f"Cannot write to {target}: {error.strerror}.") from None
    return target


def _data_folder(given: Path) -> Path:
    """People name Foundry's user data folder, its Data folder or its modules folder."""
    if not given.is_dir():
        raise Unusable(
            f"Foundry's data folder is not at {given}. Foundry shows it under Configuration,"
            " User Data Path. Give that folder, or use --zip for a hosted Foundry."
        )
    folder = given.resolve()
    if folder.name.casefold() == "modules":
        return folder.parent
    is_data = (folder / "modules").is_dir() or folder.name == "Data"
    return folder if is_data and not (folder / "Data").is_dir() else folder / "Data"
