// node verify.mjs MODULE.wasm F.rr…    prints what `demoman verify F.rr…` prints
import { readFileSync } from "node:fs";

const [module, ...files] = process.argv.slice(2);
const { instance } = await WebAssembly.instantiate(readFileSync(module));
const { memory, reserve, verify_buffer } = instance.exports;
const buffer = (length) => {
  const start = reserve(length); // This can grow the memory, so it comes first.
  return Buffer.from(memory.buffer, start, length);
};

for (const file of files) {
  const input = Buffer.concat([Buffer.from(`${file}\n`), readFileSync(file)]);
  input.copy(buffer(input.length));
  const report = buffer(verify_buffer()).toString();
  console.log(report);
  if (!JSON.parse(report).verified) process.exitCode = 90;
}
