// Dragging, pinching and the wheel, as panning and zooming. A drag is never also a click.

export type Xy = readonly [x: number, y: number];

export interface Viewer {
  pan(pixels: Xy): void;
  /** `offset` is measured from the middle of the surface. */
  magnify(factor: number, offset: Xy): void;
}

/** A press that moves less than this many pixels is a click. */
const SLOP = 5;

export function listenForGestures(surface: HTMLElement, viewer: Viewer): void {
  const pointers = new Map<number, Xy>();
  let dragged = false;

  /** From the middle of the surface, in its own pixels: a slide show scales its slides. */
  const locate = ({ clientX, clientY }: MouseEvent): Xy => {
    const { left, top, width, height } = surface.getBoundingClientRect();
    const ratio = surface.offsetWidth / width;
    return [(clientX - left - width / 2) * ratio, (clientY - top - height / 2) * ratio];
  };
  const distance = (one: Xy, other: Xy) => Math.hypot(one[0] - other[0], one[1] - other[1]);

  surface.addEventListener('pointerdown', (event) => {
    if (event.isPrimary) pointers.clear();
    if (event.button === 0) pointers.set(event.pointerId, locate(event));
    dragged = false;
  });
  surface.addEventListener('pointermove', (event) => {
    const [from, to] = [pointers.get(event.pointerId), locate(event)];
    if (!from || event.buttons === 0 || (!dragged && distance(from, to) < SLOP)) return;
    dragged = true;
    surface.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, to);
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) viewer.magnify(distance(to, other) / Math.max(1, distance(from, other)), other);
    else viewer.pan([to[0] - from[0], to[1] - from[1]]);
  });
  for (const end of ['pointerup', 'pointercancel'] as const) {
    surface.addEventListener(end, (event) => pointers.delete(event.pointerId));
  }
  surface.addEventListener('click', (event) => dragged && event.detail > 0 && event.stopPropagation(), true);

  // A plain wheel is left to scroll the page. A pinch on a touchpad arrives as the wheel with Ctrl.
  const wheel = (event: WheelEvent) => {
    if (event.ctrlKey || event.metaKey)
      viewer.magnify(Math.exp(-Math.max(-40, Math.min(40, event.deltaY)) / 100), locate(event));
    else if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) viewer.pan([-event.deltaX, 0]);
    else return;
    event.preventDefault();
  };
  surface.addEventListener('wheel', wheel, { passive: false });
}
