import fc from "fast-check";
import { expect, it } from "vitest";
import { Heap } from "./heap.ts";

it("a heap gives the least of its items, whatever was added and deleted", () => {
  const steps = fc.array(fc.tuple(fc.constantFrom("add", "add", "delete"), fc.nat(40)), {
    minLength: 100,
  });
  const property = fc.property(steps, (all) => {
    const [heap, set] = [new Heap((a, b) => a - b), new Set()];
    for (const [step, item] of all) for (const it of [heap, set]) it[step](item);
    const drained = [];
    for (; heap.first !== undefined; heap.delete(heap.first)) drained.push(heap.first);
    expect(drained).toEqual([...set].toSorted((a, b) => a - b));
  });
  fc.assert(property, { seed: 7 });
});
