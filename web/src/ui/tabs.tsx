import type { ComponentProps } from 'react';
import { Link, useLocation } from 'wouter';
import { type PlainKey, t } from '../i18n/messages.ts';
import { useAddressChoice } from './address.ts';
import { Page } from './page.tsx';
import classes from './tabs.module.css';

interface Props extends ComponentProps<typeof Page> {
  tabs: [to: string, text: string][];
  /** The lit tab's `to`, where that is not simply the present path. */
  current?: string | undefined;
}

/** A page whose parts each have an address of their own. */
export function TabbedPage({ tabs, current, children, ...page }: Props) {
  const [path] = useLocation();
  return (
    <Page {...page}>
      <nav aria-label={page.title} className="screen-only">
        <div className={classes.tabs}>
          {tabs.map(([to, text]) => (
            <Link key={to} href={to} aria-current={to === (current ?? path) ? 'page' : undefined}>
              {text}
            </Link>
          ))}
        </div>
      </nav>
      {children}
    </Page>
  );
}

/** The heading and tabs that several pages share. `tabs` names each page by its path. */
export function frameOf(title: PlainKey, tabs: Record<string, PlainKey>) {
  return function Frame(page: Pick<Props, 'actions' | 'children'>) {
    const named: Props['tabs'] = Object.entries(tabs).map(([to, key]) => [to, t(key)]);
    return <TabbedPage {...page} title={t(title)} tabs={named} />;
  };
}

/** The view that `?view=` asks for, and the tabs that lead to each. The first needs no query. */
export function useViews<View extends string>(path: string, names: Partial<Record<View, string>>) {
  const views = Object.keys(names) as View[];
  const [view] = useAddressChoice('view', views);
  const addressOf = (one: View) => (one === views[0] ? path : `${path}?view=${one}`);
  const tabs: Props['tabs'] = views.map((one) => [addressOf(one), names[one] as string]);
  return { view, tabs, current: addressOf(view) };
}
