/** Saves the history. The server writes it a piece at a time. */

import { request } from "./requests.js";

/** @param {FilePiece} first @returns {Promise<Reply<Page>>} */
export async function saveHistory({ name, text, next, type = "text/markdown" }) {
  while (next) {
    const reply = await request({ do: "export_history", args: next });
    if (!reply.ok) return reply;
    text += reply.file?.text;
    next = reply.file?.next ?? null;
  }
  foundry.utils.saveDataToFile(text, type, name);
  return { ok: true };
}
