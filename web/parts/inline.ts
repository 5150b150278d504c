// The page holds its parts itself, later in its file.

import { parsed } from "../page/parsed.ts";

/** An element is whole once something follows it. */
export const part = (name: string): Promise<unknown> =>
  new Promise((resolve, reject) => {
    const look = () => {
      const element = document.getElementById(name);
      if (element?.nextSibling) resolve(Reflect.get(element, "fairdice") ?? element.textContent);
    };
    const observer = new MutationObserver(look);
    observer.observe(document.body, { childList: true, subtree: true });
    void parsed().then(() => {
      observer.disconnect();
      look();
      reject(new Error(`This copy of the page lacks ${name}.`));
    });
    look();
  });
