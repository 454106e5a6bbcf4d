// Reads expressions from text that is not parsed, such as an excerpt or a message.

const TOKEN =
  /\s*(?:\/\/.{0,200}\s*|\/\*[^*]{0,200}\*\/\s*){0,3}((['"`])(?:\\[^]|(?!\2)[^\\\r\n])*\2|[\w$#]+|[!=]==?|\?[?.]|\S)/y;
const MAX_TOKENS = 60;
export const KEEPS_TEXT = /^(String|encodeURIComponent)$/;

interface Token {
  text: string;
  end: number;
}

const isOperand = (text = ''): boolean => /^([\w$#]|['"`].)/.test(text) && !/^(as|satisfies|await|typeof)$/.test(text);

function tokensAt(text: string, start: number): Token[] {
  const tokens: Token[] = [];
  TOKEN.lastIndex = start;
  for (let match = TOKEN.exec(text); match?.[1] && tokens.length < MAX_TOKENS; match = TOKEN.exec(text)) {
    const last = tokens.at(-1)?.text;
    const startsStatement = isOperand(match[1]) && (isOperand(last) || last === ')' || last === ']');
    if (startsStatement || /^[;{}=+\\/'"`]$/.test(match[1])) break;
    tokens.push({ text: match[1], end: TOKEN.lastIndex });
  }
  return tokens;
}

/** The strings and names that the expression at an offset can give: not those it compares, or looks something up by. */
export function outcomesAt(text: string, start: number, isList: boolean): Token[] {
  const tokens = tokensAt(text, start);
  const outcomes: Token[] = [];
  const brackets: ('group' | 'lookup')[] = [];
  for (const [index, token] of tokens.entries()) {
    const [earlier = '', before = '', after = ''] = [-2, -1, 1].map((step) => tokens[index + step]?.text);
    if (token.text === '(' || token.text === '[') {
      const isGroup = token.text === '(' && (!/^[\w$#>)]/.test(before) || KEEPS_TEXT.test(before));
      brackets.push(isGroup ? 'group' : 'lookup');
    } else if (/^[)\]]$/.test(token.text) ? !brackets.pop() : token.text === ',' && !isList && brackets.length === 0) {
      break;
    } else if (isOperand(token.text) && !/^[!=]=/.test(before) && !/^([!=]=|\?\.|[.([?<]$)/.test(after)) {
      // The default in `config.get('NAME', 'text')`.
      const isDefault = before === ',' && after === ')' && /^['"`]/.test(earlier);
      if (isDefault || !brackets.includes('lookup')) outcomes.push(token);
    }
  }
  return outcomes;
}
