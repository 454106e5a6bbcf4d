const BLOCK = /<!--[^]*?-->|<script((?:\s(?:"[^"]*"|'[^']*'|[^>"'])*)?)(?<!\/)>([^]*?)<\/script\s*>/g;

const blank = (text: string): string => text.replace(/./g, ' ');

/** The scripts of a Vue or Svelte component, each at its own line and offset, with all else made blank. */
export function scriptsOf(component: string): { text: string; lang: 'ts' | 'tsx' } {
  let [text, lang]: [string, 'ts' | 'tsx'] = ['', 'ts'];
  for (const { 0: block, 1: attributes = '', 2: script, index } of component.matchAll(BLOCK)) {
    if (script === undefined || /\btype=["']?[\w/+]*(json|importmap|template)/.test(attributes)) continue;
    if (/\blang=["']?[jt]sx/.test(attributes)) lang = 'tsx';
    const start = index + block.lastIndexOf('</script') - script.length;
    // A script need not end its last statement.
    text += `${blank(component.slice(text.length, start))}${script};`;
  }
  return { text: text + blank(component.slice(text.length)), lang };
}
