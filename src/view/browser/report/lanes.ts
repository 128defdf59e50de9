/** A line of text, and the lanes above it, lowest first, with the stretches of each that are taken. */
export interface Row {
  /** Rows are read in this order. */
  order: number;
  width: number;
  lanes: [left: number, right: number][][];
}

/** The top of a word, whose lane is -1, or of a label. */
export interface Spot {
  row: Row;
  lane: number;
  x: number;
  width: number;
}

export interface Arrow {
  role: string;
  target: Spot;
  x: number;
}

/** The level line of one event on one row. It runs to the margin where it goes on in another row. */
export interface Run {
  row: Row;
  lane: number;
  from: number;
  to: number;
  comesIn: boolean;
  goesOut: boolean;
  arrows: Arrow[];
}

const GAP = 5;
/** Roles are set in small type, and not measured. */
const ROLE_LETTER_WIDTH = 7;

export function roleWidth(role: string): number {
  return role.length * ROLE_LETTER_WIDTH + GAP;
}

function takeLane(row: Row, lowest: number, left: number, right: number): number {
  let lane = lowest;
  while (row.lanes[lane]?.some(([from, to]) => from < right + GAP && left < to + GAP)) lane++;
  (row.lanes[lane] ??= []).push([left, right]);
  return lane;
}

/** Places a label of `width` over `home`, and its arrows, in the lowest free lanes above all that they point at. */
export function placeEvent(home: Spot, width: number, arrows: Arrow[]): { label: Spot; runs: Run[] } {
  const x = Math.max(width / 2, Math.min(home.x, home.row.width - width / 2));
  const rows = [...new Set([home.row, ...arrows.map(({ target }) => target.row)])].sort((a, b) => a.order - b.order);
  const runs = rows.map((row, index): Run => {
    const here = arrows.filter(({ target }) => target.row === row);
    const [comesIn, goesOut] = [index > 0, index < rows.length - 1];
    const stops = [...here.map((arrow) => arrow.x), ...(row === home.row ? [x] : [])];
    const [from, to] = [comesIn ? 0 : Math.min(...stops), goesOut ? row.width : Math.max(...stops)];
    const left = Math.min(from, row === home.row ? x - width / 2 : from);
    const right = Math.max(to, row === home.row ? x + width / 2 : to, ...here.map((a) => a.x + roleWidth(a.role)));
    const lane = takeLane(row, Math.max(0, ...here.map(({ target }) => target.lane + 1)), left, right);
    return { row, lane, from, to, comesIn, goesOut, arrows: here };
  });
  return { label: { row: home.row, lane: runs[rows.indexOf(home.row)].lane, x, width }, runs };
}
