// Bundles npm libraries, so that each is one request.
// usage: node bundle.js FOLDER '{"NAME": "FILE"}'
import { build } from "esbuild";

// The plug-ins that PyScript imports as it starts. Its other imports (an editor, a terminal) are
// large, and never happen here.
const PLUG_INS = /^\.\/(deprecations-manager|donkey|error|py-(editor|game|terminal))-/;

const [outdir, entries] = process.argv.slice(2);
await build({
  entryPoints: JSON.parse(entries),
  outdir,
  bundle: true,
  minify: true,
  format: "esm",
  logLevel: "error",
  plugins: [
    {
      name: "unused",
      setup(bundler) {
        bundler.onResolve({ filter: /./ }, ({ kind, path }) => {
          return kind === "dynamic-import" && !PLUG_INS.test(path) ? { external: true } : undefined;
        });
      },
    },
  ],
});
