import type { JSX } from "preact";
import { night } from "../commands/view.ts";
import { CommandButton } from "../panels/command-button.tsx";
import { chooseHour, hour } from "./hour.ts";

/** The switch between day and night, and a slider for the hours between. */
export function HourControl(): JSX.Element {
  const minutes = Math.round(hour.value * 60);
  const time = [Math.floor(minutes / 60), minutes % 60]
    .map((part) => String(part).padStart(2, "0"))
    .join(":");
  return (
    <span class="hour">
      <CommandButton command={night} />
      <input
        type="range"
        aria-label="Time of day"
        aria-valuetext={time}
        title="The time of day at which the map is shown. It is not saved in the map"
        min={0}
        max={24}
        step={0.5}
        value={hour.value}
        onInput={(event) => chooseHour(event.currentTarget.valueAsNumber)}
      />
      <time>{time}</time>
    </span>
  );
}
