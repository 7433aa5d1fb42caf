import { MASK, patternOf } from './secrets';

const raw = String.raw;
const NAME = raw`(?:password|passwd|passphrase|_pass|_pwd|secret(?:_?(?:key|string))?|(?<!service)token|(?:api|access|private)[_-]?key|signature|credentials?)`;
const QUOTE = raw`\\?["']`;
/** A function, a variable or an ARN after such a name is no secret. */
const NO_SECRET = raw`(?![[{$]|arn:|[|>][-+]?\s|!(?:Ref|Sub|GetAtt|If|Join|ImportValue|FindInMap|Select)\b)`;
const VALUE = raw`(?:(?<quote>${QUOTE})${NO_SECRET}(?<quoted>[^\n]{1,1000}?)\k<quote>|(?!${QUOTE})${NO_SECRET}(?<bare>\S{1,1000}))`;
const IS = raw`(?:${QUOTE})?[ \t]{0,40}(?:=[ \t]{0,40}|:[ \t]{1,40}|:(?=${QUOTE}))`;

/** The secret is in the group `bare` or `quoted`. */
const PATTERNS = [
  raw`-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----(?<bare>[^]{1,8000}?)(?=-----END|$)`,
  raw`\b(?:Bearer|Basic) (?<bare>[\w.~+/=-]{16,})`,
  raw`://[^\s/:@]{1,200}:${NO_SECRET}(?<bare>[^\s/@]{1,200})@`,
  raw`\b(?<bare>(?:AKIA|ASIA)[A-Z0-9]{16})\b`,
  // What follows a name is only looked at, since the next name may stand in it.
  raw`${NAME}(?=${IS}${VALUE})`,
  raw`(?<![^\n])[ \t-]{0,80}[\w.-]{0,80}?${NAME}: {1,40}(?![ "'])${NO_SECRET}(?<bare>.{1,1000})`,
  raw`(?:--[\w-]{0,40}?${NAME}|${NAME} (?:to|is)(?= ${QUOTE})) ${VALUE}`,
  // A container's variable, and a block of YAML.
  raw`${NAME}(?:${QUOTE})?,?\s{1,80}(?:${QUOTE})?Value${IS}${VALUE}`,
  raw`${NAME}: {1,40}[|>][-+]?\n(?<indent> {1,80})(?! )${NO_SECRET}(?<bare>.+(?:\n\k<indent>.*){0,200})`,
].map((source) => new RegExp(source, 'dgi'));

/**
 * Hides the known secrets and what looks like one, in text that can hold some which the portal was
 * never told. All are found before any is hidden, since a mask could cover the name before another.
 */
export function maskLikelySecrets(text: string, known: readonly string[] = []): string {
  const anyKnown = patternOf(known);
  const ranges = [
    ...PATTERNS.flatMap((pattern) =>
      Array.from(
        text.matchAll(pattern),
        ({ indices }) => indices?.groups?.quoted ?? indices?.groups?.bare,
      ),
    ),
    ...Array.from(
      anyKnown ? text.matchAll(anyKnown) : [],
      (match) => [match.index, match.index + match[0].length] as const,
    ),
  ].filter((range) => range !== undefined);

  let masked = '';
  let shownTo = -1;
  for (const [from, to] of ranges.sort(([one], [other]) => one - other)) {
    if (from > shownTo) masked += text.slice(Math.max(shownTo, 0), from) + MASK;
    shownTo = Math.max(shownTo, to);
  }
  return masked + text.slice(Math.max(shownTo, 0));
}
