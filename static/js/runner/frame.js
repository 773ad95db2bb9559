// The whole script of the sandbox's document. It keeps one worker, whose policy is the document's.

/** @type {Worker | undefined} */
let worker;

addEventListener("message", ({ source, data, ports }) => {
  if (source !== parent) return;
  worker?.terminate();
  // A worker from a blob: address does not start in a frame with no origin.
  worker = new Worker(`data:text/javascript,${encodeURIComponent(data.script)}`, {
    type: "module",
  });
  worker.onerror = (error) => parent.postMessage({ failed: `${error.message}` }, "*");
  worker.postMessage(data, [...ports]);
});
parent.postMessage({ greeting: true }, "*");
