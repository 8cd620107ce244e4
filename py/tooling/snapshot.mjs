// node snapshot.mjs ARCHIVE OUTPUT: saves Python's memory with the opening page imported and warmed up.
// Pyodide marks this interface private, so a new Pyodide must pass the repeat-visit tests before it ships.
import { writeFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [archive, output] = process.argv.slice(2);
const pyodide = await loadPyodide({
  stdLibURL: archive,
  env: { PYTHONHASHSEED: "0" },
  _makeSnapshot: true,
  _sysExecutable: "python",
});
process.on("uncaughtException", ({ message }) => process.exit(console.error(message) ?? 1));
pyodide.runPython(`
import base64, gc, html
from bayescalc import i18n, saved_case, shell
for language in i18n.languages():
    str(shell.opening_page(language))
gc.collect()
`);

// Three numbers that say where each piece goes, Pyodide's header, and the memory either side of the idle 10 MB stack.
const whole = pyodide.makeMemorySnapshot();
const { HEAP8, ___stack_low: stackLow, ___stack_high: stackHigh } = pyodide._module;
const headerLength = whole.length - HEAP8.length;
const pieces = [
  new Uint32Array([headerLength, stackLow, stackHigh]),
  whole.subarray(0, headerLength + stackLow),
  whole.subarray(headerLength + stackHigh, whole.findLastIndex(Boolean) + 1),
];
writeFileSync(output, new Uint8Array(await new Blob(pieces).arrayBuffer()));
