// Bundles npm libraries for the page. usage: node bundle.js FOLDER NAME.entry.js...
import { basename } from "node:path";
import { build } from "esbuild";

const [outdir, ...entries] = process.argv.slice(2);
await build({
  entryPoints: entries.map((path) => ({ in: path, out: basename(path, ".entry.js") })),
  outdir,
  bundle: true,
  minify: true,
  format: "esm",
});
