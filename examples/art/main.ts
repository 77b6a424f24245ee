// Draws every picture and writes every map of the games.

import { makeCaves } from "./caves/main.ts";
import { makeDelve } from "./delve/main.ts";
import { makeDunes } from "./dunes/main.ts";
import { heroSheet } from "./kit/hero.ts";
import { writePng } from "./kit/files.ts";
import { makeNightPicture, makePoster } from "./poster.ts";
import { makeTerraces } from "./terraces/main.ts";
import { makeTown } from "./town/main.ts";

writePng("common/hero.png", heroSheet());
await makeTown();
await makeCaves();
await makeTerraces();
await makeDunes();
await makeDelve();
await makePoster();
await makeNightPicture();
