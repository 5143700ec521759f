/** What the server says of the document, and so what a frame or a worker is given. */
interface ReplaySettings {
  /** The capture's own address. */
  url: string;
  timestamp: string;
  /** The modifier of links to other pages. */
  modifier: string;
  /** The capture's time, in milliseconds. */
  time: string;
  /** Set behind the proxy, where addresses stay as they are. */
  proxy?: string;
}

/** What the parts of the script share. Rewritten scripts reach it as `__wa`. */
interface Replay extends ReplaySettings {
  install(settings: ReplaySettings): void;
  settings(): ReplaySettings;

  /** Lets change edit the arguments of a method or a constructor, where there is one. */
  patch(owner: any, name: string, change: (args: any[], target: any) => void): void;
  /** Passes a property's value through get and set, where there is such a property. */
  filter(owner: any, name: string, get?: Filter | null, set?: Filter): void;

  /** The address on the live web for which an absolute one on the replay site stands. */
  original(address: string): string;
  /** The web address that a link names, or null if it names none. */
  resolve(link: unknown, base?: string): URL | null;
  archival(link: unknown, modifier: string, base?: string): string;

  css(text: unknown): string;
  markup(text: unknown): string;
  attribute(tag: string, name: string, value: string, get: (name: string) => string): string;
  mend(root: Node): void;

  at<T>(value: T): T;
  importer(load: Loader, base: string): Loader;
  view(value: unknown): unknown;
  to(receiver: unknown): unknown;
}

type Filter = (value: any, target: any) => unknown;
type Loader = (specifier: unknown, options?: unknown) => Promise<unknown>;

declare const wa: Replay;
