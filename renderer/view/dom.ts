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
