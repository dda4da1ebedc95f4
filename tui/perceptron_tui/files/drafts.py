"""Writing files whole or not at all, and leaving nothing behind."""

import os
import shutil
import tempfile
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from perceptron_tui.engine.faults import Fault
from perceptron_tui.files.disk import absolute, blamed, reachable
from perceptron_tui.files.formats import EXTENSIONS, extension

Content = Iterable[str] | bytes
"""Text in pieces, or an image."""

_BYTE_ORDER_MARK = "\ufeff"

_draft_folders: set[str] = set()
"""The temporary folders that exist now."""
_must_not_end = threading.Lock()
"""Held for the moments in which the process must not end."""


def abandon_drafts() -> None:
    """Deletes them all, for a process about to end at once. Nothing can be written after it."""
    _must_not_end.acquire()
    for folder in list(_draft_folders):
        shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def draft_path(beside: Path | None) -> Iterator[Path]:
    """A path in a private folder of its own, which goes afterwards."""
    with _must_not_end:
        folder = tempfile.mkdtemp(prefix=".saving-", dir=beside)
        _draft_folders.add(folder)
    try:
        yield Path(folder, "draft")
    finally:
        shutil.rmtree(folder, ignore_errors=True)
        _draft_folders.discard(folder)


def for_excel(table: str) -> str:
    """Without a byte-order mark, Excel would not take accents and Greek letters for UTF-8."""
    return table if table.isascii() else _BYTE_ORDER_MARK + table


def _mark_for_excel(draft: Path) -> None:
    """As `for_excel`, for a table that may be too long to hold in memory."""
    with draft.open("rb") as table:
        if all(line.isascii() for line in table):
            return
        marked = draft.with_name("marked")
        table.seek(0)
        with marked.open("wb") as file:
            file.write(_BYTE_ORDER_MARK.encode())
            shutil.copyfileobj(table, file)
    marked.replace(draft)


def write_text(
    path: Path, chunks: Iterable[str], *, overwrite: bool = False, private: bool = False
) -> None:
    write_file(path, chunks, overwrite=overwrite, private=private)


def write_file(
    path: Path, content: Content, *, overwrite: bool = False, private: bool = False
) -> None:
    """Writes a draft, and then puts it in the file's place.

    An existing file keeps its owner, group and links, and unless `private` its permissions.
    """
    with blamed(path):
        if not overwrite and os.path.lexists(reachable(path)):
            raise Fault("exists")
        target = Path(os.path.realpath(absolute(path)))
        if target.exists() and not target.is_file():
            raise Fault("not_a_file")
        if target.exists() and not os.access(target, os.W_OK):
            raise Fault("denied")
        can_draft_beside = not target.exists() or os.access(target.parent, os.W_OK)
        with draft_path(target.parent if can_draft_beside else None) as draft:
            _fill(draft, content, is_table=extension(path) in EXTENSIONS["csv"])
            if not overwrite and os.path.lexists(reachable(path)):
                raise Fault("exists")
            can_rename = not target.exists() or (can_draft_beside and _made_like(draft, target))
            if private:
                (draft if can_rename else target).chmod(0o600)
            if can_rename:
                draft.replace(target)
            else:
                from concurrent.futures import ThreadPoolExecutor

                # Ctrl+C and signals interrupt only the main thread, which then waits for this one.
                with ThreadPoolExecutor(1) as pool:
                    pool.submit(_copy_into, draft, target).result()


def _fill(draft: Path, content: Content, is_table: bool) -> None:
    with draft.open("wb") as file:
        if isinstance(content, bytes):
            file.write(content)
        else:
            file.writelines(chunk.encode(errors="replace") for chunk in content)
    if is_table:
        _mark_for_excel(draft)
    with draft.open("r+b") as written:
        os.fsync(written.fileno())


def _made_like(draft: Path, target: Path) -> bool:
    """Can the draft take the file's place, with nothing changing but the text?"""
    old = target.stat()
    new = draft.stat()
    try:
        if (old.st_uid, old.st_gid) != (new.st_uid, new.st_gid):
            os.chown(draft, old.st_uid, old.st_gid)
        shutil.copystat(target, draft)
        os.utime(draft)
    except OSError:
        return False
    return old.st_nlink == 1


def _copy_into(draft: Path, target: Path) -> None:
    """Overwrites the file in place. Room is reserved first, so a full disk leaves the old text."""
    with _must_not_end, draft.open("rb") as new, target.open("r+b") as file:
        before = target.stat().st_size
        size = draft.stat().st_size
        try:
            if size > before and hasattr(os, "posix_fallocate"):
                os.posix_fallocate(file.fileno(), before, size - before)
        except OSError:
            file.truncate(before)
            raise
        shutil.copyfileobj(new, file)
        file.truncate()
        os.fsync(file.fileno())


def require_empty(folder: Path) -> None:
    with blamed(folder):
        if os.path.lexists(folder) and (not folder.is_dir() or any(folder.iterdir())):
            raise Fault("folder_in_use")


def write_private_folder(folder: Path, files: Mapping[str, str | bytes]) -> None:
    """Fill a new or empty folder, for its owner's eyes only. A failure leaves it as it was."""
    require_empty(folder)
    with blamed(folder), ExitStack() as undo:

        def make(path: Path, mode: int) -> None:
            if not path.exists():
                make(path.parent, 0o777)
                path.mkdir(mode)
                undo.callback(path.rmdir)

        make(folder, 0o700)
        with suppress(PermissionError):  # It may be another's. What goes in it is private anyway.
            before = folder.stat().st_mode
            folder.chmod(0o700)
            undo.callback(folder.chmod, before)
        for name, content in files.items():
            path = folder / name
            make(path.parent, 0o700)
            path.touch(0o600, exist_ok=False)
            undo.callback(path.unlink)
            data = content.encode(errors="replace") if isinstance(content, str) else content
            path.write_bytes(data)
        undo.pop_all()
