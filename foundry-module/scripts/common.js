/** Names and small helpers that the module's files share. */

import { translate } from "./translation.js";

export const ID = "kyberlink";
export const ICON = `modules/${ID}/icons/force.svg`;

/** The module's own announcements: `state`, `lead`, `changed`, `secret`, `open`, `attack`, `turn` and `called`. */
const news = new EventTarget();

/** @param {string} type @param {unknown} [detail] */
export function announce(type, detail) {
  news.dispatchEvent(new CustomEvent(type, { detail }));
}

/** @param {string} type @param {(detail: any) => unknown} listener */
export function onNews(type, listener) {
  news.addEventListener(type, (event) => listener(/** @type {CustomEvent} */ (event).detail));
}

/** @param {string} key @param {Record<string, string>} [values] */
export const say = (key, values = {}) => game.i18n.format(`KYBERLINK.${key}`, values);

/** Foundry shows a notification as HTML, so no tag may open in it. @param {"info" | "warn" | "error"} level @param {string} text */
export function notify(level, text) {
  ui.notifications[level](translate(text).replaceAll("<", "‹"));
}

/** The uuids of this user's targets. */
export const targeted = () => [...game.user.targets].map((token) => token.document.uuid);

/** @param {string} code @param {string} message @returns {Failure} */
export const failure = (code, message) => ({ ok: false, error: { code, message } });

/**
 * Runs a job now, or once more after the run in progress, however often it is asked meanwhile.
 * @param {() => Promise<void>} job
 */
export function serially(job) {
  /** @type {Promise<void> | null} */
  let running = null;
  let wanted = false;
  async function run() {
    // One update fires several hooks in a row. No timer: browsers slow them in a hidden tab.
    await null;
    try {
      while (wanted) {
        wanted = false;
        await job();
      }
    } finally {
      running = null;
    }
  }
  return () => {
    wanted = true;
    return (running ??= run());
  };
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}
