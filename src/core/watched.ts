import { badArgument, checkFinite, quote } from "./errors.ts";
import type { Observers, Thing } from "./mutation.ts";
import { nextRevision } from "./revision.ts";

/** A part of the model whose fields report being assigned, so that no edit needs a refresh call. */
export abstract class Watched {
  /** @internal What `fields` starts as. */
  declare readonly unset: readonly undefined[];
  /** @internal The values behind the watched fields, in the order of `defaults`. Undefined stands for the default. */
  readonly fields: unknown[] = (this as { unset: readonly undefined[] }).unset.slice();
  /** @internal Rises whenever this changes. */
  revision = nextRevision();
  /** @internal What a file held here that the model has no field for, kept for writing back. */
  retained: Record<string, unknown> | undefined;

  /** @internal The watched fields of its class, with their defaults. */
  declare readonly defaults: Readonly<Record<string, unknown>>;

  /** @internal Who must hear of its mutations, if anyone. */
  abstract get observers(): Observers | undefined;

  /** @internal Raises the revisions that a field's new value outdates. */
  abstract changed(field: string): void;
}

/** Checks of values about to be assigned, by field. Each throws to refuse one. */
type Checks<T> = { [K in keyof T]?: (value: T[K]) => void };

/** Turns the fields that a class declares into accessors with these defaults, which report their mutations. */
export function watchFields<T extends Watched>(
  prototype: T,
  defaults: Partial<T>,
  checks: Checks<T> = {},
): void {
  Object.defineProperty(prototype, "defaults", { value: { ...prototype.defaults, ...defaults } });
  const names = Object.keys(prototype.defaults);
  Object.defineProperty(prototype, "unset", { value: names.map(() => undefined) });
  for (const field in defaults) {
    // All accessors share their code, so a look-up by name would be a slow one.
    const slot = names.indexOf(field);
    const fallback = defaults[field];
    const check = checks[field];
    Object.defineProperty(prototype, field, {
      get(this: T) {
        return this.fields[slot] ?? fallback;
      },
      set(this: T, value: T[typeof field]) {
        const before = this.fields[slot] ?? fallback;
        const after = value ?? fallback;
        if (Object.is(after, before)) return;
        if (value !== undefined) {
          if (typeof fallback === "number") checkFinite(field, value);
          check?.(value);
        }
        this.observers?.report({ type: "field", thing: this as Watched as Thing, field, before, after });
        this.fields[slot] = value;
        this.changed(field);
      },
    });
  }
}

/** Assigns the options that are given, and leaves the other fields at their defaults. Those in `done` are passed over. */
export function assignGiven(name: string, target: Watched, options: object, done: object = {}): void {
  for (const field in options) {
    const value = (options as Record<string, unknown>)[field];
    if (value === undefined || !Object.hasOwn(options, field) || field in done) continue;
    if (Object.hasOwn(target.defaults, field)) (target as unknown as Record<string, unknown>)[field] = value;
    else if (field in target) Reflect.set(target, field, value);
    else {
      const cure = field === "type" || field === "class" ? " Use className." : "";
      throw badArgument(`${name} has no option ${quote(field)}.${cure}`);
    }
  }
}
