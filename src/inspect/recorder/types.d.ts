// The JSON forms of `RecorderState` in state.rs, and of `Gesture` in src/page.

type Mode = "act" | "hover" | "check";

interface Hotspot {
  node: number;
  name: string;
  rect: Rect;
  is_text: boolean;
  layer: number;
  field: { kind: string; value: string; min: string; max: string; multiple: boolean; options: [string, boolean][] } | null;
}

interface RecorderState {
  revision: number;
  file: string | null;
  viewport: Viewport;
  window: boolean;
  mode: Mode;
  busy: "opening" | "replaying" | "acting" | "checking" | "proving" | "auditing" | null;
  page: { url: string; title: string; screenshot: string | null; spots: Hotspot[] } | null;
  entries: { text: string; check: boolean }[];
  done: number;
  stale: boolean;
  suggestions: string[];
  secrets: string[];
  yaml: string;
  proof: { path: string; passed: boolean; audited: boolean; advised: string[]; details: string[] } | null;
  log: PageLog;
  problem: string | null;
  remark: string | null;
}

type Gesture =
  | { kind: "press"; node: number; click: "single" | "double" | "right"; holding: string | null }
  | { kind: "drag"; node: number; to: number }
  | { kind: "type"; node: number; text: string; secret: boolean }
  | { kind: "choose"; node: number; labels: string[] }
  | { kind: "key"; node: number | null; keys: string }
  | { kind: "back" | "reload" };

type EntryChange = { text: string } | "up" | "down" | "remove";
