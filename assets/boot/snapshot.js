// Undoes the packing in snapshot.mjs. Pyodide gets only the header, since it would copy the empty stack too.
function splitSnapshot(packed) {
  const [headerLength, stackLow, stackHigh, trampolineAt] = new Uint32Array(packed, 0, 4);
  const pieces = new Uint8Array(packed, 16);
  const restore = ({ HEAPU8 }) => {
    // How Python calls C depends on whether the engine has WebAssembly GC. This engine's choice must stay.
    const trampoline = HEAPU8.slice(trampolineAt, trampolineAt + 4);
    HEAPU8.set(pieces.subarray(headerLength, headerLength + stackLow));
    HEAPU8.set(pieces.subarray(headerLength + stackLow), stackHigh);
    HEAPU8.set(trampoline, trampolineAt);
  };
  return { header: pieces.slice(0, headerLength), restore };
}
