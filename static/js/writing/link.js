// A link to Write carries its code in the fragment, which a browser never sends to a server.

import { link, parameter } from "../shell/address.js";

const START = "#code=";

/** @param {string} code @param {import("../shell/address.js").Parameters} parameters */
export function linkToCode(code, parameters, path = "/write") {
  const letters = Array.from(new TextEncoder().encode(code), (byte) => String.fromCharCode(byte));
  const packed = btoa(letters.join(""))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");
  // The length stands before the code, so that it is still there when a link is cut short.
  return link(path, { ...parameters, length: packed.length }) + START + packed;
}

/** Returns the code in the address: undefined if there is none, and null if it is damaged. */
export function codeInAddress() {
  const length = Number(parameter("length") ?? 0);
  if (length && location.hash.length - START.length < length) return null;
  if (!location.hash.startsWith(START)) return undefined;
  try {
    const letters = atob(
      location.hash.slice(START.length).replaceAll("-", "+").replaceAll("_", "/"),
    );
    return new TextDecoder("utf-8", { fatal: true }).decode(
      Uint8Array.from(letters, (letter) => letter.charCodeAt(0)),
    );
  } catch {
    return null;
  }
}
