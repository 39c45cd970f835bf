/** What the server makes of the self-check's samples. */
interface Verdict {
  sheets: { problem: string | null; pools: Record<string, number> }[];
  unseen: string[];
  /** Each that the server wants, and whether it is there. */
  settings: Record<string, boolean>;
  statuses: Record<string, boolean>;
  method: string | null;
  rolls: RollOrder[];
}
