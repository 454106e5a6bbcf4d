import os from 'node:os';
import path from 'node:path';
import type { ComposeFile, Service } from './compose-file.js';
import { type OpenFiles, openOnDisk } from './includes.js';

interface Mount {
  target: string;
  /** A volume's name, or a path on the host. An anonymous volume has none. */
  source?: string;
}

function volumesOf({ volumes }: Service): Mount[] {
  return (volumes ?? []).flatMap((volume): Mount[] => {
    if (typeof volume !== 'string') return volume.type === 'tmpfs' ? [] : [volume];
    const [, source, target = volume] = /^(.+?):(\/[^:]*)/.exec(volume) ?? [];
    return [{ source, target }];
  });
}

/** The way from a mount down to a path in the container, if that is under it. */
function wayDown({ target }: Mount, file: string): string | undefined {
  const way = path.posix.relative(target, file);
  return way.startsWith('..') ? undefined : way;
}

/** Whether what the container writes in a folder is still there for the next container. */
export function outlivesContainer(service: Service, folder: string): boolean {
  return volumesOf(service).some((mount) => mount.source && wayDown(mount, folder) !== undefined);
}

/** Opens the container's paths that come from the host, through its volumes, configs and secrets. */
export function mountedFiles(service: Service, compose: ComposeFile): OpenFiles {
  const granted = (kind: 'configs' | 'secrets', folder: string): (Mount & { content?: string })[] =>
    (service[kind] ?? []).map((grant) => {
      const { source, target = source } = typeof grant === 'string' ? { source: grant } : grant;
      const { file, content } = compose[kind]?.[source] ?? {};
      return { target: path.posix.resolve(folder, target), source: file, content };
    });
  const mounts = [
    ...volumesOf(service).map((mount) => (/^[./~]/.test(mount.source ?? '') ? mount : { target: mount.target })),
    ...granted('configs', '/'),
    ...granted('secrets', '/run/secrets'),
  ].sort((a, b) => b.target.length - a.target.length);

  return (name) => {
    const file = path.posix.resolve('/data', name);
    const mount: (Mount & { content?: string }) | undefined = mounts.find((each) => wayDown(each, file) !== undefined);
    if (mount?.content !== undefined) return [{ file: `${compose.file} (${mount.target})`, text: mount.content }];
    if (!mount?.source) return [];
    const source = mount.source.replace(/^~/, os.homedir());
    return openOnDisk(path.resolve(path.dirname(compose.file), source, wayDown(mount, file) ?? ''));
  };
}
