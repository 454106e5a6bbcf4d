const SECRET_NAME = String.raw`[\w$-]{0,60}(?:password|passwd|pass|pwd|secret|token|api_?key|auth)[\w$]{0,30}`;

/** In each, the last group is the secret. */
const SECRETS = [
  /(:\/\/[^\s:/@'"`]{0,200}:)([^\s'"`]{1,500})(?=@)/g,
  new RegExp(
    String.raw`(\b${SECRET_NAME}['"]?\s*(?::\s*string\s*)?[:=]\s*(?:[\w$.]{1,100}\s*(?:\|\||\?\?)\s*)?(['"\`]))((?:\\.|(?!\2)[^\\\r\n])+)`,
    'gi',
  ),
  /(\.auth\(\s*(?:(?:['"`])[^'"`\r\n]*['"`]\s*,\s*)?['"`])([^'"`\r\n]+)/g,
];

/** Source text with its passwords and tokens starred out. The length stays, so columns still hold. */
export function maskSecrets(text: string): string {
  return SECRETS.reduce((masked, pattern) => {
    return masked.replace(pattern, (match, before: string) => {
      const secret = match.slice(before.length);
      return secret.startsWith('${') ? match : before + '*'.repeat(secret.length);
    });
  }, text);
}
