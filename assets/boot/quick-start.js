// A stored copy starts quickly: from parts kept unpacked, and from a snapshot of Python's memory.
// If that ever goes wrong in this browser, this build starts cold from then on, as on a first visit.
//
// A tab that hangs can report nothing. So a note is left before the start, and taken away whenever
// the page, up and running, goes out of sight. A load that finds a note starts cold.
const quickStart = {
  key: `bayescalc.quick-start.${build.id}`,

  // False if the start must be cold, as it must where no note can be left.
  begin() {
    if (unlessRefused(() => localStorage.getItem(this.key)) || !this.note("running")) return false;
    const overdue = setTimeout(() => this.restartCold(), STALLED_AFTER);
    const whileLoading = new AbortController();
    const restart = (event) => {
      event.preventDefault();
      this.restartCold();
    };
    addEventListener("bayescalc:failing", restart, { signal: whileLoading.signal });
    const onceReady = () => {
      clearTimeout(overdue);
      whileLoading.abort();
      this.watch();
    };
    addEventListener("bayescalc:ready", onceReady, { once: true });
    return true;
  },

  // No reload of our own from here on: it would lose the user's file. The failure's message offers one.
  watch() {
    const noteIfInSight = () => this.note(document.hidden ? null : "running");
    document.addEventListener("visibilitychange", noteIfInSight);
    addEventListener("pageshow", noteIfInSight);
    addEventListener("pagehide", () => this.note(null));
    addEventListener("bayescalc:failing", () => this.note("failed"));
    noteIfInSight();
  },

  restartCold() {
    this.note("failed");
    location.reload();
  },

  note(text) {
    return unlessRefused(() => {
      if (localStorage.getItem(this.key) === "failed") return false;
      if (text) localStorage.setItem(this.key, text);
      else localStorage.removeItem(this.key);
      return true;
    });
  },
};
