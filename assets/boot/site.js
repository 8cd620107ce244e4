// The hosted site: parts come from our own origin, and a service worker keeps them.
const progress = { expected: 0, received: 0 };

const workers = unlessRefused(() => navigator.serviceWorker);
const isKept = workers?.controller?.scriptURL === new URL("service-worker.js", location).href;
const isQuick = isKept && quickStart.begin();

const source = {
  // The service worker keeps the first parts unpacked, at addresses whose compiled code the browser can cache.
  unpackedAt: isQuick ? (name) => `./${build.parts[name].address}.unpacked` : null,

  async open(name) {
    const { address, bytes } = build.parts[name];
    const stalled = new AbortController();
    let timer;
    const stillAlive = () => {
      clearTimeout(timer);
      timer = setTimeout(() => stalled.abort(), STALLED_AFTER);
    };
    progress.expected += bytes;
    stillAlive();
    const response = await fetch(address, { signal: stalled.signal });
    if (!response.ok) throw new Error(`${address}: ${response.status}`);
    return response.body.pipeThrough(
      new TransformStream({
        transform(chunk, output) {
          stillAlive();
          progress.received += chunk.length;
          // The last tenth of the bar is Python starting.
          document.getElementById("start-progress").value = (0.9 * progress.received) / progress.expected;
          output.enqueue(chunk);
        },
        flush: () => clearTimeout(timer),
      }),
    );
  },
};

async function keepOffline() {
  root.dataset.offline = "saving";
  const registration = await (isKept ? workers.getRegistration() : workers.register("service-worker.js"));
  const check = () => {
    // A message to the old worker would keep it alive, and the new one waiting.
    if (registration.waiting) return;
    if (registration.active) registration.active.postMessage("check");
    else if (!registration.installing) root.dataset.offline = "incomplete";
  };
  const follow = () => {
    const worker = registration.installing ?? registration.waiting;
    if (worker) worker.onstatechange = () => ["activated", "redundant"].includes(worker.state) && setTimeout(check);
  };
  registration.onupdatefound = follow;
  workers.onmessage = ({ data }) => {
    // Nothing computed from a damaged part may stay on show.
    if (data.unpackedWasDamaged) return isQuick && quickStart.restartCold();
    root.dataset.offline = data.complete ? "ready" : "incomplete";
    root.toggleAttribute("data-update", data.complete && data.build !== build.id);
  };
  follow();
  check();
  await registration.update().catch(() => {});
}

function tryToKeepOffline() {
  keepOffline().catch((error) => {
    const network = workers && error instanceof TypeError;
    root.dataset.offline = network ? "incomplete" : "refused";
  });
}

// Firefox puts this question to the user, so it is asked only on their own click, or on installing.
async function askToPersist() {
  const granted = await navigator.storage?.persist?.().catch(() => false);
  root.dataset.persistence = granted ? "granted" : "denied";
}
addEventListener("click", ({ target }) => target.id === "persist" && askToPersist());
addEventListener("appinstalled", askToPersist);

addEventListener(
  "bayescalc:ready",
  () => {
    setTimeout(tryToKeepOffline);
    addEventListener("online", tryToKeepOffline);
  },
  { once: true },
);
