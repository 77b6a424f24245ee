// Each peer gets the ground as one ready picture, and the walls in view as sprites: the least work that it could have.

import * as Phaser from "phaser";
import { CanvasSource, Container, Rectangle, Sprite, Texture } from "pixi.js";
import { startGame } from "../frames/contenders/phaser.ts";
import { startPixi } from "../frames/contenders/pixi.ts";
import { type CrowdEngine, depthOf, type Piece, pixelOf, rectOf, sheet } from "./crowd.ts";

type StartPeer = (
  canvas: HTMLCanvasElement,
  ground: HTMLCanvasElement,
  pieces: readonly Piece[],
) => Promise<CrowdEngine>;

const phaserCrowd: StartPeer = async (canvas, ground, pieces) => {
  const { game, scene } = await startGame(canvas, Phaser.WEBGL);
  scene.textures.addCanvas("ground", ground);
  scene.add.image(0, 0, "ground").setOrigin(0).setDepth(-1);
  const texture = scene.textures.addCanvas("sheet", sheet)!;
  for (const tile of new Set(pieces.map((piece) => piece.tile))) texture.add(`${tile}`, 0, ...rectOf(tile));
  const images = pieces.map(({ tile }) => scene.add.image(0, 0, "sheet", `${tile}`).setOrigin(0.5, 1));
  let time = 0;
  return {
    context: (game.renderer as Phaser.Renderer.WebGL.WebGLRenderer).gl,
    move: () =>
      pieces.forEach((piece, index) => {
        const { x, y, turn } = piece;
        const image = images[index]!.setDepth(depthOf(piece, index));
        if (turn) image.setPosition(x, y).setRotation(turn.rotation).setScale(turn.scaleX, turn.scaleY);
        else image.setPosition(pixelOf(x), pixelOf(y));
      }),
    draw: () => game.step((time += 16), 16),
  };
};

const pixiCrowd: StartPeer = async (canvas, ground, pieces) => {
  const renderer = await startPixi(canvas);
  const sourceOf = (resource: HTMLCanvasElement): CanvasSource =>
    new CanvasSource({ resource, scaleMode: "nearest" });
  const stage = new Container();
  stage.addChild(new Sprite(new Texture({ source: sourceOf(ground) })));
  const crowd = stage.addChild(new Container({ sortableChildren: true }));
  const source = sourceOf(sheet);
  const textures: Texture[] = [];
  const sprites = pieces.map(({ tile }) => {
    const texture = (textures[tile] ??= new Texture({ source, frame: new Rectangle(...rectOf(tile)) }));
    return crowd.addChild(new Sprite({ texture, anchor: { x: 0.5, y: 1 } }));
  });
  return {
    context: renderer.gl,
    move: () =>
      pieces.forEach((piece, index) => {
        const { x, y, turn } = piece;
        const sprite = sprites[index]!;
        sprite.position.set(turn ? x : pixelOf(x), turn ? y : pixelOf(y));
        sprite.zIndex = depthOf(piece, index);
        if (!turn) return;
        sprite.rotation = turn.rotation;
        sprite.scale.set(turn.scaleX, turn.scaleY);
      }),
    draw: () => renderer.render(stage),
  };
};

/** Other engines, with sprites of their own. */
export const PEERS = { "Phaser's sprites": phaserCrowd, "Pixi's sprites": pixiCrowd };

/** The name of one. */
export type Peer = keyof typeof PEERS;
