// Makes dist/ from the modules in build/wasm. Run by `npm run build`.
import { execFileSync } from "node:child_process";
import { copyFileSync, cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { deflateRawSync } from "node:zlib";

import { type BuildOptions, buildSync } from "esbuild";

const run = (program: string, ...values: string[]): unknown => execFileSync(program, values, { stdio: "inherit" });
const parts = ["engine", "readers"];

mkdirSync("src/generated", { recursive: true });
run("python3", "-B", "../generator/generate.py", "typescript", "src/generated/api.ts");
for (const part of parts) {
  const module = readFileSync(`../../build/wasm/${part}.wasm`);
  const embedded = { size: module.length, base64: deflateRawSync(module, { level: 9 }).toString("base64") };
  writeFileSync(`src/generated/${part}-bytes.ts`, `export const ${part} = ${JSON.stringify(embedded)};\n`);
}

rmSync("dist", { recursive: true, force: true });
run("tsc", "--project", "tsconfig.build.json");
// TypeScript takes the same declarations for CommonJS in a folder that says so.
cpSync("dist/types", "dist/cjs", { recursive: true });
writeFileSync("dist/cjs/package.json", '{ "type": "commonjs" }\n');

function bundle(entry: string, options: BuildOptions = {}): void {
  buildSync({
    entryPoints: [`src/${entry}.ts`],
    outdir: "dist",
    bundle: true,
    format: "esm",
    target: "es2022",
    define: { IS_STREAMED: String(entry === "stream") },
    // With the white space would go the comments that let a game's bundler drop what the game does not use.
    minifySyntax: true,
    minifyIdentifiers: true,
    ...options,
  });
}

bundle("index");
bundle("stream");
bundle("phaser/index", { external: ["carom"], entryNames: "phaser" });
const commonJs = { format: "cjs", outdir: "dist/cjs" } as const;
// Jest's jsdom hides these two.
const banner = { js: '"use strict";\nconst { TextDecoder, TextEncoder } = require("util");' };
bundle("index", { ...commonJs, banner, logOverride: { "empty-import-meta": "silent" } });
bundle("phaser/index", { ...commonJs, external: ["carom"], entryNames: "phaser" });
for (const part of parts) copyFileSync(`../../build/wasm/${part}.wasm`, `dist/${part}.wasm`);
copyFileSync("../../LICENSE", "dist/LICENSE");
