/** What is to be started with the computer, and for whom. */
export interface Service {
  /** Node, the program and its arguments. */
  command: [string, ...string[]];
  /** The account that it runs as. */
  account: { name: string; uid: number; home: string };
  /** For the whole computer, which takes an administrator; else in one account's own session. */
  isSystemWide: boolean;
  /** Where the settings and, without a journal, the log are kept. */
  folder: string;
}

export type CommandLine = [string, ...string[]];

/** How one service manager is told of a service. Making a plan changes nothing. */
export interface Plan {
  file: string;
  text: string;
  encoding?: 'utf16le';
  /** Ends a running one. These fail where there is none, which is no fault. */
  stop: CommandLine[];
  start: CommandLine[];
  /** Where the output is read: a file that the service writes, or else the manager's own command. */
  log: string;
  writesLog: boolean;
  starts: string;
}
