// Decompresses the tiles of a level.
import { Decompress } from "fflate";
import { Decompress as Unzstd } from "fzstd";

/** Stops soon after `capacity` bytes, however many the data would give. */
export function unpack(zstd: boolean, data: Uint8Array, capacity: number): Uint8Array {
  const plain = new Uint8Array(capacity);
  let size = 0;
  const take = (chunk: Uint8Array): void => {
    plain.set(chunk.subarray(0, capacity - size), size);
    size = Math.min(capacity, size + chunk.length);
  };
  const stream = zstd ? new Unzstd(take) : new Decompress(take);
  const slice = 1024;
  for (let at = 0; at < data.length && size < capacity; at += slice) {
    stream.push(data.subarray(at, at + slice), at + slice >= data.length);
  }
  return plain.subarray(0, size);
}
