import type { CreatedBy, ResponseOf, RouteName, StatusOf } from '../../shared/api/types.ts';

/** The members whom an answer names. Erasing one of them blanks the stored answer. */
export type Subjects = readonly (number | null)[];

/** What the audit log says that a write was about. */
export interface AuditEvent {
  /** The address of what was acted on, where that is not the request's own. */
  target?: string | undefined;
  memberId?: number | null | undefined;
  loanId?: number | undefined;
  bookId?: number | undefined;
  /** Codes and counts only: erasing a member does not look in here. */
  details?: object | undefined;
}

/** `show` is called only where the caller asked for the whole resource. */
interface Creation<Resource> {
  id: number;
  /** Left out where it is the request's own address followed by the id. */
  location?: string;
  show(): Resource | Promise<Resource>;
  subjects: Subjects;
}

type Body<Value> = [Value] extends [undefined]
  ? { value?: undefined }
  : { value: Value; subjects: Subjects; location?: string };

/** The status can be left out where it is the route's only one, or its 200. */
type Status<Code, Others> = [Others] extends [never]
  ? { status?: Code }
  : Code extends 200
    ? { status?: 200 }
    : { status: Code };

type Answer<Name extends RouteName, Code = StatusOf<Name>> = Code extends unknown
  ? [Code, CreatedBy<Name>] extends [201, object]
    ? Creation<CreatedBy<Name>>
    : Body<ResponseOf<Name, Code>> & Status<Code, Exclude<StatusOf<Name>, Code>>
  : never;

/** What the handler of a write returns: one of the answers that its route declares. */
export type Result<Name extends RouteName> = Answer<Name> & { event?: AuditEvent };

export interface AnyResult extends Partial<Creation<unknown>> {
  status?: number;
  value?: unknown;
  event?: AuditEvent;
}
