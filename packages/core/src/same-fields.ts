/** Merges the intersections in each member of a union. */
type Flat<Type> = { [Key in keyof Type]: Type[Key] };

/**
 * `true` only if two object types, or unions of them, have exactly the same fields. Use it with
 * `satisfies`, so that a schema and its documented type cannot drift apart. Assigning one to the
 * other is not enough: that misses an optional field that only one of them has.
 */
export type SameFields<A, B> =
  (<T>() => T extends Flat<A> ? 1 : 0) extends <T>() => T extends Flat<B> ? 1 : 0 ? true : false;
