import type { Point } from "../geometry/geometry.ts";
import type { Random } from "../basics/random.ts";
import { ticks, TICKS_PER_SECOND } from "../basics/ticks.ts";

const PARTICLES_PER_BURST = 40;
/** Speeds are in multiples of the `unit` option per second, and y runs down. */
const SLOWEST = 0.15;
const FASTEST = 0.55;
const UPWARD_BIAS = 0.08;
const GRAVITY = 0.3;
const DRAG = 0.99;

export interface Particle {
  x: number;
  y: number;
  /** Per second. */
  vx: number;
  vy: number;
  /** In steps. */
  age: number;
  readonly life: number;
  opacity: number;
}

export function burst([x, y]: Point, unit: number, random: Random): Particle[] {
  return Array.from({ length: PARTICLES_PER_BURST }, () => {
    const angle = random.between(0, 2 * Math.PI);
    const speed = random.between(SLOWEST, FASTEST);
    const vx = unit * speed * Math.cos(angle);
    const vy = unit * (speed * Math.sin(angle) - UPWARD_BIAS);
    return { x, y, vx, vy, age: 0, life: ticks(random.between(1, 2)), opacity: 1 };
  });
}

export function moveParticles(particles: Particle[], unit: number): void {
  let kept = 0;
  for (const particle of particles) {
    particle.vx *= DRAG;
    particle.vy = (particle.vy + (GRAVITY * unit) / TICKS_PER_SECOND) * DRAG;
    particle.x += particle.vx / TICKS_PER_SECOND;
    particle.y += particle.vy / TICKS_PER_SECOND;
    particle.opacity = (1 - ++particle.age / particle.life) ** 2;
    if (particle.age < particle.life) particles[kept++] = particle;
  }
  particles.length = kept;
}
