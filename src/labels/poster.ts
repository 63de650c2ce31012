import type { LibrarySettings } from '../../shared/api/settings.ts';
import type { QueryOf } from '../../shared/api/types.ts';
import { translator } from '../i18n/translator.ts';
import { appAddress } from './address.ts';
import { html } from './html.ts';
import type { Printout } from './printout.ts';
import { qrCode } from './symbols.ts';

export async function poster(settings: LibrarySettings, job: QueryOf<'GET /labels/poster'>) {
  const { t } = translator(settings.language);
  const url = appAddress(settings, job.address);
  const page = html`<div class="stack" style="padding: 15mm; gap: 6mm; font-size: 18pt">
    <p class="lines" style="font-size: 24pt">${settings.libraryName}</p>
    <h1 style="font-size: 44pt">${t('printouts:invitation')}</h1>
    ${await qrCode(url, 130)}
    <p>${t('printouts:instruction')}</p>
    <p class="strong">${url}</p>
  </div>`;
  return { name: 'poster', paper: job.paper ?? 'A4', pages: [page] } satisfies Printout;
}
