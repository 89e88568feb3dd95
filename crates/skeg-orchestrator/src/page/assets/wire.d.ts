// What the API answers with. task.rs says what each field means.

export type State = "queued" | "running" | "succeeded" | "failed" | "cancelled" | "skipped";

export interface Status {
  id: string;
  state: State;
  message: string | null;
  user: string;
  created: string;
  started: string | null;
  finished: string | null;
  cancelled_by: string | null;
}

export interface Task extends Status {
  action: "up" | "rollback" | "down";
  plan_only: boolean;
  namespace: string;
  release: string | null;
  priority: number;
  objects: number;
  timeout_seconds: number;
  attempts: number;
  retry_at: string | null;
  batch: string | null;
  member: string | null;
  needs: string[];
  undoes: string | null;
}

export interface Batch extends Status {
  on_failure: "stop" | "continue" | "roll-back";
  parallel: number;
  tasks: string[];
  namespaces: string[];
}

export interface BatchDetail extends Batch {
  members: Task[];
}

export interface Entry {
  kind: "retry" | "plan" | "rehearsal" | "finding" | "progress";
  text: string;
  html?: string;
}

export interface Page<T> {
  items: T[];
  next: string | null;
}

export interface Session {
  user: string;
  mode: string;
}
