// Getting things into and out of the page: the clipboard, and files.

import { el } from "../shell/dom.js";
import { notify, notifyBriefly } from "../shell/notices.js";

const PNG_WIDTH = 1600;

/** Copies text, also over plain HTTP, where there is no `navigator.clipboard`. @param {string} text */
export async function copy(text, done = "share.copied") {
  const copied = await navigator.clipboard?.writeText(text).then(
    () => true,
    () => false,
  );
  if (copied || copyBySelection(text)) notifyBriefly("copy", [done]);
  else notify("copy", ["share.copyByHand", { text }]);
}

/** Copies the snippet that shows an address inside course notes. @param {string} address */
export function copyEmbedding(address) {
  const url = new URL(address);
  url.searchParams.set("embed", "1");
  const frame = el("iframe", {
    src: url.href,
    title: "Queenstep",
    width: "100%",
    height: 640,
    loading: "lazy",
  });
  return copy(frame.outerHTML, "share.copied.embed");
}

/** @param {string} text */
function copyBySelection(text) {
  const { activeElement } = document;
  const field = el("textarea", { class: "unseen", readonly: true }, text);
  document.body.append(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  if (activeElement instanceof HTMLElement) activeElement.focus();
  return copied;
}

/** @param {Blob} blob @param {string} name */
export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {SVGSVGElement} image */
export function svgOf(image) {
  return new Blob([new XMLSerializer().serializeToString(image)], { type: "image/svg+xml" });
}

/** @param {SVGSVGElement} image @returns {Promise<Blob>} */
export async function pngOf(image) {
  const source = new Image();
  source.src = `data:image/svg+xml,${encodeURIComponent(await svgOf(image).text())}`;
  await source.decode();
  const height = Math.round((PNG_WIDTH * source.height) / source.width);
  const canvas = el("canvas", { width: PNG_WIDTH, height });
  canvas.getContext("2d")?.drawImage(source, 0, 0, PNG_WIDTH, height);
  return new Promise((resolve, reject) =>
    canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error("PNG")))),
  );
}

/** Asks the user for a file. @param {string} accept @returns {Promise<File>} never, if they cancel */
export function chooseFile(accept) {
  const input = el("input", { type: "file", accept });
  return new Promise((resolve) => {
    input.addEventListener("change", () => input.files?.[0] && resolve(input.files[0]));
    input.click();
  });
}
