import { badArgument, checkFinite, quote } from "./errors.ts";
import type { Journal } from "./journal.ts";
import { nextRevision } from "./revision.ts";

/** A part of the model whose fields report being assigned, so that no edit needs a refresh call. */
export abstract class Watched {
  /** @internal The values behind the watched fields. */
  readonly fields: Record<string, unknown> = {};
  /** @internal Rises whenever this changes. */
  revision = nextRevision();
  /** @internal What a file held here that the model has no field for, kept for writing back. */
  retained: Record<string, unknown> | undefined;

  /** @internal What keeps the history of the map that this is part of, if anything does. */
  abstract get journal(): Journal | undefined;

  /** @internal Hears that a field has a new value. */
  abstract changed(field: string): void;
}

/** Checks of values about to be assigned, by field. Each throws to refuse one. */
type Checks<T> = { [K in keyof T]?: (value: T[K]) => void };

/** Turns the fields that a class declares into accessors with these defaults, which call `changed`. */
export function watchFields<T extends Watched>(
  prototype: T,
  defaults: Partial<T>,
  checks: Checks<T> = {},
): void {
  for (const field in defaults) {
    const fallback = defaults[field];
    const check = checks[field];
    Object.defineProperty(prototype, field, {
      get(this: T) {
        return this.fields[field] ?? fallback;
      },
      set(this: T, value: T[typeof field]) {
        if (Object.is(value ?? fallback, this[field])) return;
        if (value !== undefined) {
          if (typeof fallback === "number") checkFinite(field, value);
          check?.(value);
        }
        if (this.journal) noteField(this, field);
        this.fields[field] = value;
        this.changed(field);
      },
    });
  }
}

// Apart from the setter, which would otherwise make room for these closures on every call.
function noteField(thing: Watched, field: string): void {
  thing.journal!.value(
    thing,
    field,
    (): unknown => Reflect.get(thing, field),
    (value) => Reflect.set(thing, field, value),
  );
}

/** Assigns the options that are given, and leaves the other fields at their defaults. Those in `done` are passed over. */
export function assignGiven(name: string, target: Watched, options: object, done: object = {}): void {
  for (const [field, value] of Object.entries(options)) {
    if (value === undefined || field in done) continue;
    if (!(field in target)) {
      const cure = field === "type" || field === "class" ? " Use className." : "";
      throw badArgument(`${name} has no option ${quote(field)}.${cure}`);
    }
    Reflect.set(target, field, value);
  }
}
