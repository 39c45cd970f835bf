export {};

declare module "fvtt-types/configuration" {
  interface AssumeHookRan {
    ready: never;
  }
  interface SettingConfig {
    "kyberlink.counts": Record<string, CountNote>;
    "kyberlink.journal": string;
    "kyberlink.link": string;
    "kyberlink.mark": string;
    "kyberlink.motion": boolean;
    "kyberlink.overlays": boolean;
    "kyberlink.ruleset": string;
    "kyberlink.scratch": number;
    "kyberlink.table": string;
  }
  interface FlagConfig {
    ActiveEffect: {
      kyberlink: { status?: string; bearing?: string; digest?: string; warning?: string };
    };
    Actor: { kyberlink: { applied: Applied } };
    ChatMessage: { kyberlink: { actions?: object[]; notes?: string[]; scratch?: boolean } };
    Token: { kyberlink: { applied: Applied } };
  }
  interface RequiredModules {
    kyberlink: true;
  }
}
