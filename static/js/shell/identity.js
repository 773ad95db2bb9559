// What a classroom knows of a browser: the teacher's secret, or a student's random token.
// Each is also kept with the history entry, so that a reload finds it where storage is blocked.

const TOKEN = /^[0-9a-f]{32}$/;

/** @param {string} name @param {() => Storage} storage @returns {string | undefined} */
function kept(name, storage) {
  let stored;
  try {
    stored = storage().getItem(`queenstep.${name}`);
  } catch {
    // The history entry may still have it.
  }
  return [stored, history.state?.[name]].find((value) => TOKEN.test(value));
}

/** @param {string} name @param {() => Storage} storage @param {string} value */
function keep(name, storage, value) {
  history.replaceState(
    { ...history.state, [name]: value },
    "",
    location.pathname + location.search,
  );
  try {
    storage().setItem(`queenstep.${name}`, value);
  } catch {
    // The history entry has it.
  }
  return value;
}

export function teacherSecret() {
  return kept("secret", () => sessionStorage);
}

/** Takes the secret out of the address bar. Says whether there was one. */
export function takeSecret() {
  const secret = location.hash.slice(1);
  return TOKEN.test(secret) && Boolean(keep("secret", () => sessionStorage, secret));
}

/** One for each browser. Over plain HTTP there is no `crypto.randomUUID`. */
export function voterToken() {
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  const fresh = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return keep("voter", () => localStorage, kept("voter", () => localStorage) ?? fresh);
}
