// Gathers the public types into one file. File by file they would import the runtimes' own types,
// which do not pass a strict compiler.
import { rollup } from "rollup";
import { dts } from "rollup-plugin-dts";

const bundle = await rollup({
  input: "dist/src/index.d.ts",
  plugins: [dts()],
  external: (id) => /^(node:|[@a-z][^:]*$)/.test(id) && !id.startsWith("dist/"),
  treeshake: { moduleSideEffects: false },
});
await bundle.write({ file: "dist/litmill.d.ts", banner: '/// <reference types="node" />' });
