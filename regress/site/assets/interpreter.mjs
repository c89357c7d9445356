// What PyScript loads as its interpreter: Pyodide, with our precompiled standard library.
import { loadPyodide as load, version } from "./{{ pyodide }}/pyodide.mjs";

const here = (name) => new URL(name, import.meta.url).href;

// The page loads this module itself, so Python is on its way while PyScript reads its settings.
const pyodide = load({
  indexURL: here("{{ pyodide }}/"),
  stdLibURL: here("python.zip"),
  lockFileContents: {{ lock }},
});

export const loadPyodide = () => pyodide;
export { version };
