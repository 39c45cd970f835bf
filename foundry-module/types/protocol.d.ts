/** The last numbered order that a document took. Copies inherit it, so it names its owner. */
interface Applied {
  of: string;
  number: number;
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
  token?: string;
  targets?: string[];
  form?: Record<string, string | boolean>;
  args?: object;
}

interface Page {
  title?: string;
  html?: string;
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
  new?: boolean;
}

interface EffectOrder {
  uuid: string;
  add: ActiveEffect.CreateData[];
  update: { _id: string; name: string; img: string }[];
  remove: string[];
}

interface SheetOrder {
  uuid: string;
  number: number;
  by: Record<string, number>;
}

interface TokenOrder {
  uuid: string;
  number: number;
  update: { x?: number; y?: number; elevation?: number };
}

interface Orders {
  watch?: string[];
  again?: boolean;
  cards?: CardOrder[];
  carded?: number;
  effects?: EffectOrder[];
  sheets?: SheetOrder[];
  tokens?: TokenOrder[];
  units?: string[];
  warnings?: string[];
}
