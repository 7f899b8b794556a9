// The game's own bytes, which a rollback, a session or a sync test rewinds.
import { allocate, bytes } from "./module.js";

/**
 * @internal The engine cannot reach JavaScript's memory, so it works on a copy. The bytes go in whenever control passes
 * to the engine, and come out whenever it passes back: around each call that changes their owner, and each callback.
 */
export class Mirror {
  readonly address: number;

  constructor(readonly own: Uint8Array) {
    this.address = allocate(own.length + 1);
  }

  copyIn(): void {
    bytes.set(this.own, this.address);
  }

  copyOut(): void {
    this.own.set(bytes.subarray(this.address, this.address + this.own.length));
  }
}
