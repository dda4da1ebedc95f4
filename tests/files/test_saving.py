"""Saving changes what was edited, and nothing else about the file."""

import os
import shutil
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from helpers import document, write
from perceptron_tui.engine.faults import Fault
from perceptron_tui.files import saved_state
from perceptron_tui.files.drafts import write_text
from perceptron_tui.files.scenario.document import Document
from perceptron_tui.files.scenario.writing import saved_text

ALIASED = """rate: &r 0.5
seed: &s 3  # untouched
weights: {w0: *r, w1: &w 2}
max_epochs: *s
patterns: [{inputs: [*w], target: 1}]
"""


def test_values_that_refer_to_an_edited_one_keep_what_they_were():
    edited = document(write("a.yaml", ALIASED), rate=2)
    text = saved_text(edited, Path())
    saved = Document(Path("a.yaml"), text).problem
    assert (saved.rate, saved.start) == (2, ((0.5, 2),))
    assert saved.scenario.patterns.inputs(0) == (2,)
    assert "seed: &s 3  # untouched\n" in text and "max_epochs: *s\n" in text


def test_hard_links_stay_one_file():
    path = write("a.yaml", "the old text")
    os.link(path, "b.yaml")
    write_text(path, ["new"], overwrite=True)
    assert (Path("b.yaml").read_text(), sorted(os.listdir())) == ("new", ["a.yaml", "b.yaml"])


def test_a_full_disk_leaves_a_linked_file_whole(monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    os.link(path := write("a.yaml", "old"), "b.yaml")
    monkeypatch.setattr(os, "posix_fallocate", full, raising=False)
    with pytest.raises(Fault, match="disk_full"):
        write_text(path, ["something longer"], overwrite=True)
    assert path.read_text() == "old"


@pytest.mark.parametrize("may_change_owner", [True, False])
@pytest.mark.posix("groups")
def test_the_group_and_the_permissions_stay(monkeypatch, may_change_owner):
    def refuse(*_):
        raise PermissionError

    groups = {4321} if os.getuid() == 0 else set(os.getgroups()) - {os.getgid()}
    if not groups:
        pytest.skip("needs a second group")
    os.chown(path := write("a.yaml", "old"), -1, group := groups.pop())
    path.chmod(0o660)
    os.utime(path, (0, 0))
    if not may_change_owner:
        monkeypatch.setattr(os, "chown", refuse)
    write_text(path, ["new"], overwrite=True)
    now = path.stat()
    assert (path.read_text(), now.st_gid, stat.S_IMODE(now.st_mode)) == ("new", group, 0o660)
    assert now.st_mtime > 0


@pytest.mark.posix("deleting the current folder")
def test_a_folder_that_was_deleted_and_made_again_is_not_written_over(tmp_path, monkeypatch):
    monkeypatch.chdir(write("week/a.yaml", ALIASED).parent)
    document("a.yaml")
    shutil.rmtree(tmp_path / "week")
    again = write(tmp_path / "week/a.yaml", "new")
    with pytest.raises(Fault, match="exists"):
        write_text(Path("a.yaml"), ["mine"])
    write_text(Path("a.yaml"), ["mine"], overwrite=True)
    assert again.read_text() == "mine"


RUNNING = """
from perceptron_tui.files import saved_state
from perceptron_tui.files.scenario.library import bundled
edited = bundled("or").edited(rate=3)
keeper = saved_state.Keeper()
keeper.keep(saved_state.Place(edited, 1, edited))
keeper.flush()
input("ready\\n")
"""


def test_a_running_copys_edits_are_neither_forgotten_nor_taken_over():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", RUNNING], **pipes) as other:
        other.stdout.readline()
        (place,) = saved_state.places()
        assert not saved_state.forget(place.file)
        keeper = saved_state.Keeper(place.file)
        keeper.keep(saved_state.Place(place.document, 2, None))
        keeper.flush()
        assert place.file in [found.file for found in saved_state.places()]
        other.communicate(b"\n")
    assert saved_state.forget(place.file)
    assert not any(found.unsaved for found in saved_state.places())


def test_a_file_may_end_with_a_block_of_text_and_many_blank_lines():
    given = "rate: 1  # fast\npatterns: [{inputs: [1], target: 1}]\ndescription: |\n  Hi\n\n\n\n"
    edited = document(write("a.yaml", given), rate=2)
    assert saved_text(edited, Path()) == given.replace("rate: 1", "rate: 2").rstrip() + "\n"
