import type { NextResponse } from 'next/server';
import { cookieOf, SESSION_SECONDS } from '@/lib/server/auth/authenticate';
import type { Runtime } from '@/lib/server/services/context';

interface Jar {
  get(name: string): { value: string } | undefined;
}

export function setSession(runtime: Runtime, response: NextResponse, token: string): void {
  const { name, options } = cookieOf(runtime, 'session');
  response.cookies.set(name, token, { ...options, maxAge: SESSION_SECONDS });
}

/** A cookie that the browser can neither read nor make up, and that counts only for `seconds`. */
export function sealedCookie<Value>(runtime: Runtime, purpose: string, seconds: number) {
  const { name, options } = cookieOf(runtime, purpose);
  return {
    set(response: NextResponse, value: Value): void {
      const text = JSON.stringify({ value, until: Date.now() + seconds * 1000 });
      response.cookies.set(name, runtime.keyring.seal(text, name), { ...options, maxAge: seconds });
    },
    clear: (response: NextResponse) =>
      void response.cookies.set(name, '', { ...options, maxAge: 0 }),
    read(jar: Jar): Value | undefined {
      try {
        const text = runtime.keyring.open(jar.get(name)?.value ?? '', name);
        const { value, until } = JSON.parse(text) as { value: Value; until: number };
        return until > Date.now() ? value : undefined;
      } catch {
        return undefined;
      }
    },
  };
}

/** Not in the address, where anyone could put words into the portal's mouth. */
export function refusalCookie(runtime: Runtime) {
  return sealedCookie<string>(runtime, 'refusal', 300);
}
