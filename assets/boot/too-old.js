// A script of its own, in ES5: it speaks for an engine that could not even parse the boot script.
if (!window.bayescalc) {
  document.documentElement.setAttribute("data-state", "failed");
  document.documentElement.setAttribute("data-failure", "old_javascript");
}
