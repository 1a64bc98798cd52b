/**
 * Draw one mesh with WebGL 2, and return its RGBA bytes, bottom row first.
 * `body` is the fragment shader's last statement; it sees position, normal, uv and image.
 */
export function draw({ size, matrix, attributes, faces, levels, filters, body }) {
  const gl = new OffscreenCanvas(size[0], size[1]).getContext("webgl2", { antialias: false });
  const program = gl.createProgram();
  const sources = [
    [gl.VERTEX_SHADER, `uniform mat4 matrix; in vec3 positions, normals; in vec2 uvs;
      out vec3 position, normal; out vec2 uv;
      void main() { position = positions; normal = normals; uv = uvs;
        gl_Position = matrix * vec4(positions, 1); }`],
    [gl.FRAGMENT_SHADER, `uniform sampler2D image; in vec3 position, normal; in vec2 uv;
      out vec4 color; void main() { ${body} }`],
  ];
  for (const [kind, source] of sources) {
    const shader = gl.createShader(kind);
    gl.shaderSource(shader, `#version 300 es\nprecision highp float;\n${source}`);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw Error(gl.getShaderInfoLog(shader));
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.uniformMatrix4fv(gl.getUniformLocation(program, "matrix"), true, matrix.flat());

  for (const [name, rows] of Object.entries(attributes)) {
    const location = gl.getAttribLocation(program, name);
    if (location < 0) continue;
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(rows.flat()), gl.STATIC_DRAW);
    gl.vertexAttribPointer(location, rows[0].length, gl.FLOAT, false, 0, 0);
    gl.enableVertexAttribArray(location);
  }
  gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, new Uint32Array(faces), gl.STATIC_DRAW);

  const { TEXTURE_2D, RGBA, UNSIGNED_BYTE } = gl;
  gl.bindTexture(TEXTURE_2D, gl.createTexture());
  levels.forEach((texels, k) => {
    const side = Math.sqrt(texels.length / 4);
    gl.texImage2D(TEXTURE_2D, k, RGBA, side, side, 0, RGBA, UNSIGNED_BYTE, new Uint8Array(texels));
  });
  gl.texParameteri(TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl[filters[0]]);
  gl.texParameteri(TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl[filters[1]]);

  gl.enable(gl.DEPTH_TEST);
  gl.clearColor(0, 0, 0, 1);
  gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
  gl.drawElements(gl.TRIANGLES, faces.length, gl.UNSIGNED_INT, 0);
  const pixels = new Uint8Array(size[0] * size[1] * 4);
  gl.readPixels(0, 0, size[0], size[1], RGBA, UNSIGNED_BYTE, pixels);
  return [...pixels];
}
