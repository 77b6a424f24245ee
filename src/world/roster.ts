import { badArgument, quote } from "../core/errors.ts";
import type { Rect } from "../core/geometry.ts";
import type { WorldEntry } from "./entry.ts";
import type { Lattice } from "./lattice.ts";
import type { WorldMember } from "./member.ts";

/** The members of an endless world, which are made as they are needed. */
export interface Pieces {
  readonly lattice: Lattice;
  create(index: number): WorldMember;
  /** Hears of each `update`. */
  nextFrame(): void;
}

/** A world's members by index: all that its file lists, or the pieces that are in use. */
export class Roster {
  readonly members: Map<number, WorldMember> = new Map();
  readonly pieces: Pieces | undefined;
  /** By entry, name or id: the first listed member that has it. */
  readonly #listed = new Map<WorldEntry | string | undefined, WorldMember>();
  readonly #onChange: (member: WorldMember, index: number) => void;
  #inOrder: readonly WorldMember[] | undefined;
  #entries: readonly WorldEntry[] | undefined;

  /** `onChange` hears that a member's map has joined or left, or is about to change. */
  constructor(
    source: readonly WorldMember[] | Pieces,
    onChange: (member: WorldMember, index: number) => void,
  ) {
    this.#onChange = onChange;
    if ("lattice" in source) {
      this.pieces = source;
      return;
    }
    const keys = new Set<string>();
    source.forEach((member, index) => {
      this.#add(index, member);
      // A world may show one file in several places.
      if (keys.has(member.key)) member.key += `@${member.entry.x},${member.entry.y}`;
      keys.add(member.key);
    });
    for (const member of source.toReversed())
      for (const key of [member.entry, member.entry.name, member.entry.id]) this.#listed.set(key, member);
  }

  get inOrder(): readonly WorldMember[] {
    return (this.#inOrder ??= [...this.members].toSorted((a, b) => a[0] - b[0]).map(([, member]) => member));
  }

  get entries(): readonly WorldEntry[] {
    return (this.#entries ??= Object.freeze(this.inOrder.map(({ entry }) => entry)));
  }

  /** The member for an entry, or for its name or id. Throws if there is none. */
  find(wanted: WorldEntry | string): WorldMember {
    if (this.pieces) {
      const index = this.pieces.lattice.indexNamed(typeof wanted === "string" ? wanted : wanted?.name);
      if (index !== undefined) return this.#piece(index);
      throw badArgument(`A piece is named by its column and row, such as "3,-2", not ${quote(wanted)}.`);
    }
    const member = wanted === undefined ? undefined : this.#listed.get(wanted);
    if (member) return member;
    throw badArgument(
      typeof wanted === "string"
        ? `The world has no map named ${quote(wanted)}. ${listEntries(this.entries)}`
        : `One of world.entries, or its name, is needed here, not ${quote(wanted)}.`,
    );
  }

  /** Makes members for the pieces within a margin of some areas of the picture. */
  enlistNear(areas: readonly Rect[], margin: number): void {
    for (const area of areas)
      for (const index of this.pieces?.lattice.near(area, margin) ?? []) this.#piece(index);
  }

  /** Forgets the pieces of which there is nothing to know. */
  sweep(): void {
    for (const [index, member] of this.pieces ? this.members : []) {
      if (member.ready || member.request || member.failures) continue;
      this.members.delete(index);
      this.#inOrder = this.#entries = undefined;
    }
  }

  #piece(index: number): WorldMember {
    return this.members.get(index) ?? this.#add(index, this.pieces!.create(index));
  }

  #add(index: number, member: WorldMember): WorldMember {
    member.onChange = () => this.#onChange(member, index);
    this.members.set(index, member);
    this.#inOrder = this.#entries = undefined;
    return member;
  }
}

/** A sentence that names the first of some entries. */
export function listEntries(entries: readonly { name: string }[]): string {
  const names = entries.slice(0, 20).map(({ name }) => quote(name));
  return `It has: ${names.join(", ")}${entries.length > 20 ? ", …" : "."}`;
}
