/** oxc ends the whole process when it overflows its native stack, which takes about twice this. */
const MAX_ESTIMATE = 3000;

const TOKEN = new RegExp(
  [
    String.raw`//.*|/\*[^]*?(?:\*/|$)|'(?:[^'\\\n]|\\.){0,5000}'|"(?:[^"\\\n]|\\.){0,5000}"`,
    // What ends a chain: a separator, a closing tag, or a line that starts a statement without a semicolon before it.
    String.raw`(,|;(?!\s*else\b)|</|/>|(?<=[\w)\]}'"\x60])\r?\n[ \t\r\n]{0,200}(?=[A-Za-z_$@])(?!else\b))`,
    String.raw`([([{\x60])|([)\]}])`,
    String.raw`([-+*/%&|^!~?:=<>.]|\b(?:new|await|yield|typeof|void|delete|do|as|keyof|in|instanceof)\b)`,
  ].join('|'),
  'g',
);
const TEMPLATE_STOP = /\\[^]|\$\{|`/g;

/** Whether a text could nest deeply enough to crash the parser. It adds up open brackets and unfinished chains. */
export function isTooDeepToParse(text: string): boolean {
  if (text.length < MAX_ESTIMATE) return false;
  const outer: { base: number; depth: number; inTemplate: boolean }[] = [];
  let [base, depth] = [0, 0];
  const open = (inTemplate: boolean): void => {
    outer.push({ base, depth: depth + 1, inTemplate });
    base = depth += 2;
  };
  const skipTemplateText = (): void => {
    TEMPLATE_STOP.lastIndex = TOKEN.lastIndex;
    let stop = TEMPLATE_STOP.exec(text)?.[0];
    while (stop?.startsWith('\\')) stop = TEMPLATE_STOP.exec(text)?.[0];
    TOKEN.lastIndex = stop ? TEMPLATE_STOP.lastIndex : text.length;
    if (stop === '${') open(true);
  };

  TOKEN.lastIndex = 0;
  for (let token; depth <= MAX_ESTIMATE && (token = TOKEN.exec(text));) {
    if (token[1]) depth = base;
    else if (token[2] === '`') skipTemplateText();
    else if (token[2]) open(false);
    else if (token[4]) depth++;
    else if (token[3]) {
      const closed = outer.pop() ?? { base, depth, inTemplate: false };
      ({ base, depth } = closed);
      if (closed.inTemplate) skipTemplateText();
    }
  }
  return depth > MAX_ESTIMATE;
}
