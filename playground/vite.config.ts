import { defineConfig } from "vite";

export default defineConfig({
  base: "./",
  // The engine's WebAssembly is inside its script, which cannot be split.
  build: { outDir: "../build/playground", emptyOutDir: true, chunkSizeWarningLimit: 2000 },
});
