import { ApplicationV2 } from "./application.js";
import { request } from "./connection.js";
import { guarded, Hooks } from "./hooks.js";
import { PAUSED } from "./pause.js";
import { refresh, session } from "./session.js";
import { onlyKeys, strict, unimplemented } from "./strict.js";

/** @import { Data } from "./utils.js" */

/** @type {Map<string, Data>} */
const registered = new Map();
/** @type {Map<string, Data>} */
const menus = new Map();

/** @param {string} id */
function configOf(id) {
  const config = registered.get(id);
  if (!config) throw new Error(`"${id}" is not a registered game setting`);
  return config;
}

/**
 * @param {string} id
 * @returns {any}
 */
function read(id) {
  const { scope, type, default: fallback = null } = configOf(id);
  let value = session.settings[id];
  if (scope === "client") {
    const text = localStorage.getItem(id);
    try {
      value = text === null ? undefined : JSON.parse(text);
    } catch {
      value = text;
    }
  }
  if (value === undefined) return fallback;
  return [String, Number, Boolean].includes(type) ? type(value) : structuredClone(value);
}

/** @param {string} id */
export function announce(id) {
  const onChange = registered.get(id)?.onChange;
  if (onChange) guarded(onChange, read(id));
}

/**
 * A world setting has no document until it is first written.
 * @param {string} key
 */
export function settingDocument(key) {
  if (!Object.hasOwn(session.settings, key)) return null;
  return strict("Setting", {
    documentName: "Setting",
    key,
    value: session.settings[key],
    delete: async () => void (await request({ type: "unset", key })),
  });
}

/**
 * Applies what the server announces.
 * @param {Data} message
 */
export function receiveSetting({ key, value, deleted, options, userId }) {
  const [before, known] = [time.worldTime, settingDocument(key)];
  if (deleted) delete session.settings[key];
  else session.settings[key] = value;
  refresh();
  if (deleted) return Hooks.callAll("deleteSetting", known, {}, userId);
  if (key === PAUSED) return Hooks.callAll("pauseGame", value, { broadcast: true, userId });
  if (key === "core.time") Hooks.callAll("updateWorldTime", value, value - before, {}, userId);
  else announce(key);
  const changed = known ? [{ value: JSON.stringify(value) }] : [];
  const hook = known ? "updateSetting" : "createSetting";
  Hooks.callAll(hook, settingDocument(key), ...changed, { ...options }, userId);
}

/**
 * @param {string} key
 * @param {unknown} value
 * @param {Data} options
 */
async function write(key, value, options) {
  const [document, change] = [settingDocument(key), { value: JSON.stringify(value) }];
  if (document && !Hooks.call("preUpdateSetting", document, change, options, session.userId))
    return;
  onlyKeys("the setting option", options, ["diff", ...session.scopes]);
  if (options.diff !== false && change.value === JSON.stringify(session.settings[key])) return;
  await request({ type: "setting", key, value, options });
}

export const settings = strict("game.settings", {
  settings: registered,
  menus,
  storage: strict("game.settings.storage", {
    /** @param {string} scope */
    get(scope) {
      if (scope !== "world") throw unimplemented(`the storage of the scope "${scope}"`);
      const getSetting = (/** @type {string} */ key) => settingDocument(key) ?? undefined;
      return strict("WorldSettings", { getSetting });
    },
  }),

  /**
   * @param {string} namespace
   * @param {string} key
   * @param {Data} config
   */
  register(namespace, key, config) {
    const { scope = "client" } = config;
    if (!["client", "world"].includes(scope)) throw unimplemented(`the setting scope "${scope}"`);
    registered.set(`${namespace}.${key}`, { ...config, namespace, key, scope });
  },

  /**
   * @param {string} namespace
   * @param {string} key
   * @param {Data} config
   */
  registerMenu(namespace, key, config) {
    onlyKeys("the menu option", config, ["name", "label", "hint", "icon", "type", "restricted"]);
    if (!(config.type?.prototype instanceof ApplicationV2))
      throw new Error("A menu's type must be a subclass of ApplicationV2.");
    menus.set(`${namespace}.${key}`, { ...config, namespace, key: `${namespace}.${key}` });
  },

  /**
   * @param {string} namespace
   * @param {string} key
   */
  get(namespace, key) {
    return read(`${namespace}.${key}`);
  },

  /**
   * @param {string} namespace
   * @param {string} key
   * @param {unknown} value
   * @param {Data} options
   */
  async set(namespace, key, value, options = {}) {
    const id = `${namespace}.${key}`;
    const text = JSON.stringify(value);
    if (configOf(id).scope === "world") {
      if (!session.ready)
        throw new Error("A world setting cannot be set before the game is ready.");
      await write(id, value, { ...options });
    } else if (text !== localStorage.getItem(id)) {
      localStorage.setItem(id, text);
      announce(id);
    }
    return value;
  },
});

export const time = strict("game.time", {
  /** @returns {number} */
  get worldTime() {
    return session.settings["core.time"] ?? 0;
  },

  /**
   * @param {number} seconds
   * @returns {Promise<number>}
   */
  async advance(seconds) {
    return time.set(time.worldTime + seconds);
  },

  /**
   * @param {number} value
   * @returns {Promise<number>}
   */
  async set(value) {
    await request({ type: "setting", key: "core.time", value });
    return time.worldTime;
  },
});
