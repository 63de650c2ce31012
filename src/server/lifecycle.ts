import { auditSteps } from '../audit/lifecycle.ts';
import { circulationSteps } from '../circulation/lifecycle.ts';
import { importSteps } from '../imports/lifecycle.ts';
import type { Lifecycle } from '../lifecycle/steps.ts';
import { mailSteps } from '../mail/lifecycle.ts';
import { MEMBER_INVARIANTS } from '../members/invariants.ts';
import { schoolYearSteps } from '../members/school-year/lifecycle.ts';

/** A feature whose rows refer to members, loans or titles adds its steps here. */
export const LIFECYCLE: Lifecycle = [
  { invariants: MEMBER_INVARIANTS },
  circulationSteps,
  schoolYearSteps,
  importSteps,
  auditSteps,
  mailSteps,
];
