/** Checks of this world's game system, which only the server knows anything about. */

import { say } from "./common.js";
import { connection, emit } from "./connection.js";
import { readSetting } from "./documents.js";
import { asStored } from "./orders.js";
import { actorFact, messageFact, sceneFact, tokenFact } from "./report.js";
import { isScratch } from "./scratch.js";
import { need, same, scratch } from "./selfcheck-trial.js";
import { changeSheet } from "./sheets.js";

const ACTORS_OF_A_TYPE = 3;

/** @type {Record<string, import("./selfcheck-trial.js").Check>} */
export const SYSTEM_CHECKS = {
  async server(made) {
    const { scene, tokens: [token] = [] } = made;
    const real = game.actors.filter((actor) => !isScratch(actor));
    const types = [...Map.groupBy(real, (actor) => actor.type).values()];
    made.samples = types.flatMap((actors) => actors.slice(-ACTORS_OF_A_TYPE));
    made.verdict = await judge(made.samples, {
      scene: scene && sceneFact(scene),
      token: token && { ...tokenFact(token), scene: scene.uuid, actor: token.actor.uuid },
      message: made.message && messageFact(made.message),
    });
  },

  paths(made) {
    const { sheets, unseen } = verdictIn(made);
    need(connection.wanted.paths.length, "nothing");
    need(sheets.length, "noActors");
    const problems = new Set(sheets.flatMap((sheet) => sheet.problem ?? []));
    if (problems.size) throw new Error([...problems].join(" "));
    return unseen.length && say("check.unseen", { names: unseen.join(", ") });
  },

  systemSettings: (made) => allThere(verdictIn(made).settings),
  statusIds: (made) => allThere(verdictIn(made).statuses),

  async pools(made) {
    const counts = verdictIn(made).sheets.map((sheet) => Object.keys(sheet.pools).length);
    need(connection.wanted.paths.length, "nothing");
    const model = made.samples[counts.indexOf(need(Math.max(0, ...counts), "noActors"))];
    // Its figures alone: Items, flags and owners would tie the copy to the game.
    const data = scratch({ type: model.type, system: model.toObject().system });
    const actor = /** @type {Actor} */ (await Actor.create(data));
    const read = async () => (await judge([actor])).sheets[0].pools;
    const before = Object.entries(await read());
    same("Actor.create", before.length, Math.max(...counts));
    const by = Object.fromEntries(before.map(([key]) => [key, 1]));
    await changeSheet({ uuid: actor.uuid, number: 1, by });
    same("actor.update", await read(), Object.fromEntries(before.map(([key, n]) => [key, n + 1])));
  },

  // None is posted, since players are shown even a whispered roll.
  dice(made) {
    for (const sample of verdictIn(made).rolls) {
      const { total, dice } = foundry.dice.Roll.fromJSON(asStored(sample));
      const found = [total, dice[0].results[0].result, dice[0].constructor.name];
      const { name } = CONFIG.Dice.terms[String(sample.terms[0].denomination)];
      same(`Roll.fromJSON, ${sample.formula}`, found, [sample.total, sample.total, name]);
    }
  },

  saving: () => same("saveDataToFile", typeof foundry.utils.saveDataToFile, "function"),

  stance(made) {
    const method = need(verdictIn(made).method, "nothing");
    same(`actor.${method}`, typeof need(made.actor, "earlier")[method], "function");
  },
};

/** @param {Actor[]} actors @param {object} [more] @returns {Promise<Verdict>} */
async function judge(actors, more) {
  need(connection.state === "ready", "unpaired");
  const ids = [...connection.wanted.settings, connection.wanted.claims?.setting ?? ""];
  const reply = await emit("check", {
    system: game.system.id,
    actors: actors.map((actor) => actorFact(actor, actor.uuid)),
    settings: Object.fromEntries(ids.map((id) => [id, readSetting(id)])),
    statuses: CONFIG.statusEffects.map((status) => status.id),
    ...more,
  });
  if (!reply.ok) throw new Error(reply.error.message);
  return reply;
}

/** @param {{verdict?: Verdict}} made */
function verdictIn({ verdict }) {
  return need(verdict, connection.state === "ready" ? "earlier" : "unpaired");
}

/** @param {Record<string, boolean>} found */
function allThere(found) {
  need(Object.keys(found).length, "nothing");
  const names = Object.keys(found).filter((id) => !found[id]);
  if (names.length) throw new Error(say("check.missing", { names: names.join(", ") }));
}
