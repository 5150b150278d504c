// A site's own copy of the page is the published page with one block of settings, and nothing else of its own.

export const places = ["game", "unusual", "history", "chain"] as const;
export type Place = (typeof places)[number];

export interface Site {
  name?: string;
  /** The public key that the name stands for, in lower-case hex. */
  key?: string;
  /** As #rrggbb. */
  colour?: string;
  home?: string;
  /** The first is for a browser that asks for none of them. */
  languages?: string[];
  places?: string[];
}

/** Only the page fills this in, so that no host of the widget and no link can give a name to a key. */
export const site: Site = {};

/** A list that is absent leaves nothing out. */
export const isListed = (list: string[] | undefined, name: string): boolean => list?.includes(name) ?? true;
export const hasPlace = (place: Place): boolean => isListed(site.places, place);
