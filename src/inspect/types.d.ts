// The JSON form of `InspectorState` in state.rs.

interface State {
  revision: number;
  name: string;
  file: string;
  decider: string;
  viewport: Viewport;
  step: number;
  steps: number;
  goal: string | null;
  edited: number[];
  saved: boolean;
  waiting: "decision" | "action" | null;
  running: boolean;
  page: (Seen & { screenshot: string | null }) | null;
  proposal: Decision | null;
  history: (StepRecord & { step: number; screenshot: string | null })[];
  checks: CheckResult[];
  exhibits: Exhibit[];
  log: PageLog;
  end: { status: Status; stop: Stop | null; message: string | null } | null;
  flaw: string | null;
  problem: string | null;
  input_error: string | null;
}
