// What all documents share. Writes go to the server and come back through `changes.js`.

import { request } from "./connection.js";
import { Hooks } from "./hooks.js";
import { me, session, world } from "./session.js";
import { onlyKeys, strict, unimplemented } from "./strict.js";
import { diffObject, expandObject, getProperty, merged } from "./utils.js";

/** @import { Collection } from "./collection.js" */
/** @import { User } from "./user.js" */
/** @import { Data } from "./utils.js" */

/** @type {Record<string, number>} */
const LEVELS = { NONE: 0, LIMITED: 1, OBSERVER: 2, OWNER: 3 };
const OPTIONS = ["keepId", "parent", "diff", "render", "animate", "direction", "worldTime"];

export class Document {
  static documentName = "";
  /** @type {Data} each field, with its default */
  static schema = {};
  /** @type {Record<string, typeof Document>} by the field that holds them */
  static embedded = {};

  _id = "";
  /** @type {Data} */
  _source = {};
  /** @type {Data} */
  flags = {};
  /** @type {any} */
  parent = null;
  /** @type {Data | null} what will be sent, while the document is only asked for */
  #pending = null;

  get _class() {
    return /** @type {typeof Document} */ (this.constructor);
  }

  get id() {
    return this._id;
  }

  get documentName() {
    return this._class.documentName;
  }

  /** @returns {string} */
  get uuid() {
    return `${this.parent ? `${this.parent.uuid}.` : ""}${this.documentName}.${this.id}`;
  }

  get isOwner() {
    return this.testUserPermission(me(), "OWNER");
  }

  /**
   * @param {User} user
   * @returns {number}
   */
  _levelOf(user) {
    return this.parent?._levelOf(user) ?? LEVELS.NONE;
  }

  /**
   * @param {User} user
   * @param {string | number} permission
   */
  testUserPermission(user, permission) {
    const needed = typeof permission === "string" ? LEVELS[permission] : permission;
    return (user.isGM ? LEVELS.OWNER : this._levelOf(user)) >= needed;
  }

  /**
   * Fields that this version of Foundry does not have, and drops without a word.
   * @param {Data} data
   */
  static _clean(data) {
    return data;
  }

  /** @param {Data} stored */
  _loadFields(stored) {
    const { schema, embedded } = this._class;
    const known = Object.entries(stored).filter(([key]) => fieldsOf(this._class).includes(key));
    const source = merged({ flags: {}, ...schema }, Object.fromEntries(known));
    this._source = structuredClone(this._class._clean(source));
    const fields = Object.entries(this._source).filter(([key]) => !(key in embedded));
    Object.assign(this, structuredClone(Object.fromEntries(fields)));
  }

  /** @param {Data} stored */
  _load(stored) {
    this._loadFields(stored);
    for (const [field, type] of Object.entries(this._class.embedded)) {
      /** @type {Data[]} */
      const sources = stored[field] ?? [];
      const collection = collectionOf(this, field);
      const children = sources.map((child) => load(type, collection, child, this));
      collection._items = new Map(children.map((child) => [child.id, child]));
      this._source[field] = children.map((child) => child._source);
    }
    this._prepare();
  }

  /** Works out what is derived from `_source`. */
  _prepare() {}

