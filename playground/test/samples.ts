// Small scenes and levels to give to the page.
import { deflateSync } from "node:zlib";

export const ballScene = (name: string, collider = '"circle": 0.5'): string => `{"bodies": [
  {"type": "static", "position": [0, -1], "colliders": [{"box": [20, 2]}]},
  {"name": ${JSON.stringify(name)}, "position": [0, 3], "colliders": [{${collider}}]}
]}`;

/** Ten cells by six, of 16 pixels, from rows of text that end at the bottom. */
const cellsOf = (rows: string): number[] =>
  Array.from(rows.replaceAll(" ", "").padStart(60, "."), (symbol) => Number(symbol === "#"));

/** Its top is at 80. */
export const floor = "##########";
/** Of the hero that is written around these levels, when it stands on the floor of that height. */
export const standingOn = (top: number): number => top - 15 / 2;

interface MapOptions {
  layers?: Record<string, string>;
  source?: string;
  start?: string | null;
}

export function tiledMap({
  layers = { Collision: floor },
  source = "art/rock.tsx",
  start = 'x="40" y="20"',
}: MapOptions = {}): string {
  const layer = ([name, rows]: [string, string]): string => `<layer name="${name}" width="10" height="6">
    <data encoding="base64" compression="zlib">${deflateSync(new Uint32Array(cellsOf(rows))).toString("base64")}</data>
  </layer>`;
  return `<map version="1.10" orientation="orthogonal" width="10" height="6" tilewidth="16" tileheight="16">
  <tileset firstgid="1" source="${source}"/>
  ${Object.entries(layers).map(layer).join("\n")}
  ${start ? `<objectgroup name="Things"><object id="1" name="start" ${start}><point/></object></objectgroup>` : ""}
</map>`;
}

const tilesetOf = (tile: string): string =>
  `<tileset name="rock" tilewidth="16" tileheight="16" tilecount="1" columns="1">${tile}</tileset>`;
export const tileset = tilesetOf("");
/** Its tile fills only the lower half of the cell. */
export const lowTileset = tilesetOf(
  '<tile id="0"><objectgroup><object id="1" x="0" y="8" width="16" height="8"/></objectgroup></tile>',
);

export const ldtkProject = JSON.stringify({
  defs: { layers: [{ uid: 1, intGridValues: [{ value: 1, identifier: "wall" }] }], tilesets: [] },
  levels: [
    {
      ...{ identifier: "Cave", worldX: 0, worldY: 0, pxWid: 160, pxHei: 96 },
      layerInstances: [
        {
          ...{ __identifier: "Collisions", __type: "IntGrid", __gridSize: 16, __cWid: 10, __cHei: 6 },
          layerDefUid: 1,
          intGridCsv: cellsOf(floor),
        },
      ],
    },
  ],
});
