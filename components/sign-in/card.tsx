import type { ReactNode } from 'react';

export function SignInCard({
  title,
  lead,
  children,
}: {
  title: string;
  lead?: ReactNode;
  children: ReactNode;
}) {
  return (
    <div className="space-y-5 card p-6">
      <div>
        <h1 className="text-lg font-semibold tracking-tight">{title}</h1>
        {lead && <p className="mt-1 wrap-anywhere text-muted">{lead}</p>}
      </div>
      {children}
    </div>
  );
}
