// Git gives a merge driver three nameless copies of a file. This finds where they came from.

import path from "node:path";
import { type Side, SIDES } from "../edit/compare/versions.ts";
import { askGit, readState } from "./git.ts";

/** A place where a version of a file lies. `commit` may also be a bare tree, or for the working tree undefined. */
export interface GitLocation {
  readonly commit: string | undefined;
  /** Its path from the top of the repository. */
  readonly name: string;
  /** If the version is a merge of this commit and others: the one that they all come from. */
  readonly fork?: string | undefined;
}

/** The commits of one merge that git may be making. */
type Attempt = Record<Side, readonly string[]>;

/** The commits that `git merge` is merging in. It names them in the environment. */
export function mergedHeads(): string[] {
  return Object.keys(process.env).flatMap((key) => /^GITHEAD_([\da-f]+)$/.exec(key)?.[1] ?? []);
}

/** The search for the origins of three copies of the file that git will call `name`. */
export class History {
  readonly #top: string;
  readonly #name: string;
  readonly #blobs: Record<Side, string | undefined>;
  #dangling: string | undefined;
  readonly #trees = new Map<string, string[]>();

  /** A base that is undefined stands for no file. */
  constructor(top: string, name: string, files: Record<Side, string | undefined>) {
    this.#top = top;
    this.#name = name;
    const hash = (file: string | undefined): string | undefined =>
      file && askGit(["hash-object", "--no-filters", "--", path.resolve(file)], top);
    this.#blobs = { base: hash(files.base), ours: hash(files.ours), theirs: hash(files.theirs) };
  }

