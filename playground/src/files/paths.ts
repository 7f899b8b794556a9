// Paths with forward slashes, as browsers and the engine give them.

export const baseName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);
export const folderOf = (path: string): string => path.slice(0, Math.max(path.lastIndexOf("/"), 0));

/** The names along a path, without the steps that lead above its start. */
export function partsOf(path: string): string[] {
  const parts: string[] = [];
  for (const part of path.split(/[/\\]/)) {
    if (part === "..") parts.pop();
    else if (part !== "" && part !== ".") parts.push(part);
  }
  return parts;
}

/**
 * The paths that may be the wanted one, which is relative to `folder`. A browser does not say where a file or a folder
 * came from, so failing the very path, those count that agree with it as far as both go. Letter case then does not
 * matter, as on most designers' machines.
 */
export function matchesOf(wanted: string, folder: string, paths: Iterable<string>): string[] {
  const all = [...paths];
  const exact = partsOf(`${folder}/${wanted}`).join("/");
  if (all.includes(exact)) return [exact];
  const folded = (path: string): string => `/${path.normalize().toLowerCase()}`;
  const target = folded(exact);
  return all.filter((path) => folded(path).endsWith(target) || target.endsWith(folded(path)));
}
