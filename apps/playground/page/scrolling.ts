import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

const NEAR_END_PX = 48;

/**
 * For a scrolling box that changes under its reader. It follows its end unless they have scrolled
 * away, and takes the focus when the control that had it is removed.
 */
export function useLiveBox(): RefObject<HTMLDivElement | null> {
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
  return ref;
}
