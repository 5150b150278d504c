// What both elements take in JSX. It is spelt out, so that a project with no React needs none of React's types.

export interface JsxProps<Element> {
  key?: string | number | null | undefined;
  ref?: { current: Element | null } | ((element: Element | null) => void) | null | undefined;
  id?: string | undefined;
  className?: string | undefined;
  style?: object | undefined;
  hidden?: boolean | undefined;
  "page-url"?: string | undefined;
  lang?: string | undefined;
  theme?: "light" | "dark" | undefined;
}
