import { isVendored } from '../domain/places.js';

/** A piece of infrastructure, and the word that a decision about it would use. */
export interface InfrastructurePiece {
  name: string;
  word: string;
}

interface Tool {
  name: string;
  files: RegExp;
  /** Matches what a file declares. Without this pattern, having the file at all is the choice. */
  declares?: RegExp;
}

const TOOLS: Tool[] = [
  {
    name: 'Terraform',
    files: /\.(?:tf|tofu)$/,
    declares: /^ {0,8}(?:resource|module) +"([\w-]+)"/gm,
  },
  {
    name: 'Compose',
    files: /(?:^|\/)(?:docker-)?compose[\w.-]{0,40}\.ya?ml$/,
    declares: /^ {1,8}image: +["']?(?:[\w.:-]{1,80}\/){0,4}([\w.-]+)/gm,
  },
  { name: 'Docker', files: /(?:^|\/)(?:Docker|Container)file(?:\.[\w-]+)?$|\.[Dd]ockerfile$/ },
  { name: 'Helm', files: /(?:^|\/)Chart\.yaml$/, declares: /^ {0,4}- name: +["']?([\w.-]+)/gm },
  {
    name: 'Kubernetes',
    files: /(?:^|\/)(?:k8s|kubernetes)\/.{1,200}\.ya?ml$|(?:^|\/)kustomization\.ya?ml$/,
    declares: /^kind: +(Deployment|StatefulSet|DaemonSet|CronJob|Ingress)\b/gm,
  },
  { name: 'Bicep', files: /\.bicep$/, declares: /^resource \w+ '[\w.]+\/(\w+)/gm },
  { name: 'Serverless', files: /(?:^|\/)serverless\.ya?ml$/ },
  { name: 'Pulumi', files: /(?:^|\/)Pulumi\.ya?ml$/ },
  { name: 'CDK', files: /(?:^|\/)cdk\.json$/ },
  { name: 'Fly', files: /(?:^|\/)fly\.toml$/ },
];

export function findInfrastructureTool(path: string): Tool | undefined {
  const tool = TOOLS.find(({ files }) => files.test(path));
  return tool && !isVendored(path) ? tool : undefined;
}

/**
 * Returns the kinds of infrastructure that a file sets up, ignoring tags, versions and settings.
 */
export function listInfrastructurePieces(path: string, text: string | null): InfrastructurePiece[] {
  const tool = findInfrastructureTool(path);
  if (!tool || text === null) return [];
  const names = tool.declares
    ? [...text.matchAll(tool.declares)].map((match) => match[1] ?? '')
    : [];
  if (names.length === 0)
    return tool.name === 'Terraform' ? [] : [{ name: tool.name, word: tool.name }];
  // A resource type starts with its provider: aws_sqs_queue is about SQS.
  return [...new Set(names)].map((name) => ({ name, word: name.split('_')[1] ?? name }));
}
