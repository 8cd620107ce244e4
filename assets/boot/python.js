// Starts Pyodide and PyScript. `source` comes from site.js or single-file.js, and says where the parts are.

// The newest syntax in PyScript and Pyodide. An engine without it cannot parse this script: see too-old.js.
void class { static {} };

// Parts are gzipped by the build and unpacked here, so their size does not depend on the host.
async function unpacked(name, type) {
  const body = (await source.open(name)).pipeThrough(new DecompressionStream("gzip"));
  return new Response(body, { headers: { "Content-Type": type } });
}
bayescalc.part = async (name) => (await unpacked(name, "application/octet-stream")).arrayBuffer();
const scriptAddress = async (name) =>
  URL.createObjectURL(new Blob([await bayescalc.part(name)], { type: "text/javascript" }));

// Swaps a global for the length of the start-up.
function borrow(owner, name, replacement) {
  const original = Object.getOwnPropertyDescriptor(owner, name);
  Object.defineProperty(owner, name, { value: replacement, configurable: true });
  const giveBack = () => Object.defineProperty(owner, name, original);
  addEventListener("bayescalc:ready", giveBack, { once: true });
}

// PyScript opens IndexedDB for a package cache that we do not use, and stops if storage is refused.
function emptyDatabase() {
  const answer = (result) => {
    const request = { result };
    queueMicrotask(() => request.onsuccess({ target: request }));
    return request;
  };
  const store = { getAllKeys: () => answer([]) };
  return { open: () => answer({ transaction: () => ({ objectStore: () => store }), close() {} }) };
}

async function startPyodide(modulesMapped) {
  const respond = (name, type) => (source.unpackedAt ? fetch(source.unpackedAt(name)) : unpacked(name, type));
  const importPart = async (name) => {
    const address = source.unpackedAt?.(name) ?? (await scriptAddress(name));
    await modulesMapped;
    return import(address);
  };
  // Compiled off the main thread, while that lays out the page and reads Pyodide's JavaScript.
  const compiled = WebAssembly.compileStreaming(respond("wasm", "application/wasm"));
  const contents = async (name) => (await respond(name, "application/octet-stream")).arrayBuffer();
  const archive = contents("start");
  // Python's memory, already started up. It is too large for a first visit, so only a kept copy uses it.
  const snapshot = source.unpackedAt && build.parts.snapshot && contents("snapshot").then(splitSnapshot);
  // Pyodide would only log a failure of these, and wait for ever.
  for (const part of [compiled, archive]) part.catch(failToStart);
  const [loader, glue] = await Promise.all([importPart("loader"), importPart("glue")]);

  // Pyodide has no option that takes these two files' contents, so its requests for them are answered here.
  const answers = { "pyodide.asm.wasm": {}, "python_stdlib.zip": { ok: true, arrayBuffer: () => archive } };
  const realFetch = fetch;
  borrow(window, "fetch", async (url, options) => answers[String(url).split("/").pop()] ?? realFetch(url, options));
  borrow(WebAssembly, "instantiateStreaming", async (_, imports) => {
    const module = await compiled;
    return { module, instance: await WebAssembly.instantiate(module, imports).catch(failToStart) };
  });
  return loader.loadPyodide({
    indexURL: "./",
    packageBaseUrl: "./",
    lockFileContents: build.lock,
    async createPyodideModule(settings) {
      const module = await glue.default(settings);
      (await snapshot)?.restore(module);
      return module;
    },
    _loadSnapshot: snapshot?.then(({ header }) => header),
  });
}

function addElement(tag, type, text) {
  const element = document.createElement(tag);
  element.setAttribute("type", type);
  element.textContent = text;
  document.head.append(element);
}

function failToStart(error) {
  const reasons = { CompileError: "old_webassembly", LinkError: "old_webassembly", RangeError: "fault", PythonError: "fault" };
  bayescalc.fail(reasons[error?.name] ?? "download", error);
}

// After a fatal error Python can no longer speak for itself, and its last results would stay on show.
function failIfFatal(error) {
  if (error?.pyodide_fatal_error || error instanceof WebAssembly.RuntimeError) bayescalc.fail("fault");
}

async function start() {
  if (!window.WebAssembly) return bayescalc.fail("no_webassembly");
  if (!window.DecompressionStream) return bayescalc.fail("no_decompression");
  addEventListener("error", ({ error }) => failIfFatal(error));
  addEventListener("unhandledrejection", ({ reason }) => failIfFatal(reason));
  const starting = new AbortController();
  addEventListener("bayescalc:ready", () => starting.abort());
  addEventListener("unhandledrejection", ({ reason }) => failToStart(reason), starting);

  // Pyodide starts at once, alongside PyScript, which collects it through interpreter.js.
  const modulesMapped = Promise.resolve(source.mapModules?.());
  bayescalc.pyodide = startPyodide(modulesMapped);
  borrow(window, "indexedDB", emptyDatabase());
  // PyScript loads its plug-ins for MicroPython too, unless that has a configuration of its own.
  for (const tag of ["py-config", "mpy-config"]) addElement(tag, "json", JSON.stringify(build.pyscript));
  await modulesMapped;
  const { hooks } = await import(build.pyscriptAddress);
  // We start no worker, and preparing this hook for one would need 'unsafe-eval'.
  hooks.worker.onBeforeRunAsync.clear();
  // Before a script runs, PyScript parses and writes out its own package. The archive holds that compiled,
  // so the first result comes first.
  hooks.main.onReady.add(async ({ interpreter }) => {
    interpreter.pyimport("bayescalc.web.events").start();
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  });
  addElement("script", "py", "");
  await bayescalc.pyodide;
  const overdue = setTimeout(() => root.dataset.state === "loading" && bayescalc.fail("download"), 4 * STALLED_AFTER);
  starting.signal.addEventListener("abort", () => clearTimeout(overdue));
}

start().catch(failToStart);
