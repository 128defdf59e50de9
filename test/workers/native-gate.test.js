import { setImmediate } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { newGate, shutGate, uninterrupted, useGate } from "../../src/stream/native-gate.js";

test("shutting waits for the call under way and for those inside it, and lets no other begin", async () => {
  const gate = newGate();
  useGate(gate);
  const [inner, later, onShut] = [vi.fn(), vi.fn(), vi.fn()];
  let proceed;
  const call = uninterrupted(() => new Promise((resolve) => (proceed = resolve)).then(() => uninterrupted(inner)));
  const shut = shutGate(gate, () => false).then(onShut);
  await setImmediate();
  expect(onShut).not.toHaveBeenCalled();
  proceed();
  await Promise.all([call, shut]);
  void uninterrupted(later);
  await setImmediate();
  expect([inner.mock.calls.length, later.mock.calls.length]).toEqual([1, 0]);
});
