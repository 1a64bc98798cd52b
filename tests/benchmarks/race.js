// The other sides of the race: three.js's SoftwareRenderer, and its WebGLRenderer on SwiftShader.
import * as THREE from "../three/build/three.module.js";
import { SoftwareRenderer } from "../three/examples/jsm/renderers/SoftwareRenderer.js";
import { addFigure, overlap, pixelsOf, takeTurns } from "./timing.js";

const [WIDTH, HEIGHT] = [640, 480];
const camera = new THREE.PerspectiveCamera(40, WIDTH / HEIGHT, 0.1, 100);
camera.position.z = 3;

const image = Object.assign(new Image(), { src: "texture.png" });
await image.decode();

function texture(filter) {
  const wrap = THREE.RepeatWrapping;
  const map = new THREE.Texture(image, undefined, wrap, wrap, filter, filter);
  return Object.assign(map, { generateMipmaps: false, needsUpdate: true });
}

function softwarePeer() {
  const renderer = new SoftwareRenderer();
  renderer.setSize(WIDTH, HEIGHT);
  document.body.append(renderer.domElement);
  return {
    draw: (scene) => renderer.render(scene, camera),
    pixels: () => pixelsOf(renderer.domElement),
  };
}

function webglPeer() {
  const renderer = new THREE.WebGLRenderer({ antialias: false });
  renderer.setSize(WIDTH, HEIGHT);
  const gl = renderer.getContext();
  const about = gl.getExtension("WEBGL_debug_renderer_info");
  const name = gl.getParameter(about.UNMASKED_RENDERER_WEBGL);
  if (!name.includes("SwiftShader")) throw new Error(`WebGL runs on ${name}, not on SwiftShader`);
  const bottomUp = new Uint8Array(WIDTH * HEIGHT * 4);
  const row = (y) => [...bottomUp.subarray(y * WIDTH * 4, (y + 1) * WIDTH * 4)];
  return {
    draw(scene) {
      renderer.render(scene, camera);
      gl.readPixels(0, 0, WIDTH, HEIGHT, gl.RGBA, gl.UNSIGNED_BYTE, bottomUp);
    },
    pixels: () => Array.from({ length: HEIGHT }, (_, y) => row(HEIGHT - 1 - y)).flat(),
  };
}

const [software, webgl] = [softwarePeer(), webglPeer()];
const phong = (map) => new THREE.MeshPhongMaterial({ map, specular: 0x333333, shininess: 32 });
const CONTESTS = {
  gouraud: [software, new THREE.MeshLambertMaterial({ color: 0xe0a060 })],
  textured: [software, new THREE.MeshBasicMaterial({ map: texture(THREE.NearestFilter) })],
  phong: [webgl, phong(texture(THREE.NearestFilter))],
  bilinear: [webgl, phong(texture(THREE.LinearFilter))],
};

/** A function from time to the scene at that time, as race_sketch.py poses it. */
function animate({ mesh, places }, material) {
  const geometry = new THREE.BufferGeometry();
  geometry.setIndex(mesh.faces.flat());
  for (const name of ["position", "normal", "uv"]) {
    const rows = mesh[`${name}s`];
    geometry.addAttribute(name, new THREE.Float32BufferAttribute(rows.flat(), rows[0].length));
  }
  const key = new THREE.DirectionalLight(0xffffff, 0.8);
  key.position.set(-1, 1, 2);
  const objects = places.map(() => new THREE.Mesh(geometry, material));
  const scene = new THREE.Scene().add(key, new THREE.AmbientLight(0xffffff, 0.3), ...objects);
  const radians = THREE.Math.degToRad;
  return (time) => {
    places.forEach(([x, y, z, phase], i) => {
      objects[i].position.set(x, y, z);
      objects[i].rotation.set(radians(20 + phase), radians(60 * time + phase), 0);
    });
    return scene;
  };
}

/** For each material: {ours, theirs} in milliseconds, and how well the pictures overlap. */
export async function race(folder, materials, options) {
  const setup = await (await fetch(`${folder}/scene.json`)).json();
  const figure = await addFigure({ src: `${folder}/sketch.py` });
  const results = [];
  for (const name of materials) {
    const [peer, material] = CONTESTS[name];
    const sceneAt = animate(setup, material);
    const ms = await takeTurns({
      ours: (time) => figure.render({ time, values: { Material: name } }),
      theirs: (time) => peer.draw(sceneAt(time)),
    }, options);
    results.push({ ...ms, overlap: overlap(pixelsOf(figure.canvas), peer.pixels()) });
  }
  figure.remove();
  return results;
}
