/** A colour as `#rrggbb`, or `#rrggbbaa` if it is translucent. */
export type Color = string;

/** The tones of one material, from cool and dark to warm and light. */
export type Ramp = readonly [Color, ...Color[]];

/** Every material in the town, in six tones each. */
export const RAMPS = {
  grass: ["#2c6348", "#418549", "#5ca04c", "#70b150", "#88c259", "#b0d96f"],
  dirt: ["#5c3d3a", "#875b44", "#b4875a", "#d0a86e", "#dfbd82", "#efd8a0"],
  cobble: ["#59505f", "#847775", "#a6988a", "#bdb09b", "#cdc2aa", "#e2d9c0"],
  water: ["#27528f", "#2f72b4", "#388bc9", "#4faad7", "#86d3e3", "#e6faf5"],
  oak: ["#16333a", "#1e5044", "#2b7047", "#429247", "#6db64c", "#aad862"],
  pine: ["#122b38", "#17424a", "#1f5d55", "#2e7a5c", "#4f9d66", "#87c379"],
  maple: ["#43222f", "#7a3632", "#b05532", "#d97e36", "#efab47", "#fbd873"],
  blossom: ["#552d52", "#91466f", "#c6658a", "#e88fa5", "#f8b9c2", "#ffe4df"],
  wood: ["#35222e", "#59362f", "#7f4f36", "#a66f42", "#c99558", "#e6be7c"],
  stone: ["#2f2d45", "#51536d", "#757a90", "#999fac", "#bcc1c3", "#e2e3d8"],
  plaster: ["#6e5458", "#a08074", "#c7a98c", "#e4cda6", "#f5e6c3", "#fffaea"],
  red: ["#47202f", "#7b2d38", "#ab3f3b", "#cf5d41", "#e88552", "#f8b574"],
  blue: ["#20224a", "#2e3c73", "#3e5899", "#5378b8", "#749fd2", "#aacde8"],
  teal: ["#172f3d", "#1f4f59", "#2a7272", "#3d9585", "#65b898", "#a6dcb3"],
  plum: ["#2d1f3f", "#4c2f5b", "#6f4374", "#935c89", "#b87fa0", "#dfafba"],
  straw: ["#533230", "#875633", "#b9823a", "#dba947", "#f0cc62", "#fdec9c"],
} as const satisfies Record<string, Ramp>;

/** Cast shadows, translucent so that one tile serves over any ground. */
export const SHADOW: Color = "#16204f59";

/** The tone of a ramp nearest to `level`, where 0 is the darkest. */
export function tone(ramp: Ramp, level: number): Color {
  return ramp[Math.min(ramp.length - 1, Math.round(level))] ?? ramp[0];
}

/** The next darker tone of the same material, which keeps shading inside the palette. */
export function darker(color: Color): Color {
  const ramp = Object.values<Ramp>(RAMPS).find((tones) => tones.includes(color));
  return ramp ? tone(ramp, ramp.indexOf(color) - 1) : color;
}
