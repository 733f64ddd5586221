/**
 * Makes `instanceof` hold for an error from another copy of this package. The command has a copy in
 * its bundle, and a channel that it loads brings its own.
 */
export function recogniseAcrossCopies(errorClass: { prototype: Error }, name: string): void {
  const mark = Symbol.for(`underway.${name}`);
  Object.defineProperty(errorClass.prototype, mark, { value: true });
  Object.defineProperty(errorClass, Symbol.hasInstance, {
    value(this: { prototype: Error }, value: unknown): boolean {
      if (!(value instanceof Error)) return false;
      // A subclass inherits this method, and must not claim its parent's errors.
      return this === errorClass ? mark in value : this.prototype.isPrototypeOf(value);
    },
  });
}