  /** For each side: its origin in each merge that git could be making. None, if no merge fits. */
  origins(): Record<Side, GitLocation[]> {
    const searches = [
      (): Attempt[] => this.#underWay(),
      (): Attempt[] => this.#steps([], [this.#name]),
      // The map may have had another name, and a commit that was just fetched, or a dropped stash, has none.
      (): Attempt[] => this.#steps(this.#unnamed("commit"), []),
    ];
    for (const search of searches) {
      const fitting = search().flatMap((attempt) => this.#fit(attempt) ?? []);
      if (fitting.length === 0) continue;
      const of = (side: Side): GitLocation[] => fitting.flatMap((origins) => origins[side]);
      return { base: of("base"), ours: of("ours"), theirs: of("theirs") };
    }
    return { base: [], ours: [], theirs: [] };
  }

  /** The places that have one side's copy, as far as they differ in some other files. */
  holders(side: Side, others: readonly string[]): GitLocation[] {
    const blob = this.#blobs[side];
    const arrivals = this.#log([], [`--find-object=${blob}`], []).flatMap(([commit]) =>
      this.#find(side, commit!),
    );
    const names = new Set([this.#name, ...arrivals.map(({ name }) => name)]);
    const changes = others.length > 0 ? this.#log([], [], others) : [];
    const later = changes.flatMap(([commit]) => Array.from(names, (name) => ({ commit, name })));
    const blobs = this.#blobsAt(later.map(({ commit, name }) => `${commit}:${name}`));
    // `git checkout --merge` keeps the user's work in a tree with no commit. Those of `git am` have only some files.
    const trees =
      side === "theirs" && !readState(this.#top, "rebase-apply/patch") ? this.#unnamed("tree") : [];
    const inTrees = this.#blobsAt(trees.map((tree) => `${tree}:${this.#name}`));
    const bare = trees
      .filter((_, index) => inTrees[index] === blob)
      .map((commit) => ({ commit, name: this.#name }));
    const held = [...bare, ...arrivals, ...later.filter((_, index) => blobs[index] === blob)];
    if (held.length > 0) return this.#distinct(held, others);
    // It comes last, since git may already have put the merged sheets there.
    const isOnDisk = this.#ask("hash-object", "--", this.#name) === blob;
    return isOnDisk ? [{ commit: undefined, name: this.#name }] : [];
  }

  /** The working tree, and a commit for each state that some files have been in. */
  everywhere(others: readonly string[]): GitLocation[] {
    const name = this.#name;
    const all = others.length > 0 ? this.#log([], [], others).map(([commit]) => ({ commit, name })) : [];
    return [{ commit: undefined, name }, ...this.#distinct(all, others)];
  }

  /** Whether `git am` is applying a patch that changes a file. No commit has that version yet. */
  isPatched(name: string): boolean {
    const patch = readState(this.#top, "rebase-apply/patch");
    return patch.split("\n").some((line) => line.startsWith("diff --git ") && line.endsWith(`/${name}`));
  }

  /** The merges that git has left word of. */
  #underWay(): Attempt[] {
    const heads = [...mergedHeads(), ...(readState(this.#top, "MERGE_HEAD").match(/\w+/g) ?? [])];
    const basesOf = (ours: string, theirs: string): string[] =>
      this.#ask("merge-base", "--all", ours, theirs)?.split("\n") ?? [];
    const merge = (ours: string, theirs: string): Attempt => ({
      base: basesOf(ours, theirs),
      ours: [ours],
      theirs: [theirs],
    });
    // Git merges the two ancestors of a criss-cross merge first.
    const merges = heads
      .map((head) => merge("HEAD", head))
      .flatMap(({ base: [first, second], base, ...sides }) => [
        { base, ...sides },
        ...(base.length === 2 ? [merge(first!, second!), merge(second!, first!)] : []),
      ]);
    const picks = [
      this.#ask("rev-parse", "--verify", "--quiet", "MERGE_AUTOSTASH"),
      readState(this.#top, "rebase-merge/autostash"),
      readState(this.#top, "rebase-apply/autostash"),
      /\b[\da-f]{40,}\b/.exec(readState(this.#top, "rebase-merge/done").split("\n").at(-1)!)?.[0],
    ];
    return [...merges, ...picks.flatMap((commit) => (commit ? [step(`${commit}^`, commit)] : []))];
  }

  /** A cherry-pick, a stash or a revert takes one step of history, forwards or back. */
  #steps(roots: readonly string[], names: readonly string[]): Attempt[] {
    return this.#log(roots, [`--find-object=${this.#blobs.theirs}`], names).flatMap(([commit, ...parents]) =>
      parents.flatMap((parent) => [step(parent, commit!), step(commit!, parent)]),
    );
  }

  #fit(attempt: Attempt): Record<Side, GitLocation[]> | undefined {
    const found: Record<Side, GitLocation[]> = { base: [], ours: [], theirs: [] };
    for (const side of SIDES.toReversed()) {
      if (side === "base" && !this.#blobs.base) continue;
      found[side] = attempt[side].flatMap((commit) => this.#find(side, commit));
      // The base of a criss-cross merge is a merge of several commits, and is in none.
      if (found[side].length === 0 && attempt[side].length > 1) {
        const fork = this.#ask("merge-base", "--octopus", ...attempt[side]);
        found[side] = attempt[side].map((commit) => ({ commit, name: this.#name, fork }));
      }
      if (found[side].length === 0) return undefined;
    }
    return found;
  }

  #find(side: Side, commit: string): GitLocation[] {
    const blob = this.#blobs[side];
    if (this.#blobsAt([`${commit}:${this.#name}`])[0] === blob) return [{ commit, name: this.#name }];
    if (!this.#trees.has(commit))
      this.#trees.set(commit, this.#ask("ls-tree", "-rz", commit)?.split("\0") ?? []);
    return this.#trees
      .get(commit)!
      .filter((entry) => entry.includes(` blob ${blob}\t`))
      .map((entry) => ({ commit, name: entry.slice(entry.indexOf("\t") + 1) }));
  }

  #distinct(origins: readonly GitLocation[], others: readonly string[]): GitLocation[] {
    const blobs = this.#blobsAt(origins.flatMap(({ commit }) => others.map((name) => `${commit}:${name}`)));
    const keyOf = ({ name }: GitLocation, index: number): string =>
      [name, ...blobs.slice(index * others.length, (index + 1) * others.length)].join();
    return [...new Map(origins.map((origin, index) => [keyOf(origin, index), origin])).values()];
  }

  #blobsAt(places: readonly string[]): (string | undefined)[] {
    const answer = askGit(["cat-file", "--batch-check=%(objectname)"], this.#top, lines(places)) ?? "";
    return answer.split("\n").map((line) => /^[\da-f]+$/.exec(line)?.[0]);
  }

  /** Commits from all of history, each with its parents. */
  #log(roots: readonly string[], filter: readonly string[], names: readonly string[]): string[][] {
    const all = [
      "log",
      "--all",
      "--reflog",
      "--stdin",
      "--full-history",
      "--no-show-signature",
      "--no-follow",
    ];
    const args = ["--literal-pathspecs", ...all, "-m", "-s", "--format=%H %P", ...filter, "--", ...names];
    const found = new Set(askGit(args, this.#top, lines(roots))?.split("\n").filter(Boolean));
    return Array.from(found, (line) => line.trim().split(" "));
  }

  #unnamed(type: "commit" | "tree"): string[] {
    this.#dangling ??= this.#ask("fsck", "--connectivity-only", "--no-progress") ?? "";
    return this.#dangling.match(new RegExp(`(?<=${type} )[\\da-f]{40,}`, "g")) ?? [];
  }

  #ask(...args: string[]): string | undefined {
    return askGit(args, this.#top);
  }
}

function step(base: string, theirs: string): Attempt {
  return { base: [base], ours: ["HEAD"], theirs: [theirs] };
}

function lines(items: readonly string[]): string {
  return items.map((item) => `${item}\n`).join("");
}
