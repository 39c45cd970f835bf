/** Files to and from the server: one that is chosen or dropped in a window, and one to save. */

import { notify, say } from "./common.js";
import { request } from "./requests.js";

/** The history comes a piece at a time. @param {FilePiece} first @returns {Promise<Reply<Page>>} */
export async function saveFile({ name, text, next, type = "text/markdown" }) {
  while (next) {
    const reply = await request({ do: "export_history", args: next });
    if (!reply.ok) return reply;
    text += reply.file?.text;
    next = reply.file?.next ?? null;
  }
  foundry.utils.saveDataToFile(text, type, name);
  return { ok: true };
}

/** @param {import("./panel.js").Panel} panel */
export function takeFiles(panel) {
  panel.element.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLInputElement) upload(panel, target.files?.[0]);
  });
  // Left alone, the browser would leave the game to open the file.
  panel.element.addEventListener("dragover", (event) => event.preventDefault());
  panel.element.addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    upload(panel, event.dataTransfer.files[0]);
  });
}

/** @param {import("./panel.js").Panel} panel @param {File | undefined} file */
async function upload({ body, view, send, refresh }, file) {
  const chooser = body.querySelector("[type=file]");
  if (!file || !(chooser instanceof HTMLInputElement)) return;
  const [name, most] = [file.name, Number(chooser.dataset.most)];
  chooser.value = ""; // or choosing the same file again would be no change
  if (file.size > most) return notify("warn", say("tooLarge", { name, most: `${most / 1e6}` }));
  const reader = new FileReader();
  reader.readAsDataURL(file);
  await new Promise((done) => reader.addEventListener("loadend", done));
  const args = { name, base64: String(reader.result).split(",")[1] ?? "" };
  const reply = await send({ ...view, do: chooser.dataset.drop ?? "drop_file", args });
  if (!reply.ok) notify("warn", reply.error.message);
  await refresh();
}
