"""Carry vertices and normals out of model space."""

import math
from functools import cached_property
from typing import TypeVar

import numpy as np

from rasterlab import transforms
from rasterlab.arrays import Array, Floats
from rasterlab.camera import Camera
from rasterlab.vectors import dot, normalize

from .batch import Batch
from .clip import Volume
from .regions import Tile

Nearness = TypeVar("Nearness", float, Floats)


class View:
    """A camera, and the size of the canvas that it fills."""

    def __init__(self, camera: Camera, width: int, height: int, samples: int = 1) -> None:
        self.samples = samples
        """For anti-aliasing: how many times wider and taller than the canvas the picture is."""
        self.camera, self.width, self.height = camera, width * samples, height * samples
        self.canvas_from_world = camera.canvas_from_world(self.width, self.height)
        self.backwards = camera.view_from_world[2, :3, None].astype(np.float32)
        """(3, 1) unit vector along the view axis, towards the eye."""

    def depth(self, nearness: Nearness) -> Nearness:
        """Distance along the view axis, from a triangle's nearness."""
        return 1 / nearness if self.camera.perspective else -nearness

    @cached_property
    def volume(self) -> Volume:
        camera = self.camera
        return Volume.of((self.width, self.height), camera.near, camera.far, camera.perspective)

    @cached_property
    def rays(self) -> Floats:
        """The (a, b, c) of a + b i + c j, each (3, 1): a vector from pixel (i, j) to the eye.

        In perspective, the pixel is taken at depth 1. If orthographic, it is level with the eye.
        """
        right, up = self.camera.view_from_world[:2, :3] / self.camera.pixels_per_unit(self.height)
        first = (right * (self.width - 1) - up * (self.height - 1)) / 2
        first += self.camera.view_from_world[2, :3] * self.camera.perspective
        return np.array([first, -right, up])[:, :, None]

    def ray(self, i: Floats, j: Floats) -> Floats:
        """(3, N) float32 `rays` at pixels."""
        a, b, c = self.rays.astype(np.float32)
        ray: Floats = c * j
        ray += a
        ray += b * i
        return ray

    def to_eye(self, i: Floats, j: Floats) -> Floats:
        """(3, N) or (3, 1): the way from what pixels show to the eye, of length 1 or more."""
        return self.ray(i, j) if self.camera.perspective else self.backwards

    def cone(self, box: Tile) -> tuple[Floats, float]:
        """A (3, 1) unit axis, and an angle in radians around it that holds `to_eye` in a box."""
        left, top, right, bottom = box.within(Tile(0, 0, self.width, self.height)) or box
        i, j = np.array([(left, right) * 2, (top, top, bottom, bottom)], np.float32)
        corners = normalize(self.to_eye(i, j))
        axis = normalize(corners.sum(axis=1, keepdims=True))
        cosine = float(dot(corners, axis).min()) - 1e-5
        return axis, math.acos(cosine) if cosine > 0 else math.pi  # Wider, corners bound nothing.


def to_canvas(batch: Batch, view: View) -> Floats:
    """(3, V) float64: x w, y w and depth. Dividing by w has to wait until after clipping."""
    matrices = view.canvas_from_world @ batch.world_from_model
    return transforms.apply(batch.for_vertices(matrices), batch.mesh.positions.T)


def offsets_from_eye(batch: Batch, view: View) -> Floats:
    """(3, V) world positions less the eye's, which stay precise far from the origin."""
    matrices = batch.world_from_model[:, :3].copy()
    matrices[:, :, 3] -= view.camera.eye
    return transforms.apply(batch.for_vertices(matrices), batch.mesh.positions.T)


def world_normals(batch: Batch) -> Array:
    """(3, V) float32 unit normals."""
    matrices = batch.for_vertices(transforms.for_normals(batch.world_from_model).astype(np.float32))
    normals: Array = normalize(transforms.apply(matrices, batch.mesh.unit_normals))
    return normals
