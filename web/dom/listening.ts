/** The type of `addEventListener`, for an element with events of its own. */
export type Listening<Events> = (<Name extends keyof Events>(
  type: Name,
  listener: (event: Events[Name]) => unknown,
  options?: boolean | AddEventListenerOptions,
) => void) &
  HTMLElement["addEventListener"];
