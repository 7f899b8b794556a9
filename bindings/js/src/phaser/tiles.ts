// Makes one collider of a tilemap's layer, and keeps it up to date.
import { CaromError, chain, circle, type Collider, polygon, side } from "carom";
import type { Tile, Tilemap, TileShape, Vec2 } from "carom";
import type Phaser from "phaser";

type MapTile = Phaser.Tilemaps.Tile;
type TiledObject = Phaser.Types.Tilemaps.TiledObject;

/** What `createLayer` gives. */
export type Layer = Phaser.GameObjects.GameObject &
  Pick<Phaser.Tilemaps.TilemapLayer, "layer" | "x" | "y" | "scaleX" | "scaleY">;

/** Says what a tile is, or null for nothing. `usual` is what it would be otherwise. */
export type DescribeTile = (tile: MapTile, usual: Tile | null) => Tile | null;

const orthogonal: unknown[] = [0, "orthogonal"];
const mostKinds = 65535;
const ellipseCorners = 16;

function turned({ x, y }: Vec2, angle: number): Vec2 {
  // As floats, a quarter turn's sine and cosine are exactly 0 and 1 whatever the browser's last bits are.
  const [cos, sin] = [Math.fround(1 + Math.cos(angle)) - 1, Math.fround(1 + Math.sin(angle)) - 1];
  return { x: cos * x - sin * y, y: sin * x + cos * y };
}

/** From the pixels of a tile's picture to those of the world, about the centre of its cell, as Phaser draws it. */
function placer(tile: MapTile, tileset: Phaser.Tilemaps.Tileset, { scaleX, scaleY }: Layer): (point: Vec2) => Vec2 {
  const { tileWidth, tileHeight, tileOffset } = tileset;
  return (point) => {
    const x = (point.x - tileWidth / 2) * (tile.flipX ? -scaleX : scaleX);
    const y = (point.y - tileHeight / 2) * (tile.flipY ? -scaleY : scaleY);
    const drawn = turned({ x, y }, tile.rotation);
    return {
      x: drawn.x + ((tileWidth - tile.baseWidth) / 2) * scaleX - tileOffset.x,
      y: drawn.y + ((tileHeight - tile.baseHeight) / 2) * scaleY - tileOffset.y,
    };
  };
}

/** Of an object of Tiled's collision editor. A point has none. */
function shapesOf(object: TiledObject, toCell: (point: Vec2) => Vec2, layer: Layer): TileShape[] {
  const { x = 0, y = 0, width = 0, height = 0, rotation = 0 } = object;
  const place = (point: Vec2): Vec2 => {
    const own = turned(point, (rotation * Math.PI) / 180);
    return toCell({ x: x + own.x, y: y + own.y });
  };
  const within = (across: number, down: number): Vec2 => place({ x: across * width, y: down * height });
  if (object.polygon) return [{ shape: polygon(object.polygon.map(place)) }];
  if (object.polyline) return [{ shape: chain(object.polyline.map(place)) }];
  if (width === 0 || height === 0) return [];
  if (!object.ellipse) return [{ shape: polygon([within(0, 0), within(1, 0), within(1, 1), within(0, 1)]) }];
  if (width === height && layer.scaleX === layer.scaleY) {
    return [{ shape: circle((width / 2) * layer.scaleX), offset: within(0.5, 0.5) }];
  }
  const rim = Array.from({ length: ellipseCorners }, (_, i) =>
    turned({ x: 0.5, y: 0 }, (2 * Math.PI * i) / ellipseCorners),
  );
  return [{ shape: polygon(rim.map((point) => within(0.5 + point.x, 0.5 + point.y))) }];
}

function usualKind(tile: MapTile, layer: Layer): Tile | null {
  if (!tile.collides) return null;
  const solidSides =
    (tile.collideUp ? side.top : 0) |
    (tile.collideDown ? side.bottom : 0) |
    (tile.collideLeft ? side.left : 0) |
    (tile.collideRight ? side.right : 0);
  const { tileset } = tile;
  const { objects = [] } = (tile.getCollisionGroup() as { objects?: TiledObject[] } | null) ?? {};
  const shapes = tileset ? objects.flatMap((each) => shapesOf(each, placer(tile, tileset, layer), layer)) : [];
  return { ...(shapes.length > 0 && { shapes }), ...(solidSides !== side.all && { solidSides }) };
}

const keyOf = (kind: Tile): string =>
  JSON.stringify(kind, (_, value: unknown) => (typeof value === "bigint" ? String(value) : value));

export class TileGrid {
  /** The index of each kind of tile that the collider has. */
  private indices = new Map<string, number>();

  constructor(
    readonly layer: Layer,
    private readonly describe: DescribeTile = (_, usual) => usual,
  ) {
    if (!orthogonal.includes(layer.layer.orientation)) throw new CaromError("layer", "must be orthogonal");
  }

  tileAt(column: number, row: number): MapTile | null {
    return this.layer.layer.data[row]?.[column] ?? null;
  }

  /** Gives the whole layer's shape to `use`. */
  build<T>(use: (shape: Tilemap & { type: "tilemap" }) => T): T {
    const { width, height, baseTileWidth, baseTileHeight } = this.layer.layer;
    const indices = new Map<string, number>();
    const tiles: Tile[] = [];
    const cells = new Uint16Array(width * height).map((_, cell) => {
      const kind = this.kindAt(cell % width, Math.floor(cell / width));
      if (!kind) return 0;
      const key = keyOf(kind);
      const index = indices.get(key) ?? tiles.push(kind);
      if (index > mostKinds) throw new CaromError("layer", `may have at most ${mostKinds} kinds of tile`);
      indices.set(key, index);
      return index;
    });
    const cellSize = { x: baseTileWidth * this.layer.scaleX, y: baseTileHeight * this.layer.scaleY };
    const result = use({ type: "tilemap", cellSize, columns: width, cells, tiles });
    this.indices = indices;
    return result;
  }

  /** One cell takes constant time, unless it is the first of its kind. */
  refresh(collider: Collider, cell?: Vec2): void {
    if (cell) {
      const kind = this.kindAt(cell.x, cell.y);
      const index = kind ? this.indices.get(keyOf(kind)) : 0;
      if (index !== undefined) {
        collider.setTile({ column: cell.x, row: cell.y }, index);
        return;
      }
    }
    this.build((shape) => collider.setShape(shape));
  }

  private kindAt(column: number, row: number): Tile | null {
    const tile = this.tileAt(column, row);
    return tile && tile.index >= 0 ? this.describe(tile, usualKind(tile, this.layer)) : null;
  }
}
