// Runs Python, apart from the page. The first message says where the files are; `kernel.py` hears the rest.
const BYTECODE = "/tmp/bytecode";

// Milliseconds of quiet after which it does its chores.
const LULL = 1500;

const START = `
from sitecustomize import OnDemand, bytecode
OnDemand(libraries, download, folder)
from ghoulash_lab.app import kernel
hear = kernel.start(post)
`;

const tell = (message) => postMessage(JSON.stringify(message));

function download(url) {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {}
  if (request.status === 200) return new Uint8Array(request.response);
  tell({ type: "broken" });
  throw new Error(`${url}: ${request.status}`);
}

// Does one thing with the site's stored bytecode. Without it, Python only starts more slowly.
function withBytecode(mode, use) {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("ghoulash-lab bytecode");
    request.onupgradeneeded = () => request.result.createObjectStore("sites");
    request.onerror = reject;
    request.onsuccess = ({ target: { result: database } }) => {
      const asked = use(database.transaction("sites", mode).objectStore("sites"));
      Object.assign(asked, { onsuccess: () => resolve(asked.result), onerror: reject });
      database.close();
    };
  }).catch(() => {});
}

async function boot({ home, runtime, pack, sizes, libraries }) {
  const build = `${runtime} ${pack}`;
  const stored = withBytecode("readonly", (sites) => sites.get(home));
  const total = sizes["pyodide.wasm.bin"] + sizes["python_stdlib.zip"] + sizes["python.bin"];
  let [got, told] = [0, 0];
  const count = (chunk, onward) => {
    const percent = Math.floor((100 * (got += chunk.length)) / total);
    if (percent > told) tell({ type: "progress", percent: (told = percent) });
    onward.enqueue(chunk);
  };
  const plainFetch = fetch.bind(self);
  const get = async (url, type) => {
    const reply = await plainFetch(url);
    if (!reply.ok) throw new Error(`${url}: ${reply.status}`);
    const counted = reply.body.pipeThrough(new TransformStream({ transform: count }));
    const body = url.endsWith(".bin") ? counted.pipeThrough(new DecompressionStream("gzip")) : counted;
    return new Response(body, { headers: { "Content-Type": type } });
  };
  // Pyodide's two large files are asked for now, and handed over when it wants them.
  const early = {
    [`${runtime}pyodide.asm.wasm`]: get(`${runtime}pyodide.wasm.bin`, "application/wasm"),
    [`${runtime}python_stdlib.zip`]: get(`${runtime}python_stdlib.zip`, "application/zip"),
  };
  self.fetch = (url, options) => early[url] ?? plainFetch(url, options);
  const sources = get(pack, "application/json").then((reply) => reply.json());
  let folder;
  // Before Python starts, so that its own modules are compiled once and kept too.
  const install = async (FS, { sitePackages }) => {
    const [files, kept, encoder] = [await sources, await stored, new TextEncoder()];
    files["sitecustomize.py"] = `${files["ghoulash_lab/app/boot.py"]}\nbytecode = Bytecode("${BYTECODE}")`;
    folder = sitePackages;
    const made = new Set();
    for (const [name, text] of Object.entries(files)) {
      const path = `${folder}/${name}`;
      const parent = path.slice(0, path.lastIndexOf("/"));
      if (!made.has(parent)) FS.mkdirTree(parent);
      made.add(parent);
      FS.writeFile(path, encoder.encode(text), { canOwn: true });
    }
    FS.writeFile(BYTECODE, kept?.build === build ? kept.bytes : "");
  };
  const load = async () => {
    const [{ loadPyodide }, asm] = await Promise.all([import(`${runtime}pyodide.js`), import(`${runtime}pyodide.asm.js`)]);
    return loadPyodide({ indexURL: runtime, lockFileURL: `${runtime}pyodide.json`, createPyodideModule: asm.default, fsInit: install });
  };
  const [python] = await Promise.all([load(), sources, ...Object.values(early)]);

  const post = (text) => postMessage(text);
  const globals = python.toPy({});
  const given = { folder, libraries, post, download: (name) => download(`${runtime}${name}.zip`) };
  for (const [name, value] of Object.entries(given)) globals.set(name, value);
  python.runPython(START, { globals });
  const hear = globals.get("hear");

  let idle;
  const rest = (pause) => {
    clearTimeout(idle);
    idle = setTimeout(() => {
      const news = python.runPython("kernel.warm_up(); bytecode.news()", { globals });
      const bytes = news?.toJs();
      news?.destroy();
      if (bytes) withBytecode("readwrite", (sites) => sites.put({ build, bytes }, home));
    }, pause);
  };
  // A page that is waiting puts this off.
  rest(0);
  tell({ type: "ready" });
  return ({ files = {}, ...message }) => {
    for (const [name, content] of Object.entries(files)) python.FS.writeFile(name, Uint8Array.from(atob(content), (byte) => byte.charCodeAt(0)));
    hear(JSON.stringify(message));
    rest(LULL);
  };
}

let booted;
onmessage = async ({ data }) => {
  try {
    if (!booted) return void (await (booted = boot(data)));
    (await booted)(data);
  } catch (error) {
    console.error(error);
    tell({ type: "broken" });
  }
};
