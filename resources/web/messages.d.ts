// These are the shapes of what the server sends. qtgames/web/board_feed.py and pages.py write them.

type Point = [x: number, y: number];
type Area = [x: number, y: number, width: number, height: number];
type Pose = number[];
type SpriteRow = [look: number, key: number, pose: Pose, entrance: Pose | null, follows: "drag" | "pull" | "square" | "aim" | null];
type Send = (message: { do: string; [field: string]: unknown }) => void;

interface CameraLimits { extent: Area; focus: Area; closest: number; roams: boolean; backdrop: string; square: number }
interface Command { text: string; keys: string; shown: boolean; enabled: boolean; on: boolean | null; remembered_as: string }
interface Attendee { player: string; name: string; has_joined: boolean; is_connected: boolean; wants_rematch: boolean }
interface Member {
  title: string; state: string; tip: string; effect: string; share: number; colour: string;
  on: boolean; urgent: boolean; gone: boolean;
}
interface Clocks { left: (number | null)[]; running: number[] }

type Part = { shown: boolean; enabled: boolean } & (
  | { kind: "text"; text: string; role: string; wraps: boolean }
  | { kind: "facts"; lines: string[] }
  | { kind: "button"; command: number; role: string; text: string | null }
  | { kind: "picture"; svg: string; name: string; tip: string; effect: string }
  | { kind: "choices"; title: string; choices: { text: string; on: boolean; effect: string }[] }
  | { kind: "row" | "column" | "card"; parts: Part[] }
  | { kind: "roster"; members: Member[] }
  | { kind: "gap" }
);

interface Status {
  headline: string; message: string; is_warning: boolean; frame: number; length: number; viewer: number | null;
  is_your_move: boolean; is_over: boolean; actions: string[]; lit_seats: number[]; standings: string[];
  pace: number | null; news: string; tally: string; is_latest: boolean;
}

interface Table {
  game: string; title: string; sides: string[]; has_secrets: boolean; is_continuous: boolean;
  seat: number; is_seated: boolean; is_joined: boolean;
  attendees: Attendee[]; rematch_id: string | null; whereabouts: string[]; rematch_news: string;
  host: number | null; departure: string; other_game: string | null; titles: Record<string, string>;
}

/** The page keeps the latest of each of these, since the server sends only those that have changed. */
interface Shown { camera: CameraLimits; commands: Command[]; panel: Part; tray: Part; status: Status; table: Table }

interface News extends Partial<Shown> {
  looks?: Record<string, string>; definitions?: Record<string, string>; forget?: number[];
  scenery?: SpriteRow[]; sprites?: SpriteRow[]; glide?: boolean;
  sound?: string; reveal?: Area; own_area?: Area; answers?: number; emblems?: string[];
  moves?: { kept: number; new: (string | null)[][] }; clocks?: Clocks | null;
  events?: { kept: number; new: [frame: number, text: string, isCapture: boolean][] };
  sheet?: { title: string; note: string; svg: string }; refusal?: { cause: string; may_pass: boolean };
}

interface Game {
  name: string; title: string; blurb: string; sides: string[];
  shipped: { name: string; title: string; author: string; description: string }[];
  options: { name: string; default: number | boolean; label: string; help: string }[];
  content: { noun: string; suffix: string };
}

/** This is what the browser keeps of a seat. `invite` stays until the server has confirmed the seat. */
interface KeptSeat { token: string; seenAt: number; invite?: string; friendsLink?: string }
