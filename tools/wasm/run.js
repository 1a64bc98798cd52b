// Boots the built runtime under Node, with this machine's files at their usual paths.
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const { runtime, path, arguments: argv } = JSON.parse(process.argv[2]);
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")).href);
const pyodide = await loadPyodide({ indexURL: runtime });
pyodide.pyimport("on_demand").connect(`${runtime}/`, (/** @type {string} */ file) => {
  return new Uint8Array(readFileSync(file));
});

const pyodidesOwn = ["dev", "lib", "proc", "packs"];
for (const entry of readdirSync("/", { withFileTypes: true })) {
  if (!entry.isDirectory() || pyodidesOwn.includes(entry.name)) continue;
  pyodide.FS.mkdirTree(`/${entry.name}`);
  pyodide.FS.mount(pyodide.FS.filesystems.NODEFS, { root: `/${entry.name}` }, `/${entry.name}`);
}
pyodide.FS.chdir(process.cwd());

const run = pyodide.runPython(`
def run(path, argv):
    import runpy, sys, traceback
    sys.path[:0] = path
    sys.dont_write_bytecode = False
    sys.pycache_prefix = path[-1] + "/bytecode"
    as_module = argv[0] == "-m"
    sys.argv = argv[1:] if as_module else argv
    try:
        (runpy.run_module if as_module else runpy.run_path)(sys.argv[0], run_name="__main__")
    except SystemExit as exit:
        if isinstance(exit.code, str):
            print(exit.code, file=sys.stderr)
        return 1 if isinstance(exit.code, str) else int(exit.code or 0)
    except BaseException:
        traceback.print_exc()
        return 1
    finally:
        sys.stdout.flush()
    return 0
run`);
process.exitCode = run(pyodide.toPy(path), pyodide.toPy(argv));
