import { relative } from 'node:path';
import picomatch from 'picomatch';
import { TestRunner } from 'vitest';
import { WHOLE_FILES } from './suites.ts';

/** Leaves out the other suite's half of a split file. Vitest's own filters would call it skipped. */
export default class SuiteRunner extends TestRunner {
  async importFile(path, source) {
    await super.importFile(path, source);
    const suite = this.injectValue('mode');
    if (picomatch.isMatch(relative(this.config.root, path), WHOLE_FILES[suite], { windows: true }))
      return;
    const { tasks } = TestRunner.getCurrentSuite();
    const suiteOf = ({ options }) => (options?.meta?.needsPostgres ? 'slow' : 'quick');
    tasks.splice(0, tasks.length, ...tasks.filter((task) => suiteOf(task) === suite));
  }
}
