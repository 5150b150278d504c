// Loads a part from the file beside this script. It is a script too, since a host's policy may forbid any other request.

import { scriptUrl } from "../dom/script-url.ts";

const own = document.currentScript as HTMLScriptElement | null;

export const part = (name: string): Promise<unknown> =>
  new Promise((resolve, reject) => {
    const script = document.createElement("script");
    // A host that pins this script by its hash has pinned its parts too.
    const integrity = own?.integrity ? PART_HASHES[name] : "";
    Object.assign(script, { integrity, nonce: own?.nonce, crossOrigin: own?.crossOrigin ?? null });
    script.src = scriptUrl(new URL(`${name}.js`, own?.src || document.baseURI).href);
    script.onload = script.onerror = () => {
      script.remove();
      if ("fairdice" in script) resolve(script.fairdice);
      else reject(new Error(`${name}.js did not load.`));
    };
    document.head.append(script);
  });
