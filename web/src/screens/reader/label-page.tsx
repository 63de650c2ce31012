import { IconQrcodeOff } from '@tabler/icons-react';
import { get } from '../../api/calls.ts';
import { useRead } from '../../api/reads.ts';
import { t } from '../../i18n/messages.ts';
import { Empty } from '../../ui/empty.tsx';
import { ButtonLink } from '../../ui/links.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { codeInScan } from '../../ui/scanner/label-address.ts';
import { TitleView } from './title-view.tsx';

/** Where the QR code on a book leads. */
export default function LabelPage() {
  // The router's own decoding leaves a barcode's `/`, `#` and `?` escaped.
  const barcode = codeInScan(location.origin + location.pathname);
  const read = useRead(get('/titles', { barcode }));
  return (
    <Loaded read={read}>
      {({ items: [title] }) =>
        title ? (
          <TitleView id={title.id} barcode={barcode} />
        ) : (
          <Empty icon={IconQrcodeOff} title={t('reader:unknownLabel')} hint={barcode}>
            <ButtonLink to="/catalogue">{t('reader:findABook')}</ButtonLink>
          </Empty>
        )
      }
    </Loaded>
  );
}
