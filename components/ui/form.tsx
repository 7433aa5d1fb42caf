'use client';

import type { ComponentProps } from 'react';
import { useHydrated } from './use-hydrated';

/** Takes input only once React listens: earlier typing would be lost, or sent in the URL. */
export function Form({ className, onSubmit, children, ...props }: ComponentProps<'form'>) {
  return (
    <form
      noValidate
      autoComplete="off"
      {...props}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit?.(event);
      }}
    >
      <fieldset disabled={!useHydrated()} className={`min-w-0 ${className ?? ''}`}>
        {children}
      </fieldset>
    </form>
  );
}
