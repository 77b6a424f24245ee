import { checkFinite } from "../core/errors.ts";

/** Hours, each with its red, green and blue. */
const SKY = [
  [4.5, 0x38, 0x44, 0x7c],
  [6, 0xc8, 0x96, 0xa0],
  [7, 0xff, 0xe0, 0xc4],
  [8.5, 0xff, 0xff, 0xff],
  [16.5, 0xff, 0xff, 0xff],
  [18, 0xff, 0xcc, 0x9c],
  [19, 0xb8, 0x80, 0x98],
  [20.5, 0x38, 0x44, 0x7c],
] as const;

/**
 * The colour of the light out of doors at an hour of the day, for a `Lighting`'s `ambient`. It is white from 8:30 to 16:30, and
 * moonlit from 20:30 to 4:30. Hours past 24 are those of the next day.
 *
 * @example lighting.ambient = daylight(18.5); // sunset
 */
export function daylight(hour: number): string {
  const time = ((checkFinite("The hour", hour) % 24) + 24) % 24;
  const to = SKY.find(([at]) => at > time) ?? SKY[0];
  const from = SKY.findLast(([at]) => at <= time) ?? to;
  const share = to[0] > from[0] ? (time - from[0]) / (to[0] - from[0]) : 0;
  const channel = (index: 1 | 2 | 3): string =>
    Math.round(from[index] + (to[index] - from[index]) * share)
      .toString(16)
      .padStart(2, "0");
  return `#${channel(1)}${channel(2)}${channel(3)}`;
}
