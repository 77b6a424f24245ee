/** What the data of a cell in a map's Objects layer can say. */
export interface Spot {
  /** What a sign reads, or what someone says. */
  say?: string;
  /** Someone starts here: which of the people in folk.png. */
  folk?: number;
  roams?: boolean;
  wantsLantern?: boolean;
  ends?: boolean;
  /** The chest is here: the gid that shows it open. */
  chest?: number;
  /** Stepping here leads to a cell of another map. */
  door?: { to: "town" | "inn"; col: number; row: number };
}

const KEY = "tilewright-town";
const GOALS = {
  start: "Find the lantern",
  found: "Take it to the inn",
  night: "See the elder",
  done: "The festival is on!",
};

/** How far the hero has come. It outlasts the page. */
export const story = {
  stage: (localStorage.getItem(KEY) ?? "start") as keyof typeof GOALS,

  get goal(): string {
    return GOALS[this.stage];
  },

  get isNight(): boolean {
    return this.stage === "night" || this.stage === "done";
  },

  /** Moves on if a spot is the next step, and gives what is said there. */
  visit({ say = "", chest, wantsLantern, ends }: Spot): string {
    const reach = (stage: keyof typeof GOALS, words: string): string => {
      localStorage.setItem(KEY, (this.stage = stage));
      return words;
    };
    if (chest)
      return this.stage === "start" ? reach("found", "You found the festival lantern!") : "It is empty.";
    if (wantsLantern && this.stage !== "start")
      return reach(
        this.stage === "found" ? "night" : this.stage,
        "The lantern! I have lit the lamps. Go out and see.",
      );
    return ends ? reach("done", say) : say;
  },

  forget(): void {
    localStorage.removeItem(KEY);
  },
};
