// The build inlines style sheets as text.
declare module "*.css" {
  const text: string;
  export default text;
}

declare module "fairdice:worker" {
  /** The worker's whole script. */
  export default function source(): string;
}
