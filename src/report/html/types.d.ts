// The JSON forms of a run's results and of a line of trace.jsonl.

interface Metrics {
  actions: number;
  decisions: number;
  stale_decisions: number;
  model_requests: number;
  text_requests: number;
  input_tokens: number;
  output_tokens: number;
}

interface Verdict {
  status: Status;
  stop: Stop | null;
  message: string | null;
  warnings: string[];
  decider: string | null;
  duration_ms: number;
  metrics: Metrics;
}

interface StepResult {
  name?: string;
  exhibits?: Exhibit[];
  line: number | null;
  message: string | null;
  url: string | null;
  goal: string | null;
  stop: Stop | null;
  last_action: string | null;
  notes: string[];
  checks: CheckResult[];
  duration_ms: number;
}

interface Attempt extends Verdict {
  number: number;
  trace: string;
  before?: StepResult[];
  steps: StepResult[];
  steps_not_run?: StepResult[];
  after?: StepResult[];
  checks: CheckResult[];
  url: string | null;
  screenshot: string | null;
  screenshot_withheld?: boolean;
  recorded?: boolean;
  viewport: Viewport;
  page: PageLog;
  phases: { open_ms: number; load_ms: number; verify_ms: number };
}

interface Sabotage {
  sabotage: string;
  survived: boolean;
  outcome: "caught" | "survived" | "inconclusive";
  message: string;
  advice: string | null;
  suggestion: string | null;
  duration_ms: number;
}

interface Task extends Verdict {
  audit?: Sabotage[];
  id: string;
  name: string;
  file: string;
  tags: string[];
  attempt_log: Attempt[];
}

interface Run {
  summary: Record<Status | "total" | "duration_ms", number>;
  run: {
    started: string;
    runner: string;
    decider: string;
    shard: { index: number; total: number } | null;
    interrupted: string | null;
  };
  tasks: Task[];
}

interface TraceLine extends StepRecord {
  step: number;
  screenshot: string | null;
}

interface HTMLScriptElement {
  /** Where an attempt's trace.js leaves the text of its trace.jsonl. */
  trace?: string;
}
