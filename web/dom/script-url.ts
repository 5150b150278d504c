interface Policy {
  createScript(text: string): string;
  createScriptURL(url: string): string;
}

let policy: Policy | undefined;

function ownPolicy(): Policy | undefined {
  const { trustedTypes } = globalThis as { trustedTypes?: { createPolicy(name: string, rules: Policy): Policy } };
  policy ??= trustedTypes?.createPolicy("fairdice", { createScript: (own) => own, createScriptURL: (own) => own });
  return policy;
}

/** For the two scripts that are started by address: our worker, and our service worker. */
export const scriptUrl = (url: string): string => ownPolicy()?.createScriptURL(url) ?? url;

/** For the page's main script, which travels packed. */
export const scriptText = (text: string): string => ownPolicy()?.createScript(text) ?? text;
