interface Policy {
  createScriptURL(url: string): string;
}

let policy: Policy | undefined;

/** For the scripts that are started by address: our parts, our worker, and our service worker. */
export function scriptUrl(url: string): string {
  const { trustedTypes } = globalThis as { trustedTypes?: { createPolicy(name: string, rules: Policy): Policy } };
  policy ??= trustedTypes?.createPolicy("fairdice", { createScriptURL: (own) => own });
  return policy?.createScriptURL(url) ?? url;
}
