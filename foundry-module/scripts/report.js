/** Describes the world to the server: the scenes in play, their tokens, and those tokens' actors. */

import { ID } from "./common.js";
import { connection } from "./connection.js";
import { actorAt, characterOf, lastApplied, sceneOf } from "./documents.js";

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
      const character = token.actor && characterOf(token);
      if (!character) continue;
      put(`tokens ${token.uuid}`, { ...tokenFact(token), scene: scene.uuid, actor: character });
      characters.add(character);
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
  const { combatant } = combat;
  return {
    combat: combat.uuid,
    round: combat.round,
    combatant: combatant?.id,
    token: combatant?.token?.uuid,
  };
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

/** @param {Actor} actor @param {string} path */
function valueAt(actor, path) {
  const plain = path.replace(/^_source\./, "");
  return foundry.utils.getProperty(plain === path ? actor.system : actor._source.system, plain);
}

/** @param {Actor} actor @param {string} uuid */
function actorFact(actor, uuid) {
  const owners = game.users.filter((user) => !user.isGM && actor.testUserPermission(user, "OWNER"));
  return {
    name: actor.name,
    system: Object.fromEntries(connection.paths.map((path) => [path, valueAt(actor, path)])),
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
