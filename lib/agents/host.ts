// The description of an agent host. Every part is required: a feature that the host lacks is null.
import type { JsonObject } from '../domain/json.js';
import type { AgentStep, HookName } from './protocol/call.js';
import type { HookAnswer } from './protocol/reply.js';

export type Host = HostSettings &
  ({ hooks: HookFormat; protocol: Protocol } | { hooks: null; protocol: Protocol | null });

/** A host that calls the agent hooks. */
export type HookHost = Host & { protocol: Protocol };

interface HostSettings {
  name: string;
  aliases: string[];
  /** The project uses the host if any of these paths exists. */
  markers: string[];
  /** The user uses the host if any of these paths exists. */
  userMarkers(folders: UserFolders): string[];
  /** The project's settings files, relative to the repository root. */
  project: HostFiles | null;
  user(folders: UserFolders): HostFiles;
  server: ServerFormat;
  /** Null if the host always reads the whole of AGENTS.md. */
  instructions: InstructionsFormat | null;
  /** What the user has to do before the host will use the project's files, or the user's own. */
  steps: { project: string | null; user: string | null };
  /** The name of a script in `hooks/`, for a host that takes a script in place of hook commands. */
  script: string | null;
  /** Null if the host needs no approval for read-only tools, or cannot approve them in advance. */
  approvals: ApprovalFormat | null;
  plugin: PluginFormat | null;
}

/** Which file of instructions the host reads. */
export interface InstructionsFormat {
  /** The host reads the first of these that exists, in place of AGENTS.md. */
  files: string[];
  /** True if the first file is to be created where none exists. */
  mayCreate: boolean;
  /** True if the host treats an empty file as if it did not exist. */
  skipsEmpty: boolean;
  /** True if the line `@AGENTS.md` makes the host read that file too. */
  hasImports: boolean;
  /** The host reads no further than this. */
  maxBytes: number | null;
}

/** The files of instructions that the host gives its model when a session starts. */
export interface StartFiles {
  /** The host looks for each of these in every folder from the root to the session's own. */
  names: string[];
  /** The host looks for these only where it finds none of `names`. */
  fallback: string[];
  /** True if each folder falls back by itself, and false if a file in any folder prevents it. */
  fallsBackByFolder?: true;
  /** The project's settings file, if it can give other names in place of `names`. */
  setting?: { file: string; read(settings: unknown): string[] };
  /** Matches the paths of the host's rule files. Their front matter says which are always loaded. */
  rules?: RegExp;
  /** Matches the paths of the files whose `@path` imports the host loads too. */
  importers?: RegExp;
  /** Matches the types of subagent that may get none of these files. */
  withheldFrom?: RegExp;
}

/** How the host's hooks file lists the tools that need no approval. */
export interface ApprovalFormat {
  place: string[];
  /**
   * The prefix of a tool's name, for a server in the host's settings and for the plugin's server.
   */
  prefix: { server: string; plugin: string };
  /** True if a project's list replaces the user's own list instead of adding to it. */
  replacesUserList: boolean;
}

/** How the host packages the hooks, the server and the skill, for all of a user's repositories. */
export interface PluginFormat {
  /** Each of these folders gets a copy of the plugin. The host loads the first. */
  folders(folders: UserFolders): [string, ...string[]];
  /** `manifest` and `server` are relative to the plugin's folder, and may be the same file. */
  manifest: string;
  server: string;
  /** The fields that the server's entry has in the plugin, besides its usual ones. */
  serverFields: JsonObject;
  /** Set for a host that loads only the plugins that its settings name. */
  listing: ((folders: UserFolders) => PluginListing) | null;
}

export interface PluginListing {
  /** The marketplace's folder. The plugin is its subfolder `git-decide`. */
  marketplace: string;
  file: string;
  format: ServerFormat['format'];
  entries: [keys: string[], value: unknown][];
}

/** Where a user's own settings are. */
export interface UserFolders {
  home: string;
  /** XDG's configuration folder. */
  config: string;
  /** Where desktop applications keep settings on this platform. */
  applications: string;
  env: Record<string, string | undefined>;
}

/** Each field lists alternative paths. The first that exists is used, or else the last. */
interface HostFiles {
  server: string[];
  hooks: string[] | null;
}

/** How the host's settings list an MCP server. */
export interface ServerFormat {
  format: 'json' | 'toml';
  /** Returns the keys that lead to the server `name`. `get` reads the file's current content. */
  place(name: string, get: (keys: string[]) => unknown): string[];
  /** `launch` is the command and its arguments. */
  entry(launch: string[]): JsonObject;
  /** True if the host starts a server with neither the user's PATH nor a working directory. */
  needsAbsolutePaths: boolean;
}

/** How the host's settings list hooks. Hosts ask for trust again when a hook's text changes. */
export interface HookFormat {
  /** The value of `--host` in each hook command. */
  flag: string;
  events: Record<AgentStep, string>;
  /** Selects the edit and shell tools. */
  matcher: string;
  /** The values that earlier releases gave `matcher`. Any other value is the user's own. */
  earlierMatchers: string[];
  /** The events for a subagent's start and for a failed command, if the host has them. */
  extras: Partial<Record<HookName, { event: string; matcher?: string }>>;
  /** A POSIX shell expression for the project's root. */
  root: string;
  /** A POSIX shell expression for the value of PATH. */
  path: string;
  /** The handler's field for a PowerShell line. If it is null, one line serves both shells. */
  powershell: string | null;
  /** A flat file lists handlers directly under the event, and has a version. */
  isFlat: boolean;
  /** The value of the handler's `timeout` that means one second. */
  timeoutUnitsPerSecond: number;
}

/**
 * What a host sends to a hook, and what it accepts in reply. Hosts run each other's hooks and
 * borrow each other's names, so every call is read with the `events`, `tools` and `translate` of
 * all hosts.
 */
export interface Protocol {
  /** Lower-case event names besides those in the host's `hooks`. Null means to give no answer. */
  events: Record<string, HookName | null>;
  /** The names of the host's tools, in lower case. */
  tools: { writers: string[]; shells: string[] };
  /**
   * Returns the payload with Claude Code's name added for each field that this host names
   * differently.
   */
  translate(payload: JsonObject): JsonObject;
  /**
   * Whether only this host could have sent the payload, whichever hook it called. `event` is in
   * lower case.
   */
  isUnmistakable(payload: JsonObject, event: string): boolean;
  /**
   * For each other host whose hooks this host runs, a test of whether a call to such a hook came
   * from this host.
   */
  borrowedHooks: Record<string, (payload: JsonObject, env: UserFolders['env']) => boolean>;
  /** The host name that this host's runs are recorded under. */
  runsAs: string;
  startFiles: StartFiles;
  /** The steps at which the host is not known to pass context on to the model. */
  stepsWithoutContext: AgentStep[];
  reply(answer: HookAnswer, step: HookName): JsonObject;
  /**
   * Reads the agent's text from a transcript record. Set for a host that does not send the agent's
   * last message when a turn ends.
   */
  readAgentText: ((record: JsonObject) => string | undefined) | null;
  /** True if the host gives the model both reasons when two hooks files deny the same call. */
  joinsReasons: boolean;
  /** Whether the host expects `{}` when a hook has nothing to say. */
  needsReply: boolean;
}
