// The JSON forms of the types in src/event.

type Status = "passed" | "flaky" | "failed" | "error" | "skipped";
type Stop = "done" | "blocked" | "no_progress" | "step_limit" | "timeout" | "drift" | "left_origins" | "error";
type Viewport = [width: number, height: number];
type Rect = { x: number; y: number; width: number; height: number };
type Probability = [key: string, probability: number];

interface ElementRow {
  index: number;
  role: string;
  name: string;
  value?: string;
  states?: string[];
  rect: Rect;
}

interface CheckResult {
  check: string;
  line: number;
  written_at?: string;
  ok: boolean;
  observed: string | null;
  exhibits?: Exhibit[];
}

/** A file is a name in the attempt's folder, or in the inspector a data URL. */
type Exhibit =
  | { kind: "http"; method: string; url: string; status: number; body: string }
  | { kind: "run"; command: string[]; status: number | null; output: string; errors: string }
  | { kind: "script"; result: string }
  | { kind: "read"; name: string; value: string }
  | { kind: "download"; name: string; bytes: number | null; file: string | null }
  | { kind: "screenshot"; expected: string | null; actual: string | null; difference: string | null };

/** A page as the agent saw it. */
interface Seen {
  url: string;
  title: string;
  elements: ElementRow[];
}

interface Decision {
  elements: ElementRow[];
  decider: string;
  operation: string;
  target: string | null;
  action: string;
  operation_probabilities: Probability[];
  target_probabilities: Probability[];
  confidence: number | null;
  notes: string[];
}

type Outcome =
  | { kind: "executed"; read_back: string | null; dialogs: string[] }
  | { kind: "stale"; reason: string }
  | { kind: "accepted"; message: string | null }
  | { kind: "failed"; message: string };

interface StepRecord extends Decision, Seen {
  decision: number;
  outcome: Outcome;
  timings: { settle_ms: number; observe_ms: number; decide_ms: number; text_ms: number; act_ms: number };
}

interface PageLog {
  exceptions: string[];
  console_errors: string[];
  failed_requests: { method: string; url: string; status: number | null; failure: string | null }[];
  omitted: number;
}
