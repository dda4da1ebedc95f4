"""The files that a class handed in, in a folder or a zip."""

import io
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath

from perceptron_tui.engine import limits
from perceptron_tui.engine.faults import Fault
from perceptron_tui.files.disk import blamed
from perceptron_tui.files.drafts import draft_path
from perceptron_tui.files.moodle import submitter

_UTF8_FLAG = 0x800
_BYTES_PER_ENTRY = 500
"""Ample for a file's name and details in a zip's list of files."""
_DAMAGED = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError)


@dataclass(frozen=True, eq=False)
class HandedIn:
    parts: tuple[str, ...]
    """Its folders and its name. They are only ever text, and never make a path."""
    fetch: Callable[[], Path]
    """Where it can be read, until the next one is fetched."""
    closed: bool = False
    """It is a folder that could not be read, and `fetch` says why."""

    @property
    def name(self) -> str:
        return "/".join(self.parts)

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()


@contextmanager
def handed_in(path: Path) -> Iterator[list[HandedIn]]:
    with ExitStack() as stack:
        with blamed(path):
            files = _files_in_zip(path, stack) if path.is_file() else list(_files_in_folder(path))
        yield sorted((file for file in files if not _is_litter(file)), key=lambda file: file.parts)


def _is_litter(file: HandedIn) -> bool:
    """Is it one of the files that operating systems and spreadsheets leave behind?"""
    return any(
        re.match(r"\.[^.]|~\$|__MACOSX", part) and not submitter(part) for part in file.parts
    )


def _plain_file(path: Path) -> Path:
    with blamed(path):
        path.lstat()
        if path.is_symlink() or not path.is_file():
            raise Fault("not_a_file")
    return path


def _refused(folder: Path, error: OSError) -> Path:
    with blamed(folder):
        raise error


def _files_in_folder(top: Path) -> Iterator[HandedIn]:
    os.listdir(top)  # Raises an error if it cannot be read, which `walk` would not.
    errors: list[OSError] = []
    for folder, folders, names in os.walk(top, onerror=errors.append):
        links = [name for name in folders if os.path.islink(Path(folder, name))]
        for name in (*names, *links):
            path = Path(folder, name)
            yield HandedIn(path.relative_to(top).parts, partial(_plain_file, path), name in links)
    for error in errors:
        path = Path(error.filename)
        yield HandedIn(path.relative_to(top).parts, partial(_refused, path, error), closed=True)


class _LimitedReads(io.FileIO):
    """Refuses a huge read: `zipfile` takes in the whole list of files before they are counted."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > max(_BYTES_PER_ENTRY * limits.ZIP_FILES, limits.ZIPPED_TABLE_BYTES + 1):
            raise _too_large()
        return super().read(size)


def _too_large() -> Fault:
    return Fault("zip_size", files=limits.ZIP_FILES, size=limits.ZIP_BYTES // 2**30)


def _files_in_zip(path: Path, stack: ExitStack) -> list[HandedIn]:
    try:
        archive = stack.enter_context(zipfile.ZipFile(stack.enter_context(_LimitedReads(path))))
    except _DAMAGED:
        raise Fault("not_a_zip") from None
    members = [member for member in archive.infolist() if not member.filename.endswith(("/", "\\"))]
    if (
        len(members) > limits.ZIP_FILES
        or sum(member.file_size for member in members) > limits.ZIP_BYTES
    ):
        raise _too_large()
    place = stack.enter_context(draft_path(None))
    return [
        HandedIn(_parts(member), partial(_unpacked, archive, member, place)) for member in members
    ]


def _parts(member: zipfile.ZipInfo) -> tuple[str, ...]:
    name = member.filename
    if not member.flag_bits & _UTF8_FLAG:  # Many programs write UTF-8 and do not say so.
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return tuple(part for part in re.split(r"[/\\]", name[:1000]) if part) or ("?",)


def _unpacked(archive: zipfile.ZipFile, member: zipfile.ZipInfo, place: Path) -> Path:
    """Writes one file of the zip out to `place`, with its own extension, unless it is too large."""
    size = limits.ZIPPED_TABLE_BYTES
    ratio = limits.ZIP_RATIO
    if member.file_size > min(size, max(2**20, ratio * member.compress_size)):
        raise Fault("zipped_size", size=size // 2**20, ratio=ratio)
    # With the other methods, Python puts no bound on what one read unpacks.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Fault("zipped_unreadable")
    try:
        with archive.open(member) as file:
            data = file.read(size)
    except (*_DAMAGED, OSError):
        raise Fault("zipped_unreadable") from None
    suffix = re.search(r"\.[a-z]{1,8}$", member.filename.lower())
    path = place.with_suffix(suffix[0] if suffix else "")
    with blamed(path):
        path.write_bytes(data)
    return path
