// Supplied by the build.

declare module "fairdice:core" {
  export default function createCore(): Promise<unknown>;
}

declare const FAIRDICE_VERSION: string;
