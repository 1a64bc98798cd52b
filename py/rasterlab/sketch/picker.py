"""The model control: a choice of models, to which readers can add their own files."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import PurePath
from typing import Any

import rasterlab as rl
from rasterlab.errors import RasterlabError
from rasterlab.files import collecting_warnings
from rasterlab.mesh import Mesh
from rasterlab.model import Model, Part
from rasterlab.sketch.controls import Choice

OWN_MODEL = "Your model"
PREVIEW_BYTES = 1000


class ModelPicker(Choice):
    """`.value` is the chosen Model, or None for that option. Each is loaded when first chosen."""

    kind = "model"

    def __init__(self, label: str, key: str | None, options: Any, value: str | None) -> None:
        if not isinstance(options, Mapping):
            listed = options if isinstance(options, list | tuple) else [options]
            options = {_name(option, number): option for number, option in enumerate(listed, 1)}
        self.problem = ""  # why the last files could not be opened
        self._previews: dict[str, str] = {}
        super().__init__(label, key, options, value)

    def parse(self, value: Any) -> str:
        """Loading here means that a bad file is refused before it replaces a good model."""
        name = super().parse(value)
        self.options[name] = self._loaded(self.options[name])
        self.problem = ""
        return name

    def _loaded(self, option: Any) -> Model | None:
        if callable(option):
            option = option()
        if isinstance(option, str | os.PathLike):
            with collecting_warnings([]):  # they are shown only while this option is chosen
                return rl.load(option)
        if isinstance(option, Mesh):
            return Model([Part(option, rl.Material())])
        if option is None or isinstance(option, Model):
            return option
        raise self.refusal("a path, a mesh, a model or a function that makes one", option)

    def open(self, files: dict[str, bytes]) -> None:
        from rasterlab.formats import load_files

        try:
            self.options[OWN_MODEL] = load_files(files)
        except RasterlabError as error:
            self.problem = str(error)
        else:
            self.value = OWN_MODEL
            self._previews = {
                name: data[:PREVIEW_BYTES].decode(errors="replace")
                for name, data in files.items()
                if name.lower().endswith(".obj")
            }

    @property
    def previews(self) -> dict[str, str]:
        """How the reader's OBJ files begin, by name, while their model is the chosen one."""
        return self._previews if self.data == OWN_MODEL else {}

    @property
    def warnings(self) -> list[str]:
        if self.problem:
            return [self.problem]
        return list(self.value.warnings) if self.value else []


def _name(option: Any, number: int) -> str:
    return PurePath(option).name if isinstance(option, str | os.PathLike) else f"Model {number}"
