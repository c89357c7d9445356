// What PyScript loads as its interpreter: Pyodide, with our precompiled standard library.
import { loadPyodide as load, version } from "./{{ pyodide }}/pyodide.mjs";

const here = (name) => new URL(name, import.meta.url).href;

export { version };
export const loadPyodide = (options) =>
  load({
    ...options,
    indexURL: here("{{ pyodide }}/"),
    stdLibURL: here("python.zip"),
    lockFileContents: {{ lock }},
  });
