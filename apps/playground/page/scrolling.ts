import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

const NEAR_END_PX = 48;

/**
 * For a scrolling box that changes under its reader. It follows its end unless they have scrolled
 * away, goes back there when `turn` changes, and takes the focus from a control that is removed.
 */
export function useLiveBox(turn?: string): RefObject<HTMLDivElement | null> {
  const ref = useRef<HTMLDivElement>(null);
  // Read while rendering, when the box still holds what it did before this update.
  const box = ref.current;
  const atEnd = !box || box.scrollHeight - box.scrollTop - box.clientHeight < NEAR_END_PX;
  const hadFocus = box?.contains(document.activeElement) === true;
  useLayoutEffect(() => {
    const { current } = ref;
    if (!current) return;
    if (atEnd) current.scrollTop = current.scrollHeight;
    if (hadFocus && !current.contains(document.activeElement))
      current.focus({ preventScroll: true });
  });
  useLayoutEffect(() => {
    if (ref.current) ref.current.scrollTop = ref.current.scrollHeight;
  }, [turn]);
  return ref;
}
