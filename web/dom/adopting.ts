/** A property that was set before its element was defined would hide the accessor. */
export function adoptProperty(element: HTMLElement, name: string): void {
  if (!Object.hasOwn(element, name)) return;
  const value = Reflect.get(element, name);
  Reflect.deleteProperty(element, name);
  Reflect.set(element, name, value);
}
