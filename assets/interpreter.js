// PyScript's "interpreter": it hands over the Pyodide that the boot script has already started.
export const loadPyodide = () => window.bayescalc.pyodide;
