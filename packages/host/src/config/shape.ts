import { z } from "zod";

/** The part of JSON Schema that says what a value may look like. */
export interface Shape {
  readonly type?: string | readonly string[];
  readonly enum?: readonly unknown[];
  readonly const?: unknown;
  readonly format?: string;
  readonly description?: string;
  readonly default?: unknown;
  readonly minimum?: number;
  readonly exclusiveMinimum?: number;
  readonly maximum?: number;
  readonly required?: readonly string[];
  readonly anyOf?: readonly Shape[];
  readonly oneOf?: readonly Shape[];
  readonly items?: Shape | boolean;
  readonly properties?: Readonly<Record<string, Shape>>;
  readonly additionalProperties?: Shape | boolean;
  readonly propertyNames?: Shape;
}

const shapes = new WeakMap<z.ZodType, Shape>();

/** JSON Schema is zod's public way to get an input's shape without its defaults and transforms. */
export function shapeOf(schema: z.ZodType): Shape {
  const shape =
    shapes.get(schema) ??
    (z.toJSONSchema(schema, { io: "input", unrepresentable: "any" }) as Shape);
  shapes.set(schema, shape);
  return shape;
}

/** The members of a union, or the shape alone. Each has at most one type. */
export function alternatives(shape: Shape): readonly Shape[] {
  const members = shape.anyOf ?? shape.oneOf;
  if (members) return members.flatMap(alternatives);
  return typeof shape.type === "object" ? shape.type.map((type) => ({ ...shape, type })) : [shape];
}

export function choicesOf(shape: Shape): readonly unknown[] | undefined {
  return shape.enum ?? (shape.const === undefined ? undefined : [shape.const]);
}

/** The keys that an object may have; `undefined` if it may have any. */
export function keysOf(shape: Shape): readonly string[] | undefined {
  const named = shape.propertyNames && choicesOf(shape.propertyNames);
  if (named) return named.map(String);
  return shape.properties && !shape.additionalProperties
    ? Object.keys(shape.properties)
    : undefined;
}

export function propertyOf({ properties = {}, additionalProperties }: Shape, key: string): Shape {
  const property = Object.hasOwn(properties, key) ? properties[key] : additionalProperties;
  return typeof property === "object" ? property : {};
}
