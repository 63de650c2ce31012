import { Link, useLocation } from 'wouter';
import { useSession } from '../api/session.ts';
import { useUnresolvedCount } from '../components/scans/desk-outbox.ts';
import { instructions } from '../components/scans/instructions.ts';
import { t } from '../i18n/messages.ts';
import { Tag } from '../ui/tag.tsx';
import classes from './frame.module.css';
import { mayOpen, PAGES } from './pages.ts';

const SECTIONS = ['lending', 'collection', 'manage', 'reading'] as const;

/** Refused scans and instructions, which would go unseen on other pages. */
function DeskCount() {
  const count = useUnresolvedCount() + instructions.usePart(({ length }) => length);
  return count > 0 && <Tag tone="bad">{count}</Tag>;
}

function useLinks() {
  const session = useSession();

  const [path] = useLocation();
  const links = PAGES.filter((page) => mayOpen(session, page)).flatMap(({ link, path }) =>
    link ? [{ ...link, to: path, text: t(`shell:pages.${link.label}`) }] : [],
  );
  const [current] = links
    .filter(({ to }) => `${path}/`.startsWith(`${to}/`))
    .sort((a, b) => b.to.length - a.to.length);
  return links.map((link) => ({
    section: link.section,
    element: (
      <Link
        key={link.to}
        href={link.to}
        className={classes.link}
        aria-current={link === current ? 'page' : undefined}
      >
        <link.icon size={20} stroke={1.7} aria-hidden />
        {link.text}
        {link.to === '/desk' && <DeskCount />}
      </Link>
    ),
  }));
}

/** For those who work here. A helper's list holds the desk and nothing else. */
export function SideLinks() {
  const links = useLinks();
  const sections = useSession().role === 'helper' ? SECTIONS.slice(0, 1) : SECTIONS;
  return (
    <nav aria-label={t('shell:navigation')} className={classes.sections}>
      {sections.map((section) => {
        const own = links.filter((link) => link.section === section);
        return (
          own.length > 0 && (
            <div key={section}>
              <div className={classes.heading}>{t(`shell:sections.${section}`)}</div>
              {own.map((link) => link.element)}
            </div>
          )
        );
      })}
    </nav>
  );
}

/** For readers: under the thumb on a phone, in the header on a wider screen. */
export function TabLinks() {
  return (
    <nav aria-label={t('shell:navigation')} className={classes.tabs}>
      {useLinks().map((link) => link.element)}
    </nav>
  );
}
