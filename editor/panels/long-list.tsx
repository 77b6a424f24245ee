import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";

/** The keys that were held when a row was chosen. */
export interface HeldKeys {
  readonly shift: boolean;
  readonly ctrl: boolean;
}

interface LongListProps<T> {
  label: string;
  items: readonly T[];
  /** In CSS pixels. */
  rowHeight: number;
  /** The item that the arrow keys move on from. It is scrolled to when it changes. */
  current: T | undefined;
  /** Default: only the current one. */
  isSelected?: (item: T) => boolean;
  onChoose: (item: T, keys: HeldKeys) => void;
  children: (item: T) => ComponentChildren;
}

/** A list to choose from by pointer or by the arrow keys. Only the rows in view are in the page. */
export function LongList<T>(props: LongListProps<T>): JSX.Element {
  const { label, items, rowHeight, current, isSelected, onChoose, children } = props;
  const id = useId();
  const element = useRef<HTMLDivElement>(null);
  const [scrolled, setScrolled] = useState(0);
  const at = current === undefined ? -1 : items.indexOf(current);
  useLayoutEffect(() => {
    const list = element.current!;
    const top = at * rowHeight;
    if (at >= 0)
      list.scrollTop = Math.min(top, Math.max(list.scrollTop, top + rowHeight - list.clientHeight));
    setScrolled(list.scrollTop);
  }, [current, items.length]);

  const choose = (index: number, event: MouseEvent | KeyboardEvent): void =>
    onChoose(items[index]!, { shift: event.shiftKey, ctrl: event.ctrlKey || event.metaKey });
  const onKeyDown = (event: KeyboardEvent): void => {
    const page = Math.floor(element.current!.clientHeight / rowHeight);
    const next = {
      ArrowDown: at + 1,
      ArrowUp: at - 1,
      PageDown: at + page,
      PageUp: at - page,
      Home: 0,
      End: Infinity,
      Enter: at,
    }[event.key];
    if (next === undefined || items.length === 0 || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    choose(Math.max(0, Math.min(items.length - 1, next)), event);
  };

  const first = Math.max(0, Math.floor(scrolled / rowHeight) - 4);
  const rows = items.slice(first, first + Math.ceil(innerHeight / rowHeight) + 8);
  return (
    <div
      ref={element}
      class="long-list"
      role="listbox"
      aria-label={label}
      aria-multiselectable={isSelected !== undefined}
      aria-activedescendant={at >= first && at < first + rows.length ? `${id}-${at}` : undefined}
      tabIndex={0}
      onScroll={(event) => setScrolled(event.currentTarget.scrollTop)}
      onKeyDown={onKeyDown}
    >
      <div style={{ height: `${items.length * rowHeight}px`, paddingTop: `${first * rowHeight}px` }}>
        {rows.map((item, row) => (
          <div
            key={first + row}
            id={`${id}-${first + row}`}
            role="option"
            aria-selected={isSelected?.(item) ?? item === current}
            aria-posinset={first + row + 1}
            aria-setsize={items.length}
            style={{ height: `${rowHeight}px` }}
            onClick={(event) => choose(first + row, event)}
          >
            {children(item)}
          </div>
        ))}
      </div>
    </div>
  );
}
