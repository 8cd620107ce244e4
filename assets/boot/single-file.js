// The saved copy: each part is base64 in an element after this script, decoded only when asked for.
root.dataset.offline = "file";

const parsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));

const source = {
  async open(name) {
    await parsed;
    const text = document.getElementById(`part-${name}`).textContent;
    return (await fetch(`data:application/gzip;base64,${text}`)).body;
  },

  // Modules cannot be imported from file://, so an import map sends their names to blobs. It must precede any import.
  async mapModules() {
    const entries = Object.entries(build.modules).map(async ([specifier, name]) => [
      specifier,
      await scriptAddress(name),
    ]);
    const map = document.createElement("script");
    map.type = "importmap";
    map.nonce = build.id;
    map.textContent = JSON.stringify({ imports: Object.fromEntries(await Promise.all(entries)) });
    document.head.append(map);
  },
};
