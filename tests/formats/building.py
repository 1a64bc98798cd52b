"""Small model files made in memory, and measures of what they load as."""

import base64
import io
import json
import struct
import zipfile

import numpy as np

from rasterlab import formats, images

RECTANGLE = "v 0 0 0\nv 2 0 0\nv 2 3 0\nv 0 3 0\n"
UVS = "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
PAINTED = f"mtllib m.mtl\n{RECTANGLE}{UVS}usemtl paint\nf 1/1 2/2 3/3 4/4\n"
TILE = np.array(
    [[[255, 0, 0, 255], [0, 255, 0, 255]], [[0, 0, 255, 255], [255, 255, 0, 255]]], np.uint8
)
CUBE_POINTS = np.array([[x, y, z] for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)], float)
CUBE_QUADS = np.array(
    [[0, 1, 3, 2], [4, 6, 7, 5], [0, 4, 5, 1], [2, 3, 7, 6], [0, 2, 6, 4], [1, 5, 7, 3]]
)
CUBE_TRIANGLES = CUBE_QUADS[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3)


def as_bytes(contents):
    return {name: c.encode() if isinstance(c, str) else c for name, c in contents.items()}


def load(contents):
    """Drop these files. A bare string is an OBJ."""
    return formats.load_files(
        as_bytes({"m.obj": contents} if isinstance(contents, str) else contents)
    )


def painted(statements, **pictures):
    """The rectangle with one material. Each keyword is an array to save as NAME.png."""
    pngs = {f"{name}.png": png(pixels) for name, pixels in pictures.items()}
    return load({"m.obj": PAINTED, "m.mtl": f"newmtl paint\n{statements}\n", **pngs})


def png(pixels):
    return images.encode_png(np.asarray(pixels, np.uint8))


def zipped(contents, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, data in contents.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def triangles(model):
    """(T, 3, 3) corner positions."""
    return np.concatenate([part.mesh.positions[part.mesh.faces] for part in model.parts])


def area_vectors(model):
    a, b, c = triangles(model).transpose(1, 0, 2)
    return np.cross(b - a, c - a) / 2


def area(model):
    return np.linalg.norm(area_vectors(model), axis=1).sum()


def obj(points, faces, before_faces=""):
    lines = ["v " + " ".join(map(repr, point)) for point in np.asarray(points).tolist()]
    lines += [before_faces, *("f " + " ".join(str(i + 1) for i in face) for face in faces)]
    return "\n".join(lines) + "\n"


def binary_stl(corners, header=b"", attributes=0):
    records = np.zeros(len(corners), "(3,)<f4,(3,3)<f4,<u2")
    records["f1"], records["f2"] = corners, attributes
    return header.ljust(80) + struct.pack("<I", len(corners)) + records.tobytes()


def text_stl(corners):
    facets = (
        " facet normal 0 0 0\n  outer loop\n"
        + "".join(f"   vertex {x} {y} {z}\n" for x, y, z in facet)
        + "  endloop\n endfacet\n"
        for facet in np.asarray(corners).tolist()
    )
    return f"solid s\n{''.join(facets)}endsolid s\n".encode()


def ply(points, faces, encoding="ascii"):
    header = (
        f"ply\nformat {encoding} 1.0\nelement vertex {len(points)}\n"
        "property double x\nproperty double y\nproperty double z\n"
        f"element face {len(faces)}\nproperty list uchar int vertex_indices\n"
        "property short flags\nend_header\n"
    ).encode()
    rows = [("3d", point) for point in np.asarray(points).tolist()]
    rows += [(f"B{len(face)}ih", [len(face), *face, 7]) for face in faces]
    if encoding == "ascii":
        return header + "".join(" ".join(map(str, row)) + "\n" for _, row in rows).encode()
    order = ">" if "big" in encoding else "<"
    return header + b"".join(struct.pack(order + layout, *row) for layout, row in rows)


class Gltf:
    """One triangle in one node. Change `root`, `node` and `primitive`, then `load`."""

    def __init__(self, points=((0, 0, 0), (2, 0, 0), (0, 3, 0))):
        self.binary = b""
        self.root = {"asset": {"version": "2.0"}, "accessors": [], "bufferViews": []}
        self.attributes = {"POSITION": self.accessor(points)}
        self.primitive, self.node = {"attributes": self.attributes}, {"mesh": 0}
        self.root |= {"meshes": [{"primitives": [self.primitive]}], "nodes": [self.node]}
        self.root["scenes"] = [{"nodes": [0]}]

    def view(self, data):
        views = self.root["bufferViews"]
        views.append({"buffer": 0, "byteOffset": len(self.binary), "byteLength": len(data)})
        self.binary += data + bytes(-len(data) % 4)
        return len(views) - 1

    def accessor(self, values, dtype="<f4", **extra):
        values = np.array(values, dtype).reshape(len(values), -1)
        kind = {1: "SCALAR", 16: "MAT4"}.get(values.shape[1], f"VEC{values.shape[1]}")
        component = {"u1": 5121, "<i2": 5122, "<u2": 5123, "<u4": 5125, "<f4": 5126}[dtype]
        accessor = {"bufferView": self.view(values.tobytes()), "count": len(values), "type": kind}
        self.root["accessors"].append({**accessor, "componentType": component, **extra})
        return len(self.root["accessors"]) - 1

    def texture(self, pixels, **slot):
        self.attributes["TEXCOORD_0"] = self.accessor([[0, 0], [1, 0], [0, 1]])
        pictures, textures = (self.root.setdefault(key, []) for key in ("images", "textures"))
        pictures.append({"bufferView": self.view(png(pixels))})
        textures.append({"source": len(pictures) - 1})
        return {"index": len(textures) - 1, **slot}

    def material(self, **material):
        self.root["materials"], self.primitive["material"] = [material], 0
        return self

    def json(self, uri=None):
        uri = (
            uri or "data:application/octet-stream;base64," + base64.b64encode(self.binary).decode()
        )
        return json.dumps({**self.root, "buffers": [{"byteLength": len(self.binary), "uri": uri}]})

    def glb(self):
        text = json.dumps({**self.root, "buffers": [{"byteLength": len(self.binary)}]}).encode()
        chunks = (b"JSON", text + b" " * (-len(text) % 4)), (b"BIN\0", self.binary)
        body = b"".join(struct.pack("<I4s", len(data), kind) + data for kind, data in chunks)
        return struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body

    def load(self):
        return load({"m.glb": self.glb()})
