"""A build shares its folder with the author, and must never cost them a file."""

import json
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rasterlab.errors import RasterlabError
from rasterlab.hosts.output import RECORD, SiteFolder, replace_file


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != RECORD)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_a_second_build_replaces_and_removes_its_own_files(tmp_path):
    SiteFolder(tmp_path).update({"a.js": b"1", "v1/deep/b.js": b"1"})
    SiteFolder(tmp_path).update({"a.js": b"2", "v2/b.js": b"2"})
    assert contents(tmp_path) == {"a.js": b"2", "v2/b.js": b"2"}
    assert not (tmp_path / "v1").exists()


def test_edited_files_are_kept_and_reported_by_every_later_build(tmp_path):
    SiteFolder(tmp_path).update({"site.css": b"1", "old.js": b"1"})
    (tmp_path / "site.css").write_bytes(b"mine")
    (tmp_path / "old.js").write_bytes(b"mine")
    for version in (b"2", b"3"):
        assert SiteFolder(tmp_path).update({"site.css": version}) == ["site.css"]
    assert contents(tmp_path) == {"site.css": b"mine", "old.js": b"mine"}


@pytest.mark.parametrize("obstacle", ["static/a.js", "static", "static/a.js/notes.txt"])
def test_a_file_in_the_way_stops_the_build_before_it_writes(tmp_path, obstacle):
    (tmp_path / obstacle).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / obstacle).write_bytes(b"mine")
    with pytest.raises(RasterlabError, match=r"static.* is in the way"):
        SiteFolder(tmp_path).update({"b.js": b"1", "static/a.js": b"1"})
    assert contents(tmp_path) == {obstacle: b"mine"}


@pytest.mark.parametrize(("link", "target"), [("static", ""), ("static/a.js", "a.js")])
def test_nothing_is_written_through_a_link(tmp_path, link, target):
    site, elsewhere = tmp_path / "site", tmp_path / "elsewhere"
    elsewhere.mkdir()
    (site / link).parent.mkdir(parents=True)
    (site / link).symlink_to(elsewhere / target)
    with pytest.raises(RasterlabError, match="in the way"):
        SiteFolder(site).update({"static/a.js": b"1"})
    assert contents(elsewhere) == {}


def test_the_record_cannot_name_files_outside_the_site(tmp_path):
    site, neighbour = tmp_path / "site", tmp_path / "a.js"
    SiteFolder(site).update({"a.js": b"1"})
    neighbour.write_bytes(b"1")
    record = json.loads((site / RECORD).read_text())
    record["files"] = dict.fromkeys(["../a.js", str(neighbour)], record["files"]["a.js"])
    (site / RECORD).write_text(json.dumps(record))
    SiteFolder(site).update({})
    assert neighbour.exists()


@pytest.mark.parametrize("record", ["", "[]", '{"files": 3}', "<<<<<<< HEAD"])
def test_a_damaged_record_is_refused(tmp_path, record):
    (tmp_path / RECORD).write_text(record)
    with pytest.raises(RasterlabError, match="is damaged"):
        SiteFolder(tmp_path)


def test_a_failed_write_keeps_the_old_file_and_leaves_no_draft(tmp_path, monkeypatch):
    def fill_the_disk(path, data):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    (tmp_path / "out.png").write_bytes(b"old")
    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    with pytest.raises(RasterlabError, match=r"out\.png: No space left"):
        replace_file(tmp_path / "out.png", b"new")
    assert contents(tmp_path) == {"out.png": b"old"}


NAMES = st.sampled_from(["a", "b", "x/c", "x/y/d"])
BUILDS = st.dictionaries(NAMES, st.sampled_from([b"1", b"2"]))


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(NAMES | BUILDS, max_size=8))
def test_no_sequence_of_edits_and_builds_loses_an_edit(steps):
    with tempfile.TemporaryDirectory() as name:
        folder, edits, built = Path(name), {}, {}
        for step in steps:
            if isinstance(step, str):
                (folder / step).parent.mkdir(parents=True, exist_ok=True)
                (folder / step).write_bytes(edits.setdefault(step, b"mine"))
                continue
            try:
                SiteFolder(folder).update(step)
                built = step
            except RasterlabError:
                assert edits.keys() & step.keys()
            assert contents(folder) == built | edits
