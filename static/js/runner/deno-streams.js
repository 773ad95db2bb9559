// Standard input and output under Deno, where a job comes as a line and its records go out.

export const { Deno } = /** @type {any} */ (globalThis);

// Deno lets these write to the disk without any permission.
for (const name of ["localStorage", "caches", "Worker"]) Reflect.deleteProperty(globalThis, name);

/** Returns the next line, or an empty text at the end of the input. */
export function readLine() {
  const [decoder, buffer] = [new TextDecoder(), new Uint8Array(65536)];
  let text = "";
  for (let count = 1; count && buffer[count - 1] !== 10; ) {
    count = Deno.stdin.readSync(buffer) ?? 0;
    text += decoder.decode(buffer.subarray(0, count), { stream: true });
  }
  return text;
}

/** @param {Uint8Array} bytes */
export function write(bytes) {
  for (let at = 0; at < bytes.length; ) at += Deno.stdout.writeSync(bytes.subarray(at));
}
