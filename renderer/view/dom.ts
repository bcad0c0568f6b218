export function elementById<Kind extends HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

export function onEveryFrame(draw: (now: number) => void): void {
  requestAnimationFrame((now) => {
    // The next frame is requested first, so that an error in one frame cannot stop the loop.
    onEveryFrame(draw);
    draw(now);
  });
}

/** Resolves to undefined if there is no address, or if the picture cannot be shown. */
export function loadImage(address: string): Promise<HTMLImageElement | undefined> {
  if (!address) return Promise.resolve(undefined);
  const image = Object.assign(new Image(), { src: address });
  // `decode` would wait for a frame, which a hidden page may never get.
  return new Promise((resolve) => {
    image.addEventListener("load", () => resolve(image));
    image.addEventListener("error", () => resolve(undefined));
  });
}
