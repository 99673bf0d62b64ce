// What an exported page holds, and the browser's memory of how far its viewer has got.

export async function readProgramme() {
  const { pictures, ...rest } = JSON.parse(document.getElementById("programme").textContent);
  const packed = Uint8Array.from(atob(pictures), (letter) => letter.charCodeAt(0));
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  return { ...rest, ...(await new Response(unpacked).json()) };
}

// A browser may refuse storage to a file. The page then works, and forgets.
export function recall(programme) {
  try {
    return JSON.parse(localStorage.getItem(`ghoulash ${programme.id}`)) ?? {};
  } catch {
    return {};
  }
}

export function remember(programme, state) {
  try {
    localStorage.setItem(`ghoulash ${programme.id}`, JSON.stringify(state));
  } catch {}
}

// Keys work wherever the focus is, since the page is all ours.
export function onKey(handle) {
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const pressing = event.target.matches("button") && ["Enter", " "].includes(event.key);
    if (!pressing && handle(event.key, event)) event.preventDefault();
  });
}
