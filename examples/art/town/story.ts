// The data of the maps' cells, by column and row. town/story.ts says what each key means.

const [ELDER, KEEPER, FARMER, CHILD] = [0, 1, 2, 3];

function outdoors(openChest: number): object {
  return {
    "8,9": { say: "East: the bridge. North: the Kingfisher Inn." },
    "26,3": { chest: openChest },
    "14,7": { door: { to: "inn", col: 6, row: 7 } },
    "6,7": { say: "It is locked." },
    "27,8": { say: "Nobody is in. Someone has been digging behind the house." },
    "4,16": { say: "It is locked." },
    "28,15": { say: "Gone fishing." },
  };
}

export function dayStory(openChest: number): object {
  return {
    ...outdoors(openChest),
    "12,12": {
      folk: ELDER,
      say: "No lantern, no festival! I hid it over the river, in a chest. Take it to the inn.",
    },
    "9,18": { folk: FARMER, roams: true, say: "Mind the pumpkins. They are for tonight." },
    "29,11": { folk: CHILD, roams: true, say: "I saw something shiny behind the purple house!" },
  };
}

export function nightStory(openChest: number): object {
  return {
    ...outdoors(openChest),
    "12,12": { folk: ELDER, ends: true, say: "Look at it shine! Let the festival begin." },
    "18,9": { folk: FARMER, roams: true, say: "The elder wants to thank you." },
    "14,14": { folk: CHILD, roams: true, say: "I may stay up until the lamps go out!" },
  };
}

export const INN_STORY = {
  "6,8": { door: { to: "town", col: 14, row: 8 } },
  "4,3": {
    folk: KEEPER,
    wantsLantern: true,
    say: "I would light the lamps, if only I had the festival lantern.",
  },
  "8,2": { say: "The fire is warm." },
  "9,2": { say: "The fire is warm." },
};
