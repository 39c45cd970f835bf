/** A GM's connection to the Kyberlink server, and what is wrong when there is none. */

import { ID, announce, failure, say } from "./common.js";
import { whyUnreachable } from "./diagnosis.js";

const PATIENCE_MS = 10_000;

export const connection = {
  /** A key under KYBERLINK.state in the language file. */
  state: "unpaired",
  /** For the state's explanation. @type {Record<string, string>} */
  details: {},
  /** The parts of the world that the server reads. @type {Wanted} */
  wanted: {
    paths: [],
    items: {},
    settings: [],
    counts: [],
    claims: null,
    message: [],
    editing: null,
  },
  leading: false,
};

/** @type {ReturnType<typeof io> | null} */
let socket = null;

export function registerSettings() {
  // Only a client setting stays in the GM's browser. Every other kind reaches the players.
  game.settings.register(ID, "link", { scope: "client", config: false, type: String, default: "" });
  const hidden = /** @type {const} */ ({ scope: "world", config: false });
  for (const name of /** @type {const} */ (["ruleset", "mark"]))
    game.settings.register(ID, name, { ...hidden, type: String, default: "" });
  game.settings.register(ID, "counts", { ...hidden, type: Object, default: {} });
  const onChange = () => void connect();
  for (const name of /** @type {const} */ (["table", "journal"]))
    game.settings.register(ID, name, { ...hidden, type: String, default: "", onChange });
}

/** @param {string} text The link that the server prints, perhaps with its surroundings. */
export function readLink(text) {
  const found = text.match(/https?:\/\/[^\s"'<>]+/i)?.[0] ?? "";
  const url = URL.canParse(found) ? new URL(found) : null;
  const key = new URLSearchParams(url?.hash.slice(1)).get("key");
  return url && key ? { url, key } : null;
}

export async function connect() {
  const old = socket;
  socket = null;
  old?.disconnect();
  const link = game.user.isGM ? readLink(game.settings.get(ID, "link")) : null;
  if (!link) return enter("unpaired");
  enter("connecting");
  const table = game.settings.get(ID, "table");
  if (!table) {
    // The setting's onChange connects.
    await game.settings.set(ID, "table", `${game.world.id}-${foundry.utils.randomID()}`);
    return;
  }
  const { url, key } = link;
  const module = game.modules.get(ID).version;
  const mine = io(url.origin, {
    transports: ["websocket"],
    query: { table },
    auth: { key, module },
    forceNew: true,
    reconnectionDelayMax: 3000,
  });
  socket = mine;
  /** A replaced socket has no more say. @param {string} event @param {(data: any) => unknown} listener */
  const on = (event, listener) => mine.on(event, (data) => socket === mine && listener(data));
  on("connect", join);
  on("disconnect", () => enter("connecting"));
  on("connect_error", async ({ data, message }) => {
    const state = data?.code ?? (await whyUnreachable(url));
    const details = { module, server: data?.server, address: url.host, message };
    if (socket === mine && !mine.connected) enter(state, details);
  });
  on("lead", lead);
  for (const event of ["changed", "secret", "attack", "turn"])
    on(event, (data) => announce(event, data));
}

async function join() {
  const [journal, mark] = [game.settings.get(ID, "journal"), game.settings.get(ID, "mark")];
  /** @type {Reply<{leader: boolean, journal: string, table?: string, wanted: Wanted}>} */
  const reply = await emit("join", { system: game.system.id, world: game.world.id, journal, mark });
  if (!reply.ok) {
    if (reply.error.code !== "no_reply") enter(reply.error.code, { message: reply.error.message });
    else if (socket?.connected) await connect();
    return;
  }
  // Two servers would each remove the other's effects, so a world belongs to one journal.
  if (!journal) return claimWorld(reply.journal);
  if (journal !== reply.journal) return enter("otherJournal", { journal: reply.journal });
  // A copied or restored world is given a table of its own, and the setting's onChange connects.
  if (reply.table) return void (await game.settings.set(ID, "table", reply.table));
  connection.wanted = reply.wanted;
  enter("ready");
  if (reply.leader) lead();
}

/** The setting's onChange connects every GM again. @param {string} journal */
export async function claimWorld(journal) {
  await game.settings.set(ID, "journal", journal);
}

function lead() {
  if (connection.state !== "ready") return;
  connection.leading = true;
  announce("lead");
  announce("state");
}

/** @param {string} state @param {Record<string, string>} [details] */
function enter(state, details = {}) {
  const changed = state !== connection.state;
  Object.assign(connection, { state, details, leading: connection.leading && state === "ready" });
  if (changed) announce("state");
}

/** @param {string} event @param {object} data @returns {Promise<Reply<any>>} */
export async function emit(event, data) {
  // Socket.IO would keep an offline emit and send it, stale, on reconnecting.
  const sent = socket?.connected ? socket.timeout(PATIENCE_MS).emitWithAck(event, data) : null;
  return (await sent?.catch(() => null)) ?? failure("no_reply", say("noReply"));
}
