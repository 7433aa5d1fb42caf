import { LogIn } from 'lucide-react';

/** Plain links: the router would fetch them, and the content policy stops a form from leaving the site. */
export function ProviderButtons({ links }: { links: { label: string; href: string }[] }) {
  return (
    <div className="space-y-2">
      {links.map(({ label, href }) => (
        <a
          key={href}
          href={href}
          className="flex min-h-10 items-center justify-center gap-2 rounded-md bg-action px-3.5 py-2 font-medium wrap-anywhere text-on-action shadow-card transition-colors hover:bg-action-hover"
        >
          <LogIn />
          Continue with {label}
        </a>
      ))}
    </div>
  );
}
