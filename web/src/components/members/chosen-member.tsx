import { Button } from '@mantine/core';
import { IconX } from '@tabler/icons-react';
import { get } from '../../api/calls.ts';
import { useRead } from '../../api/reads.ts';
import { labelled } from '../../i18n/messages.ts';
import { useAddressValue } from '../../ui/address.ts';

/** Shows that the address narrows a list to one member, and takes that off. */
export function ChosenMember({ name, label }: { name: string; label: string }) {
  const [id, setId] = useAddressValue(name);
  const { data } = useRead(id ? get(`/members/${Number(id)}`) : null);
  if (!id) return null;
  return (
    <Button
      variant="light"
      rightSection={<IconX size={16} aria-hidden />}
      onClick={() => setId('')}
    >
      {labelled(label, data?.name ?? id)}
    </Button>
  );
}
