/** The page's scripts start before the end of its file has arrived. */
export const parsed = (): Promise<unknown> =>
  new Promise((resolve) =>
    document.readyState === "loading" ? document.addEventListener("DOMContentLoaded", resolve) : resolve(undefined),
  );
