let notices = new Map<string, string | undefined>();

/** `unread` is the source or settings file whose content is missed. */
export function notice(message: string, unread?: string): void {
  notices.set(message, unread);
}

/** The files that the notices not yet taken say could not be read. */
export function unreadFiles(): string[] {
  return [...notices.values()].filter((file) => file !== undefined);
}

/** What got in the way of following imports since the last call, such as a broken tsconfig.json. One line each. */
export function takeNotices(): string[] {
  const taken = [...notices.keys()];
  notices.clear();
  return taken;
}

/** Runs work on another version of the project, whose faults are no news. */
export function withoutNotices(work: () => void): void {
  const kept = notices;
  notices = new Map();
  try {
    work();
  } finally {
    notices = kept;
  }
}
