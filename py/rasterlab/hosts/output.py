"""Writing to disk without ever losing what was there."""

import hashlib
import json
import secrets
import shutil
from collections.abc import Mapping
from pathlib import Path

from rasterlab.errors import RasterlabError

RECORD = ".rasterlab-build.json"
RECORD_VERSION = 1


def replace_file(path: Path, data: bytes) -> None:
    """Write `path` whole or not at all: a full disk or Ctrl+C leaves the old file as it was."""
    path = path.resolve()
    draft = path.with_name(f".rasterlab-{secrets.token_hex(6)}.tmp")
    try:
        draft.write_bytes(data)
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    except OSError as error:
        raise RasterlabError(f"cannot write {path}: {error.strerror}") from error
    finally:
        draft.unlink(missing_ok=True)


class SiteFolder:
    """A folder shared with its author.

    A record in the folder holds the hash of every file that a build wrote. A file is the
    build's to replace or delete only while it still has that hash.
    """

    def __init__(self, path: Path) -> None:
        if path.exists() and not path.is_dir():
            raise RasterlabError(f"{path} is a file; a site needs a folder")
        self.path = path
        self._written = self._read_record()

    def has_written(self, name: str) -> bool:
        return name in self._written

    def belongs_to_author(self, name: str) -> bool:
        """Whether something is at `name` that no build wrote, or that has changed since."""
        file = self.path / name
        if file.is_symlink() or file.is_dir():
            return True
        return file.exists() and _digest(file.read_bytes()) != self._written.get(name)

    def update(self, files: Mapping[str, bytes]) -> list[str]:
        """Write `files` and drop the last build's leftovers. Returns the edited files, all kept."""
        theirs = {name for name in {*files, *self._written} if self.belongs_to_author(name)}
        kept = sorted(name for name in theirs & files.keys() if not self._holds(name, files[name]))
        self._refuse_obstacles(
            [name for name in kept if name not in self._written] + self._blocked_folders(files)
        )
        self.path.mkdir(parents=True, exist_ok=True)
        try:
            for name in files.keys() - theirs:
                self._write(name, files[name])
            for name in self._written.keys() - files.keys():
                if name not in theirs:
                    self._delete(name)
                del self._written[name]
        finally:
            record = {"version": RECORD_VERSION, "files": self._written}
            replace_file(self.path / RECORD, json.dumps(record, indent=1, sort_keys=True).encode())
        return kept

    def _holds(self, name: str, data: bytes) -> bool:
        file = self.path / name
        return file.is_file() and file.read_bytes() == data

    def _blocked_folders(self, files: Mapping[str, bytes]) -> list[str]:
        """Folders that `files` need, where a file or a link to somewhere else stands."""
        folders = {self.path / folder for name in files for folder in Path(name).parents[:-1]}
        blocked = [folder for folder in folders if folder.is_symlink() or folder.is_file()]
        return sorted(folder.relative_to(self.path).as_posix() for folder in blocked)

    def _refuse_obstacles(self, names: list[str]) -> None:
        if names:
            more = f" (and {len(names) - 1} more)" if len(names) > 1 else ""
            raise RasterlabError(
                f"{self.path / names[0]}{more} is in the way and was not written by rasterlab "
                "build; move it, or build into another folder. Nothing was changed."
            )

    def _write(self, name: str, data: bytes) -> None:
        if not self._holds(name, data):
            (self.path / name).parent.mkdir(parents=True, exist_ok=True)
            replace_file(self.path / name, data)
            self._written[name] = _digest(data)

    def _delete(self, name: str) -> None:
        (self.path / name).unlink(missing_ok=True)
        for parent in Path(name).parents[:-1]:
            folder = self.path / parent
            if folder.is_dir() and not any(folder.iterdir()):
                folder.rmdir()

    def _read_record(self) -> dict[str, str]:
        file = self.path / RECORD
        if not file.exists():
            return {}
        try:
            written = json.loads(file.read_bytes())["files"].items()
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise RasterlabError(
                f"{file} is damaged, so the files of the last build cannot be told from yours; "
                "restore it, or build into another folder"
            ) from error
        # Forget names that lead elsewhere, by ".." or through a folder that is now a link.
        root = self.path.resolve()
        return {
            name: digest
            for name, digest in written
            if (folder := (root / name).parent) == folder.resolve() and folder.is_relative_to(root)
        }


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
