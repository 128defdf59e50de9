/** Seconds by stage. */
export type Times = Record<string, number>;

let times: Times = {};
let current: string | undefined;
let since = 0;

function switchTo(stage: string | undefined): void {
  const now = performance.now();
  if (current !== undefined) times[current] = (times[current] ?? 0) + (now - since) / 1000;
  [current, since] = [stage, now];
}

/** Books the time of `work` to `stage`, less that of the stages inside it. A thread must do one thing at a time. */
export async function timed<T>(stage: string, work: () => T | Promise<T>): Promise<T> {
  const outer = current;
  switchTo(stage);
  try {
    return await work();
  } finally {
    switchTo(outer);
  }
}

/** What this thread has booked since it was last asked. */
export function takeTimes(): Times {
  const taken = times;
  times = {};
  return taken;
}
