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
from bayescalc import i18n, shell
for language in i18n.languages():
    str(shell.opening_page(language))
gc.collect()
`);

// More than half of the memory is zeros, so only the other blocks are kept, each after its offset and length.
const BLOCK = 1 << 16;
const whole = pyodide.makeMemorySnapshot();
const memory = whole.subarray(0, whole.findLastIndex(Boolean) + 1);
const pieces = [new Uint32Array([memory.length])];
for (let offset = 0; offset < memory.length; offset += BLOCK) {
  const block = memory.subarray(offset, offset + BLOCK);
  if (block.some(Boolean)) pieces.push(new Uint32Array([offset, block.length]), block);
}
writeFileSync(output, new Uint8Array(await new Blob(pieces).arrayBuffer()));