  /** @param {Data} changes */
  updateSource(changes) {
    if (!this.#pending) throw unimplemented("updateSource outside a preCreate hook");
    this.#pending = merged(this.#pending, cleaned(this._class, changes));
    this._loadFields(this.#pending);
  }

  /**
   * A copy in this tab's memory alone.
   * @param {Data} changes
   * @param {Data} context
   */
  clone(changes = {}, context = {}) {
    onlyKeys("the clone option", context, ["keepId"]);
    const copy = Object.assign(new this._class(), { parent: this.parent });
    const _id = context.keepId ? this.id : null;
    copy._load({ ...merged(this._source, cleaned(this._class, changes)), _id });
    return copy;
  }

  toObject() {
    return structuredClone(this._source);
  }

  toJSON() {
    return this.toObject();
  }

  /**
   * @param {string} scope
   * @param {string} key
   */
  getFlag(scope, key) {
    return getProperty(this.flags[checkedScope(scope)], key);
  }

  /**
   * @param {string} scope
   * @param {string} key
   * @param {unknown} value
   */
  async setFlag(scope, key, value) {
    return this.update({ flags: { [checkedScope(scope)]: { [key]: value } } });
  }

  /**
   * @param {string} scope
   * @param {string} key
   */
  async unsetFlag(scope, key) {
    return this.update({
      flags: { [checkedScope(scope)]: { [key.replace(/[^.]+$/, "-=$&")]: null } },
    });
  }

  /**
   * @param {Data[]} data
   * @param {Data} options
   * @returns {Promise<any[]>}
   */
  static async createDocuments(data = [], options = {}) {
    const sources = data.flatMap((fields) => {
      const pending = Object.assign(new this(), { parent: options.parent ?? null });
      pending.#pending = cleaned(this, fields);
      pending._loadFields(pending.#pending);
      const hook = `preCreate${this.documentName}`;
      return Hooks.call(hook, pending, fields, options, me().id) ? [pending.#pending] : [];
    });
    return modify("create", this, options.parent, sources, options);
  }

  /**
   * @param {Data | Data[]} data
   * @param {Data} options
   */
  static async create(data, options = {}) {
    const created = await this.createDocuments([data].flat(), options);
    return Array.isArray(data) ? created : created[0];
  }

  /**
   * @param {Data[]} updates
   * @param {Data} options
   * @returns {Promise<any[]>} without those that nothing changed
   */
  static async updateDocuments(updates = [], options = {}) {
    const changes = updates.flatMap((update) => {
      const target = find(this.documentName, options.parent, update._id);
      if (!target) throw new Error(`${this.documentName} "${update._id}" does not exist!`);
      const wanted = target._constrain(cleaned(this, update), options);
      if (!Hooks.call(`preUpdate${this.documentName}`, target, wanted, options, me().id)) return [];
      const change = options.diff === false ? wanted : diffObject(target._source, wanted);
      const embedded = Object.keys(change).find((key) => key in this.embedded);
      if (embedded) throw unimplemented(`updating "${embedded}" through its parent`);
      return Object.keys(change).length ? [{ ...change, _id: target.id }] : [];
    });
    return modify("update", this, options.parent, changes, options);
  }

  /**
   * @param {string[]} ids
   * @param {Data} options
   * @returns {Promise<any[]>}
   */
  static async deleteDocuments(ids = [], options = {}) {
    const doomed = ids.map((id) => find(this.documentName, options.parent, id));
    const data = ids.map((_id) => ({ _id }));
    await modify("delete", this, options.parent, data, options);
    return doomed;
  }

  /**
   * @param {Data} change
   * @param {Data} [options]
   * @returns {Data} as much of the change as may happen
   */
  _constrain(change, options) {
    void options;
    return change;
  }

  /**
   * @param {Data} data
   * @param {Data} options
   * @returns {Promise<this | undefined>}
   */
  async update(data, options = {}) {
    const updates = [{ ...data, _id: this.id }];
    return (await this._class.updateDocuments(updates, { ...options, parent: this.parent }))[0];
  }

  /** @returns {Promise<this | undefined>} */
  async delete() {
    return (await this._class.deleteDocuments([this.id], { parent: this.parent }))[0];
  }

  /** @param {string} name */
  _embedded(name) {
    const found = Object.entries(this._class.embedded).find(([, c]) => c.documentName === name);
    if (!found) throw unimplemented(`${name} documents inside ${this.documentName}`);
    return { type: found[1], collection: collectionOf(this, found[0]) };
  }

  /**
   * @param {string} name
   * @param {Data[]} data
   */
  async createEmbeddedDocuments(name, data, options = {}) {
    return this._embedded(name).type.createDocuments(data, { ...options, parent: this });
  }

  /**
   * @param {string} name
   * @param {Data[]} updates
   */
  async updateEmbeddedDocuments(name, updates, options = {}) {
    return this._embedded(name).type.updateDocuments(updates, { ...options, parent: this });
  }

  /**
   * @param {string} name
   * @param {string[]} ids
   */
  async deleteEmbeddedDocuments(name, ids, options = {}) {
    return this._embedded(name).type.deleteDocuments(ids, { ...options, parent: this });
  }
}
strict((document) => document.documentName, Document.prototype);

/**
 * A base class whose instances have the schema's fields.
 * @template {Data} S
 * @param {string} name
 * @param {S} schema
 * @returns {(new () => Document & S) & Omit<typeof Document, "prototype">}
 */
export function documentType(name, schema) {
  return /** @type {any} */ (
    class extends Document {
      static documentName = name;
      static schema = schema;
    }
  );
}

/**
 * Makes or refreshes a collection's document, which keeps its identity.
 * @param {typeof Document} type
 * @param {Collection<any>} collection
 * @param {Data} stored
 * @param {Document | null} parent
 * @returns {Document}
 */
export function load(type, collection, stored, parent = null) {
  const document = collection.get(stored._id) ?? Object.assign(new type(), { parent });
  document._load(stored);
  collection._items.set(document.id, document);
  return document;
}

/**
 * @param {string} name
 * @param {any} parent
 * @param {string} id
 * @returns {Document | undefined}
 */
export function find(name, parent, id) {
  if (parent?.documentName === "Token" && name === "Actor") {
    // As in Foundry, a synthetic actor's UUID stops working once its token is linked.
    if (parent.actorLink) throw new Error(`${parent.uuid} is linked, and has no actor of its own.`);
    return parent.actor ?? undefined;
  }
  if (parent) return parent._embedded(name).collection.get(id);
  if (!Object.hasOwn(world, name)) throw unimplemented(`${name} documents`);
  return world[/** @type {keyof world} */ (name)].get(id);
}

/**
 * @param {string | null | undefined} uuid
 * @returns {any}
 */
export function fromUuidSync(uuid) {
  const parts = uuid ? uuid.split(".") : [];
  let found = null;
  for (let at = 0; at + 1 < parts.length; at += 2) {
    found = find(parts[at], found, parts[at + 1]);
    if (!found) return null;
  }
  return found;
}

/** @type {(parent: Data, field: string) => Collection<Document>} */
const collectionOf = (parent, field) => parent[field];

/** @param {string} scope */
function checkedScope(scope) {
  if (session.scopes.includes(scope)) return scope;
  throw new Error(`Flag scope "${scope}" is not valid or not currently active`);
}

/** @param {typeof Document} type */
function fieldsOf(type) {
  return ["_id", "flags", ...Object.keys(type.schema), ...Object.keys(type.embedded)];
}

/**
 * @param {typeof Document} type
 * @param {Data} data
 */
function cleaned(type, data) {
  const fields = type._clean(expandObject(data));
  onlyKeys(`the ${type.documentName} field`, fields, fieldsOf(type));
  return fields;
}

/**
 * @param {string} action
 * @param {typeof Document} type
 * @param {Document | null | undefined} parent
 * @param {Data[]} data
 * @param {Data} given
 */
async function modify(action, type, parent, data, given) {
  // A package may pass along options of its own, under its id.
  onlyKeys("the document option", given, [...OPTIONS, "constrainOptions", ...session.scopes]);
  if (!data.length) return [];
  const options = { ...given, parent: undefined };
  const operation = { action, kind: type.documentName, parent: parent?.uuid, data, options };
  const ids = await request({ type: "modify", operation });
  return ids.map((id) => find(type.documentName, parent, id));
}
