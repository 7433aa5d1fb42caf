export const OUTPUT_FORMATS = ['json', 'dotenv', 'shell'] as const;
export type OutputFormat = (typeof OUTPUT_FORMATS)[number];

/** Variables that steer the user's own shell and tools, which no template may set. */
const RESERVED =
  /^(\d|(PATH|HOME|USER|LOGNAME|SHELL|SHELLOPTS|PWD|OLDPWD|IFS|ENV|CDPATH|TERM|TMPDIR|LANG|EDITOR|VISUAL|PAGER|PS\d|PROMPT_COMMAND|E?UID|PPID|ZDOTDIR|RUBYOPT|RUBYLIB|PERL5\w+|PYTHON\w*|CLASSPATH|KUBECONFIG|DOCKER_HOST|BROWSER|\w*_CA_BUNDLE|\w*JAVA_(TOOL_)?OPTIONS|NODE_(OPTIONS|PATH|EXTRA_CA_CERTS|TLS_\w+)|(HTTPS?|ALL|NO)_PROXY)$|(ANSIBLE|AWS|BASH|DYLD|GIT|LC|LD|NPM_CONFIG|PIP|SSL_CERT|SSH_(AUTH|ASKPASS)|STACKLEASE|XDG)(_|$))/;

/** `app.DatabaseURL` is `APP_DATABASE_URL`. */
function variableName(key: string): string {
  const name = key
    .replace(/([a-z0-9])([A-Z])/g, '$1_$2')
    .replace(/([A-Z])([A-Z][a-z]{2}|Id)/g, '$1_$2')
    .replace(/\W+/g, '_')
    .toUpperCase();
  return RESERVED.test(name) ? `OUTPUT_${name}` : name;
}

/** Of two keys that come to one name, the later gets a number. */
export function asVariables(outputs: Record<string, string>): Record<string, string> {
  const variables = new Map<string, string>();
  for (const key of Object.keys(outputs).sort()) {
    let name = variableName(key);
    for (let number = 2; variables.has(name); number++) name = `${variableName(key)}_${number}`;
    variables.set(name, outputs[key] ?? '');
  }
  return Object.fromEntries(variables);
}

const BARE = /^[\w@%+=:,./-]*$/;

function forShell(value: string): string {
  return BARE.test(value) ? value : `'${value.replaceAll("'", () => "'\\''")}'`;
}

/** Single quotes mean the same to every reader. With one in the value, it is safe to source at least. */
function forDotenv(value: string): string {
  return value.includes("'") ? `"${value.replace(/["\\$`]/g, '\\$&')}"` : forShell(value);
}

export function formatOutputs(format: OutputFormat, outputs: Record<string, string>): string {
  if (format === 'json') return `${JSON.stringify(outputs, null, 2)}\n`;
  return Object.entries(asVariables(outputs))
    .map(([name, value]) =>
      format === 'shell' ? `export ${name}=${forShell(value)}\n` : `${name}=${forDotenv(value)}\n`,
    )
    .join('');
}
