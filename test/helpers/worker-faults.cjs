// Preloaded with --require, it makes a worker fail on any document whose text has a word such as FAULT_EXIT.
// The trap is the field `skipped`, which the steps read of every document and which few documents have.
const { isMainThread } = require("node:worker_threads");
const { writeSync } = require("node:fs");

const FAULTS = {
  THROW() {
    throw new TypeError("thrown on purpose");
  },
  UNCAUGHT() {
    queueMicrotask(() => FAULTS.THROW());
  },
  EXIT: () => process.exit(7),
  HEAP() {
    for (const kept = []; ;) kept.push(new Array(100_000).fill(0.5));
  },
  LOOP() {
    if (process.env.TELL_OF_LOOP) writeSync(2, "looping\n");
    for (;;);
  },
};

if (!isMainThread) {
  FAULTS[process.env.FAULT_AT_START]?.();
  Object.defineProperty(Object.prototype, "skipped", {
    get() {
      if (typeof this.text === "string") FAULTS[/FAULT_([A-Z]+)/.exec(this.text)?.[1]]?.();
      return undefined;
    },
    set(value) {
      Object.defineProperty(this, "skipped", { value, writable: true, enumerable: true, configurable: true });
    },
  });
}
