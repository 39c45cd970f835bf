/** The last numbered order that a document took. Copies inherit it, so it names its owner. */
interface Applied {
  of: string;
  number: number;
}

/** The last numbered order that a count in a world setting took. */
interface CountNote {
  number: number;
  unfinished?: { from: number; by: number };
}

/** What the server reads of this world's game system. */
interface Wanted {
  paths: string[];
  items: Record<string, string[]>;
  settings: string[];
  counts: string[];
  claims: { setting: string; path: string } | null;
  message: string[];
  editing: string | null;
}

interface Failure {
  ok: false;
  error: { code: string; message: string };
}

type Reply<T> = ({ ok: true } & T) | Failure;

/** What a window or a card asks of the server. */
interface Ask {
  do: string;
  id?: string;
  player?: string | null;
  scene?: string;
  token?: string;
  targets?: string[];
  form?: Record<string, string | boolean>;
  args?: Record<string, unknown>;
}

interface Page {
  title?: string;
  html?: string;
  /** What the map shows while this page is open. */
  reach?: string;
  file?: FilePiece;
}

interface FilePiece {
  name: string;
  text: string;
  type?: string;
  /** The arguments that ask for the rest. */
  next: Record<string, unknown> | null;
}

interface Turn {
  combat: string;
  round: number;
  combatant?: string | null;
  token?: string | null;
}

interface CardOrder {
  id: string;
  content: string;
  alias: string;
  /** What `kyberlink.actionResolved` tells of it. */
  actions: object[];
  new?: boolean;
  /** A later card tells all that it told. */
  remove?: boolean;
  rolls?: RollOrder[];
}

/** An evaluated Roll's data. A term that is dice has a denomination in place of its class. */
interface RollOrder {
  formula: string;
  total: number;
  terms: { class?: string; denomination?: string }[];
}

/** It adds its value. */
interface Change {
  key: string;
  value: number | string;
}

interface EffectData {
  name: string;
  img: string;
  description?: string;
  statuses?: string[];
  changes?: Change[];
  flags?: object;
}

interface EffectOrder {
  uuid: string;
  add: EffectData[];
  update: (EffectData & { _id: string })[];
  remove: string[];
  /** The game system's own statuses, each with the one of ours that it stands for. */
  switch?: { id: string; status: string }[];
  calls?: { method: string; value: string }[];
}

/** Who has prompts to look at, and the notes that go under an attack's message. */
interface AttackNews {
  players: string[];
  gm: boolean;
  message?: string;
  public?: string[];
  whole?: string[];
}

interface SheetChange {
  uuid: string;
  by: Record<string, number>;
  level?: { path: string; from?: number; to: number };
}

interface SheetOrder extends SheetChange {
  number: number;
}

interface CountOrder {
  setting: string;
  number: number;
  by: number;
}

interface TokenOrder {
  uuid: string;
  number: number;
  update: { x?: number; y?: number; elevation?: number };
  /** It is put there, whatever walls are between. */
  through?: boolean;
}

/** With no claimant, the turn is passed on. */
interface TrackerOrder {
  id: string;
  combat: string;
  round: number;
  slot: string;
  claimant?: string | null;
  back?: { round: number; slot: string };
}

/** What has changed on the map, for one audience. */
interface OverlayNews {
  /** Whatever it leaves out is gone. */
  whole: boolean;
  pieces: Record<string, string | null>;
  flashes: string[];
}

interface Orders {
  overlays?: Record<string, OverlayNews>;
  watch?: string[];
  again?: boolean;
  mark?: string | null;
  ruleset?: string | null;
  time?: { from: number; to: number } | null;
  cards?: CardOrder[];
  carded?: number;
  effects?: EffectOrder[];
  sheets?: SheetOrder[];
  counts?: CountOrder[];
  tokens?: TokenOrder[];
  tracker?: TrackerOrder | null;
  /** A window that needs the GM, or a tab of the GM's panel. */
  open?: { view: string; tab?: string } | null;
  warnings?: string[];
}
