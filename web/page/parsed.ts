/** The page's scripts start before the end of its file has arrived. */
export const parsed = (): Promise<unknown> =>
  new Promise((resolve) =>
    document.readyState === "loading" ? document.addEventListener("DOMContentLoaded", resolve) : resolve(undefined),
  );

/** An element's text is whole once something follows it. */
export const arrivedText = (id: string): Promise<string> =>
  new Promise((resolve) => {
    const look = () => {
      const element = document.getElementById(id);
      if (!element?.nextSibling) return;
      observer.disconnect();
      resolve(element.textContent ?? "");
    };
    const observer = new MutationObserver(look);
    observer.observe(document.body, { childList: true, subtree: true });
    look();
  });
