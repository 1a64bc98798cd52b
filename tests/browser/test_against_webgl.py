"""Lighting, shaders, mipmaps and anti-aliasing, against the test browser's own WebGL."""

from pathlib import Path

import numpy as np
import pytest

import rasterlab as rl

SIZE = 200, 150
CAMERA = rl.Camera(eye=(0.3, 1.6, 2.9), near=0.5)
ROW, COLUMN = np.mgrid[:64, :64] / 64 * 2 * np.pi
# Detail at several scales, so that each mipmap level differs from the next.
IMAGE = np.dstack([128 + 120 * np.sin(k * ROW) * np.cos(k * COLUMN) for k in (1, 3, 8)])
PHONG = """
    vec3 n = normalize(normal), l = normalize(vec3(2, 3, 1) - position);
    vec3 v = normalize(vec3(0.3, 1.6, 2.9) - position);
    if (!gl_FrontFacing) n = -n;
    float highlight = dot(n, l) > 0. ? pow(max(dot(reflect(-l, n), v), 0.), 20.) : 0.;
    color = vec4(texture(image, uv).rgb * (0.3 + max(dot(n, l), 0.)) + 0.5 * highlight, 1);
"""


def block_means(block):
    """One mipmap level, by arithmetic: WebGL leaves the rounding of generateMipmap open."""
    rgba = np.dstack([IMAGE, np.full((64, 64), 255)])[::-1]
    means = rgba.reshape(64 // block, block, 64 // block, block, 4).mean(axis=(1, 3))
    return means.round().ravel().tolist()


@pytest.fixture(scope="module")
def webgl(browser, serve_site):
    peer = Path(__file__).with_name("webgl_peer.js").read_text()
    url = serve_site({"peer.js": peer, "blank.html": "<!doctype html>"}, site=False)

    def draw(mesh, body, filters=("LINEAR", "LINEAR"), samples=1):
        size = [side * samples for side in SIZE]
        job = {
            "size": size,
            "matrix": (CAMERA.clip_from_view(4 / 3) @ CAMERA.view_from_world).tolist(),
            "attributes": {n: getattr(mesh, n).tolist() for n in ("positions", "normals", "uvs")},
            "faces": mesh.faces.ravel().tolist(),
            "levels": [block_means(2**level) for level in range(7)],
            "filters": filters,
            "body": body,
        }
        pixels = page.evaluate("async job => (await import('./peer.js')).draw(job)", job)
        return np.reshape(pixels, (SIZE[1], samples, SIZE[0], samples, 4)).mean(axis=(1, 3))[::-1]

    with browser.new_context() as context:
        page = context.new_page()
        page.goto(url + "blank.html")
        yield draw


def ours(mesh, antialias=False, **material):
    scene = rl.Scene([rl.AmbientLight(intensity=0.3), rl.PointLight((2, 3, 1))])
    scene.add(mesh, rl.Material(cull="none", specular=0.5, shininess=20, **material))
    canvas = rl.Canvas(*SIZE, antialias=antialias)
    canvas.render(scene, CAMERA)
    return canvas.pixels


def share_within(levels, picture, expected):
    return (np.abs(picture - expected).max(axis=2) <= levels).mean()


@pytest.mark.parametrize("samples", [1, 2])
def test_textured_phong(webgl, samples):
    picture = ours(rl.torus(), antialias=samples > 1, texture=rl.Texture(IMAGE))
    assert share_within(3, picture, webgl(rl.torus(), PHONG, samples=samples)) >= 0.995


def test_a_shader_that_discards(webgl):
    def rings(frag):
        frag.discard(frag.uv[0] * 6 % 1 < 0.4)
        return rl.mix(frag.position, (1, 0.5, 0), frag.uv[1])

    body = """if (fract(uv.x * 6.) < 0.4) discard;
        color = vec4(mix(position, vec3(1, 0.5, 0), uv.y), 1);"""
    assert share_within(3, ours(rl.torus(), shader=rings), webgl(rl.torus(), body)) >= 0.995


def test_mipmaps(webgl):
    # Its corners land on whole pixels. Near the horizon, how a GPU snaps them would shift texels.
    pixels = np.array([(0, 150, 1), (200, 150, 1), (200, 0, 1), (0, 0, 1)])
    rays = np.linalg.solve(CAMERA.canvas_from_world(*SIZE)[:, :3], pixels.T).T
    corners = CAMERA.eye - rays * CAMERA.eye[1] / rays[:, 1:2]
    floor = rl.Mesh(corners, rl.quad().faces, uvs=corners[:, ::2] / 2)
    # WebGL lets a GPU estimate slopes from neighbouring pixels. These are exact, as ours are.
    body = """float q = gl_FragCoord.w;
        vec2 dx = (dFdx(uv * q) - uv * dFdx(q)) / q, dy = (dFdy(uv * q) - uv * dFdy(q)) / q;
        color = textureLod(image, uv, log2(64. * max(length(dx), length(dy))));"""
    filters = "LINEAR_MIPMAP_LINEAR", "LINEAR"
    exact, estimated = (webgl(floor, b, filters) for b in (body, "color = texture(image, uv);"))
    with_mipmaps, without = (
        ours(floor, shading="unlit", texture=rl.Texture(IMAGE, mipmaps=on)) for on in (True, False)
    )
    assert share_within(3, with_mipmaps, exact) >= 0.995
    assert share_within(3, with_mipmaps, estimated) >= 0.99
    assert share_within(3, without, exact) < 0.6
