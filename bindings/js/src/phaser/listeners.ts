// Hands each step's events to those who listen.
import { type Body, Event, type EventType, type Party, type World } from "carom";

import type { Sprite } from "./bodies.js";

/** `event.a` is the object's own side. `other` is the object of `event.b`, if that has one. */
export type ObjectListener = (other: Sprite | null, event: Event) => void;

type Listener<T> = (value: T) => void;

/** One that is added while they are called waits for the next time, and one that is removed is not called. */
export class Listeners<T> {
  private all: { listener: Listener<T> | null }[] = [];

  get isEmpty(): boolean {
    return this.all.length === 0;
  }

  add(listener: Listener<T>): () => void {
    const entry: { listener: Listener<T> | null } = { listener };
    this.all = [...this.all, entry];
    return () => {
      entry.listener = null;
      this.all = this.all.filter((each) => each !== entry);
    };
  }

  call(value: T): void {
    for (const { listener } of this.all) listener?.(value);
  }

  clear(): void {
    for (const entry of this.all) entry.listener = null;
    this.all = [];
  }
}

/** Those who listen for one type of event: of any body, or of one. */
class Audience {
  readonly general = new Listeners<Event>();
  readonly byBody = new Map<Body, Listeners<Event>>();

  constructor(readonly type: EventType) {}
}

const isGone = ({ body }: Party): boolean => body !== null && !body.exists();

export class Dispatcher {
  /** Exits come first, as in a step's own list. */
  private readonly audiences = [new Audience("exit"), new Audience("enter")];
  private isClosed = false;

  constructor(private readonly world: World) {}

  on(type: EventType, body: Body | null, listener: Listener<Event>): () => void {
    let audience = this.audiences.find((each) => each.type === type);
    if (!audience) {
      this.world.eventsOf(type); // refuses a misspelt type now, and not in the next frame
      this.audiences.push((audience = new Audience(type)));
    }
    if (!body) return audience.general.add(listener);
    const listeners = audience.byBody.get(body) ?? new Listeners();
    audience.byBody.set(body, listeners);
    return listeners.add(listener);
  }

  forget(body: Body): void {
    for (const { byBody } of this.audiences) {
      byBody.get(body)?.clear();
      byBody.delete(body);
    }
  }

  /** A listener may end the scene, and so free the world. */
  close(): void {
    this.isClosed = true;
    for (const { general, byBody } of this.audiences) {
      for (const listeners of [general, ...byBody.values()]) listeners.clear();
    }
  }

  dispatch(): void {
    for (const audience of this.audiences) {
      if (this.isClosed || (audience.general.isEmpty && audience.byBody.size === 0)) continue;
      for (const event of this.world.eventsOf(audience.type)) this.deliver(audience, event);
    }
  }

  private deliver({ type, general, byBody }: Audience, event: Event): void {
    // So a coin that a listener destroyed is not collected again. These two tell of what may be gone.
    const isParting = type === "exit" || type === "loseSupport";
    if (this.isClosed || (!isParting && (isGone(event.a) || isGone(event.b)))) return;
    const [ofA, ofB] = [event.a.body && byBody.get(event.a.body), event.b.body && byBody.get(event.b.body)];
    const swapped = ofB && Event.swapped(event);
    general.call(event);
    ofA?.call(event);
    if (swapped) ofB.call(swapped);
  }
}
