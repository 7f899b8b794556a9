// What a demo is, and what it is given.
import type { Body, Bounds, Replay, Runtime, Scene, Vec2, World } from "carom";

import type { Pen } from "./pen.js";
import { area } from "./vectors.js";

export const dt = 1 / 60;
export const screen = area(0, 0, 800, 600);

export type Button = "left" | "right" | "up" | "down" | "action";

export interface Pointer extends Vec2 {
  down: boolean;
  /** These three tell what happened since the last step. */
  pressed: boolean;
  released: boolean;
  moved: boolean;
}

export interface Input {
  held: Record<Button, boolean>;
  pressed: Record<Button, boolean>;
  /** The four directions, with y down. */
  stick: Vec2;
  /** The mouse or a finger, in the world's coordinates. */
  pointer: Pointer;
}

export interface Slider {
  label: string;
  value: number;
  min: number;
  max: number;
  unit: string;
  /** A whole number that shapes the world, so that changing it starts the demo again. */
  rebuilds: boolean;
}

export const slider = (label: string, value: number, min: number, max: number, unit = ""): Slider => ({
  label,
  value,
  min,
  max,
  unit,
  rebuilds: false,
});

export const count = (label: string, value: number, min: number, max: number): Slider => ({
  ...slider(label, value, min, max),
  rebuilds: true,
});

export interface Game<State extends object = object> {
  world: World;
  /** All that changes outside the world: plain data and handles. The timeline rewinds it with the world. */
  state: State;
  /** Is rewound in place of the world, which is its own. */
  scene?: Scene;
  /** Is played in place of `step` and the timeline. The world is its own. */
  replay?: Replay;
  /** A user's world may be of any size, so its camera is the user's too. */
  explorable?: boolean;
  /** Whether the pointer may drag this body. */
  drags?(body: Body): boolean;
  /** Applies the sliders' values: at the start, and when one changes. */
  tune?(): void;
  /** The timeline runs it again, so it must go by nothing but the world, the state, the tuning and the input. */
  step(input: Input, dragged: Body | null): void;
  /** Runs after the timeline has put back the world and the state. */
  rewound?(): void;
  /** Frees the engine's objects, other than the world. */
  free?(): void;
  /** What the camera sees, `fraction` of the way through the last step. Otherwise `screen`. */
  view?(fraction: number): Bounds;
  /** Otherwise the world is drawn. */
  draw?(pen: Pen): void;
  status?(): Record<string, string | number>;
}

export interface Demo<Key extends string = string, State extends object = object> {
  title: string;
  summary: string;
  /** What each button does, and the pointer. */
  buttons: Partial<Record<Button, string>>;
  pointer?: string;
  tuning: Record<Key, Slider>;
  /** `tuning` always holds the sliders' present values. */
  start(tuning: Record<Key, number>, runtime: Runtime): Game<State>;
}

export const demo = <Key extends string, State extends object>(definition: Demo<Key, State>): Demo<Key, State> =>
  definition;
