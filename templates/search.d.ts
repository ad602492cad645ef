// The shapes that docs/json.md describes, and the messages between bugbook.js and worker.js.

export type Verdict = "known" | "similar" | "new";

export interface Answer {
  total: number;
  approximate: boolean;
  correction: string;
  verdict: Verdict | "";
  results: Result[];
  failures: Failure[];
  ignored: number;
  unjudged: number;
  facets?: Facets;
}

export interface Facets {
  counted: number;
  groups: { operator: string; values: { value: string; count: number }[] }[];
}

export interface Failure {
  verdict: Verdict;
  needs_person: boolean;
  headline: string;
  line: number;
  end_line: number;
  count: number;
  tests: string[];
  version: string;
  matches: Entry[];
}

export interface Entry {
  id: string;
  title: string;
  url: string;
  status: string;
  summary: string;
  date: string;
  fixed_in: string[];
  workaround: string;
  original?: Entry;
  verdict?: Verdict;
  evidence?: { text: string; signature: string[]; frames: string[] };
  advice?: { state: string; text: string };
}

export interface Result extends Entry {
  score: number;
  partial: boolean;
  excerpt?: Excerpt;
  stacks?: Stacks;
}

export interface Excerpt {
  pieces: { text: string; mark: boolean }[];
  section: string;
  author: string;
  anchor: string;
  code: boolean;
}

export interface Stacks {
  query: string;
  entry: string;
  shared: number;
  rows: Row[];
}

export interface Row {
  query?: Frame;
  entry?: Frame;
  noise: boolean;
}

export interface Frame {
  symbol: string;
  key: string;
  file: string;
  line: number;
}

export interface Completion {
  key: string;
  entries: number;
}

export interface Request {
  id: number;
  call: "search" | "complete" | "preload" | "cancel";
  text: string;
  numbers: number[];
}

export interface Reply {
  id: number;
  answer?: unknown;
  error?: string;
}
