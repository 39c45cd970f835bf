/** Describes the world to the server: the scenes in play, their tokens, and those tokens' actors. */

import { ID } from "./common.js";
import { connection } from "./connection.js";
import { countedSoFar } from "./counts.js";
import { actorAt, characterOf, lastApplied, readSetting, sceneOf } from "./documents.js";

const PART_LENGTH = 500_000;
const LONGEST_TEXT = 300; // sheets hold notes and even pictures, which no rule reads
const DOOR_OPEN = 1;

/** Each fact as JSON, under "kind uuid". @typedef {Map<string, string>} Facts */

/** @param {string[]} watch Actors and tokens that the server needs wherever they are. */
export function gather(watch) {
  /** @type {Facts} */
  const facts = new Map();
  /** @param {string} key @param {object} fact */
  const put = (key, fact) =>
    facts.set(
      key,
      JSON.stringify(fact, (_, v) => (typeof v === "string" ? v.slice(0, LONGEST_TEXT) : v)),
    );
  const combats = game.combats.filter((combat) => combat.started);
  const characters = new Set(watch);
  for (const scene of scenesInPlay(watch, combats)) {
    put(`scenes ${scene.uuid}`, sceneFact(scene));
    for (const token of scene.tokens) {
      const character = characterOf(token);
      put(`tokens ${token.uuid}`, { ...tokenFact(token), scene: scene.uuid, actor: character });
      if (token.actor) characters.add(character);
      else put(`actors ${character}`, { name: token.name, system: {}, bare: true });
    }
  }
  for (const uuid of characters) {
    const actor = actorAt(uuid);
    if (actor) put(`actors ${uuid}`, actorFact(actor, uuid));
  }
  put("world", {
    system: game.system.id,
    time: game.time.worldTime,
    existing: [...game.actors, ...game.scenes, ...game.combats].map((existing) => existing.uuid),
    paused: game.paused,
    combats: combats.map(turnOf),
    fighting: combats.some(({ scene }) => !scene || viewedScenes().includes(scene)),
    ruleset: game.settings.get(ID, "ruleset"),
    settings: Object.fromEntries(connection.wanted.settings.map((id) => [id, readSetting(id)])),
    counted: countedSoFar(),
  });
  return facts;
}

/** What differs, in parts that each fit a message. @param {Facts} facts @param {Facts} sent */
export function differences(facts, sent) {
  /** @type {Record<string, any>[]} */
  const parts = [{}];
  let length = 0;
  for (const key of new Set([...facts.keys(), ...sent.keys()])) {
    const json = facts.get(key) ?? "null";
    if (json === sent.get(key)) continue;
    if (length > PART_LENGTH) length = 0;
    if (!length && Object.keys(parts[0]).length) parts.push({});
    length += json.length;
    const [kind, uuid] = key.split(" ");
    const part = parts[parts.length - 1];
    if (uuid) (part[kind] ??= {})[uuid] = JSON.parse(json);
    else part[kind] = JSON.parse(json);
  }
  return parts;
}

/** @param {Combat} combat @returns {Turn} */
export function turnOf(combat) {
  const { combatant, round } = combat;
  const { claims } = connection.wanted;
  /** @param {Combatant | null | undefined} who */
  const takenBy = (who) => ({ combatant: who?.id, token: who?.token?.uuid });
  const turn = { combat: combat.uuid, round };
  if (!combatant || !claims || !readSetting(claims.setting))
    return { ...turn, ...takenBy(combatant) };
  // A slot belongs to whoever claims it, and not to the combatant who rolled it.
  const id = foundry.utils.getProperty(combat, `${claims.path}.${round}.${combatant.id}`);
  const claimant = typeof id === "string" && combat.combatants.get(id);
  return { ...turn, ...(claimant ? takenBy(claimant) : { combatant: `slot ${combatant.id}` }) };
}

function viewedScenes() {
  const ids = game.users.filter((user) => user.active).map((user) => user.viewedScene);
  return [canvas.scene, ...ids.map((id) => (id ? game.scenes.get(id) : null))];
}

/** @param {string[]} watch @param {Combat[]} combats */
function scenesInPlay(watch, combats) {
  const scenes = [
    game.scenes.active,
    ...viewedScenes(),
    ...combats.flatMap((combat) => combat.combatants.map((combatant) => combatant.token?.parent)),
    ...watch.map(sceneOf),
  ];
  return new Set(scenes.filter((scene) => !!scene));
}

/** @param {Scene} scene */
function sceneFact(scene) {
  const { size, distance, units } = scene.grid;
  const walls = scene.walls.map((wall) => ({
    c: wall.c,
    sight: wall.sight,
    move: wall.move,
    dir: wall.dir,
    open: Boolean(wall.door) && wall.ds === DOOR_OPEN,
    threshold: wall.threshold?.sight,
    levels: foundry.utils.getProperty(wall._source, "levels"), // from version 14
  }));
  return { name: scene.name, size, distance, units: units ?? "", walls };
}

/** @param {TokenDocument} token */
function tokenFact(token) {
  // The token's own x and y glide along with its animation. The source has where it will stop.
  const { x, y, elevation, width, height } = token._source;
  const { name, hidden, disposition } = token;
  return {
    name,
    x,
    y,
    elevation,
    width,
    height,
    hidden,
    disposition,
    level: foundry.utils.getProperty(token._source, "level"), // from version 14
    applied: lastApplied(token, token.uuid),
  };
}

/** Its game system's data, cut down to the paths. @param {Actor | Item} holder @param {string[]} paths */
function excerpt(holder, paths) {
  const parts = {};
  for (const path of paths) {
    const keys = path.split(".");
    copy(keys[0] === "_source" ? { _source: holder._source.system } : holder.system, keys, parts);
  }
  return parts;
}

/** @param {any} from @param {string[]} keys "*" stands for every key. @param {Record<string, any>} into */
function copy(from, [key, ...rest], into) {
  for (const name of key === "*" ? Object.keys(from) : [key]) {
    const value = from[name];
    if (!rest.length) into[name] = value;
    else if (value && typeof value === "object") copy(value, rest, (into[name] ??= {}));
  }
}

/** @param {Actor} actor @param {string} uuid */
function actorFact(actor, uuid) {
  const owners = game.users.filter((user) => !user.isGM && actor.testUserPermission(user, "OWNER"));
  const { paths, items } = connection.wanted;
  return {
    name: actor.name,
    type: actor.type,
    base: actor.token ? `Actor.${actor.token.actorId}` : null,
    system: excerpt(actor, paths),
    items: Object.entries(items).flatMap(([type, fields]) =>
      actor.items
        .filter((item) => item.type === type)
        .map((item) => ({ name: item.name, type, system: excerpt(item, fields) })),
    ),
    owners: owners.map((user) => user.id),
    effects: actor.effects.map((effect) => ({
      id: effect.id,
      statuses: [...effect.statuses],
      ours: effect.getFlag(ID, "status")?.toString(),
      disabled: effect.disabled,
      name: effect.name,
      img: effect.img,
    })),
    applied: lastApplied(actor, uuid),
  };
}
