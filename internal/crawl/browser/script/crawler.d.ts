/** What a behaviour has done: the last part of a text's key, and what fills it in. */
interface Deed {
  did: string;
  what?: string;
}

/** A behaviour yields after each thing that it does, and goes on when the page is at rest. */
type Doing = AsyncGenerator<Deed | string | undefined, void>;

interface Stored {
  local: Record<string, string> | null;
  session: Record<string, string> | null;
}

declare const crawler: {
  behaviours: Record<string, (...args: string[]) => Doing>;
  all(selector: string): HTMLElement[];
  find(wanted: string): HTMLElement | undefined;
  controls(): HTMLElement[];
  isShown(element: Element): boolean;
  label(element: HTMLElement): string;
  click(element: HTMLElement, mayLeave?: boolean): Deed;
  sleep(milliseconds: number): Promise<void>;
  begin(doing: Doing): void;
  next(): Promise<Deed | null>;
  rest(milliseconds: number): Promise<boolean>;
  newLinks(): string[][];
  text(): string;
  storage(): Record<string, Stored>;
  restore(stored: Record<string, Stored>): void;
  passwords(): string[];
};
