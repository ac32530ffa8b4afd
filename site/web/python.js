// Starts Python, and the package's app in it, in a worker or under node.

import { fetchBundles, layOutFiles, sourceAt } from "./python-files.js";

const ENVIRONMENT = { PYTHONPATH: "/standard:/packages", CARDART_STATE: "/tmp/state", CARDART_CACHE: "/cache" };
const NOT_FETCHED = "This needs a part of cardart that has not been fetched yet, such as a font or a picture. Connect to the internet and try again; if you are connected, reload the page.";
const [BEGINS_DOWNLOAD, DOWNLOAD_STATUS] = [/\/(downloads|exports)$/, /^\/api\/exports\/\w+$/];

const asJson = (status, value) => ({ status, headers: [["content-type", "application/json"]], body: new TextEncoder().encode(JSON.stringify(value)) });

// Python with every library in reach, and nothing yet imported.
export async function startInterpreter(base, onProgress = () => {}) {
  const source = await sourceAt(base);
  const manifest = await (await source.soon("python.json")).json();
  const fetched = fetchBundles(source, manifest.bundles, onProgress);
  const arrived = new Promise((resolve) => fetched.then(resolve, () => {})); // a failure is thrown below, and not inside Pyodide
  const core = new URL(manifest.core, base);
  const [{ loadPyodide }, { gunzipSync }, resvg] = await Promise.all(["pyodide", "fflate", "resvg"].map((name) => import(`${core}${name}.mjs`)));
  let files;
  const fsInit = async (FS) => {
    const bundles = await arrived;
    const index = JSON.parse(new TextDecoder().decode(bundles.get(manifest.index)));
    files = layOutFiles(FS, index, bundles, (name) => gunzipSync(source.now(name)));
  };
  // Unless it is told both addresses, Pyodide looks to its makers' site.
  const indexURL = core.protocol === "file:" ? decodeURIComponent(core.pathname) : core.href;
  const [pyodide] = await Promise.all([loadPyodide({ indexURL, packageBaseUrl: indexURL, env: { ...ENVIRONMENT }, fsInit }), fetched]);
  pyodide.registerJsModule("resvg_wasm", { ...resvg });
  return { pyodide, files };
}

// `base` is the address of the site's folder. `beforeApp` may fill /library, or mount something there.
export async function startPython({ base, onProgress, beforeApp }) {
  const { pyodide, files } = await startInterpreter(new URL(base), onProgress);
  pyodide.FS.mkdir("/library");
  await beforeApp?.(pyodide);
  const gc = pyodide.pyimport("gc");
  gc.disable(); // loading modules makes no garbage to collect
  const { ask } = pyodide.pyimport("browser_app");
  gc.freeze();
  gc.enable();
  let failuresBeforeDownload = 0;

  // From {method, path, headers, body} to {status, headers, body}. Several may be under way at once.
  async function answer({ method = "GET", path, headers, body }) {
    const failures = files.failures;
    if (BEGINS_DOWNLOAD.test(path)) failuresBeforeDownload = failures;
    const bytes = typeof body === "string" ? new TextEncoder().encode(body) : new Uint8Array(body ?? []);
    const { file, ...answered } = await ask(method, path, JSON.stringify([...new Headers(headers)]), bytes);
    // To Python, a file that could not be fetched is damaged or missing, so its own words would mislead.
    if (answered.status >= 400 && files.failures > failures) return asJson(503, { error: NOT_FETCHED });
    if (DOWNLOAD_STATUS.test(path) && files.failures > failuresBeforeDownload) {
      const status = JSON.parse(new TextDecoder().decode(answered.body));
      if (status.failure) return asJson(200, { ...status, failure: NOT_FETCHED });
    }
    return file ? { ...answered, body: pyodide.FS.readFile(file) } : answered;
  }

  return { pyodide, answer, files };
}
