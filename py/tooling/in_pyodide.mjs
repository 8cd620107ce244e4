// node in_pyodide.mjs SCRIPT.py [/mount/point=HOST_FOLDER ...]: runs a script on the interpreter that we ship.
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [script, ...mounts] = process.argv.slice(2);
// Bytecode compiled here is repeatable, and smaller for holding line numbers without columns.
const env = { PYTHONDONTWRITEBYTECODE: "1", PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" };
const pyodide = await loadPyodide({ env });
for (const mount of mounts) {
  const [, inside, outside] = mount.match(/(.*?)=(.*)/);
  pyodide.FS.mkdirTree(inside);
  pyodide.mountNodeFS(inside, outside);
}
try {
  pyodide.runPython(readFileSync(script, "utf8"), { filename: script });
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
