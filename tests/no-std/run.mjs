// Usage: node run.mjs MODULE.wasm
import { readFileSync } from "node:fs";

const host = { print: (byte) => process.stdout.write(Uint8Array.of(byte)) };
const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]), { host });
process.exitCode = instance.exports.play();
