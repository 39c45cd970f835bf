// The globals that a module sees, and the order in which Foundry starts.

import { ActiveEffect } from "./active-effect.js";
import { Actor, Item } from "./actor.js";
import { ApplicationV2, instances } from "./application.js";
import { canvas, draw } from "./canvas.js";
import { activeScene, loadWorld, receive } from "./changes.js";
import { ChatMessage } from "./chat-message.js";
import { Collection } from "./collection.js";
import { Combat, viewedCombat } from "./combat.js";
import { CONFIG } from "./config.js";
import { listen } from "./connection.js";
import { registerCoreSettings } from "./core.js";
import { fromUuidSync } from "./document.js";
import { Hooks } from "./hooks.js";
import { i18n } from "./i18n.js";
import { io } from "./io.js";
import { activateKeybindings, KeyboardManager, keybindings } from "./keybindings.js";
import { Macro } from "./macro.js";
import { socket } from "./module-socket.js";
import { notifications } from "./notifications.js";
import { loadModule } from "./packages.js";
import { isPaused, togglePause } from "./pause.js";
import { registerDice, Roll } from "./roll.js";
import { Scene } from "./scene.js";
import { me, session, world } from "./session.js";
import { settings, time } from "./settings.js";
import { strict } from "./strict.js";
import { registerSystem } from "./system.js";
import { activeGM } from "./user.js";
import * as utils from "./utils.js";

/** @import { Data } from "./utils.js" */

/** @type {Record<number, number>} */
const BUILDS = { 13: 346, 14: 367 };

const { debounce, diffObject, escapeHTML, expandObject, getProperty, hasProperty, randomID } =
  utils;
const foundry = strict("foundry", {
  utils: strict("foundry.utils", {
    ...{ debounce, diffObject, escapeHTML, expandObject, getProperty, hasProperty, randomID },
    fromUuidSync,
    saveDataToFile: utils.saveDataToFile,
  }),
  dice: strict("foundry.dice", { Roll }),
  applications: strict("foundry.applications", {
    api: strict("foundry.applications.api", { ApplicationV2 }),
    instances,
  }),
  helpers: strict("foundry.helpers", {
    interaction: strict("foundry.helpers.interaction", { KeyboardManager }),
  }),
});

/** @param {Collection<{id: string}>} modules */
function makeGame(modules) {
  const { generation, table } = session;
  const { id, title, version } = session.system;
  const unloaded = ["users", "actors", "scenes", "combats", "messages", "macros"];
  return strict("game", {
    ...Object.fromEntries(unloaded.map((name) => [name, undefined])),
    ...{ modules, settings, keybindings, i18n, socket, time },
    documentTypes: strict("game.documentTypes", documentTypes()),
    user: null,
    userId: session.userId,
    togglePause,
    version: `${generation}.${BUILDS[generation]}`,
    release: strict("game.release", { generation, build: BUILDS[generation] }),
    world: strict("game.world", { id: table.worldId, title: "Kyberlink practice table" }),
    system: strict("game.system", { id, title, version }),
    get ready() {
      return session.ready;
    },
    get paused() {
      return isPaused();
    },
    get combat() {
      return viewedCombat();
    },
  });
}

/** A game system's manifest lists its types. Here they are those that the world began with. */
function documentTypes() {
  /** @param {{type: string}[]} found */
  const typesOf = (found) => ["base", ...new Set(found.map(({ type }) => type))];
  const actors = world.Actor.contents;
  return { Actor: typesOf(actors), Item: typesOf(actors.flatMap(({ items }) => items.contents)) };
}

/** What `game` gains between `init` and `setup`. */
function documents() {
  const viewed = { get: () => session.viewed ?? undefined };
  return {
    user: me(),
    users: Object.defineProperty(world.User, "activeGM", { get: activeGM }),
    actors: world.Actor,
    scenes: Object.defineProperties(world.Scene, { active: { get: activeScene }, viewed }),
    combats: Object.defineProperty(world.Combat, "active", { get: viewedCombat }),
    messages: world.ChatMessage,
    macros: world.Macro,
  };
}

/**
 * @param {Data} welcome the server's first message
 * @param {() => Data} renderInterface draws the table, and returns the members of `ui`
 */
export async function start(welcome, renderInterface) {
  registerDice(welcome.table.system.dice);
  loadWorld(welcome);
  const ui = strict("ui", {
    notifications: undefined,
    chat: undefined,
    players: undefined,
    hotbar: undefined,
    controls: undefined,
  });
  const fromUuid = async (/** @type {string} */ uuid) => fromUuidSync(uuid);
  // While a module's files load, `game` is still empty.
  Object.assign(globalThis, {
    game: {},
    ui,
    canvas,
    foundry,
    CONFIG,
    Hooks,
    fromUuid,
    fromUuidSync,
  });
  Object.assign(globalThis, { Actor, ActiveEffect, ChatMessage, Combat, Item, Macro, Scene });
  if (!("io" in globalThis)) Object.assign(globalThis, { io });

  registerCoreSettings();
  registerSystem(() => activeGM() === me());
  /** @type {Collection<{id: string}>} */
  const modules = new Collection();
  const translate = await loadModule("kyberlink", modules).catch((error) => {
    notifications.error(`The module did not load: ${error.message}`, { permanent: true });
    reportError(error);
  });
  const game = makeGame(modules);
  Object.assign(globalThis, { game });
  Hooks.callAll("init");
  activateKeybindings();
  i18n.lang = settings.get("core", "language");
  await translate?.();
  Hooks.callAll("i18nInit");
  Object.assign(game, documents());
  Hooks.callAll("setup");
  Object.assign(ui, { notifications }, renderInterface());
  await draw(activeScene() ?? null);
  session.ready = true;
  Hooks.callAll("ready");
  listen(receive);
}
