const notices = new Set<string>();

export function notice(message: string): void {
  notices.add(message);
}

/** What got in the way of following imports since the last call, such as a broken tsconfig.json. One line each. */
export function takeNotices(): string[] {
  const taken = [...notices];
  notices.clear();
  return taken;
}
