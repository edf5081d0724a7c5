// Defines the subset of JSON Schema that every host accepts, which has no unions, references or
// nullable types.

export interface Schema {
  type: 'string' | 'integer' | 'boolean' | 'array' | 'object';
  description?: string;
  default?: string | number | boolean;
  enum?: readonly string[];
  minimum?: number;
  items?: Schema;
  properties?: Properties;
  required?: readonly string[];
  /** `false` refuses other keys, and a schema describes their values. */
  additionalProperties?: false | Schema;
  /**
   * Converts another form of the value before it is checked. Being a function, this is left out of
   * the schema's JSON.
   */
  coerce?(given: unknown): unknown;
  /**
   * Replaces the check, for a list in which one bad item must not fail the whole call. Being a
   * function, this is left out of the schema's JSON.
   */
  take?(given: unknown): unknown;
}

export type Properties = Record<string, Schema>;

/** The type of a checked value. */
export type Value<S> = S extends { enum: readonly (infer Choice)[] }
  ? Choice
  : S extends { items: infer Item }
    ? Value<Item>[]
    : S extends { properties: infer P }
      ? Values<P, S extends { required: readonly (infer Name)[] } ? Name : never>
      : S extends { type: infer Type extends keyof PlainTypes }
        ? PlainTypes[Type]
        : never;

export type Values<P, Required> = {
  [Name in keyof P]: Name extends Required
    ? Value<P[Name]>
    : P[Name] extends { default: string | number | boolean }
      ? Value<P[Name]>
      : Value<P[Name]> | undefined;
};

interface PlainTypes {
  string: string;
  integer: number;
  boolean: boolean;
  object: Record<string, string>;
}

interface Described<Type> {
  type: Type;
  description: string;
}

type Count = Described<'integer'> & { minimum: number; default: number };

export function text(description: string): Described<'string'> {
  return { type: 'string', description };
}

export function texts(description: string): Described<'array'> & { items: { type: 'string' } } {
  return { type: 'array', items: { type: 'string' }, description };
}

export function choice<const Choice extends string>(
  choices: readonly Choice[],
  description: string,
): Described<'string'> & { enum: readonly Choice[] } {
  return { type: 'string', enum: choices, description };
}

export function flag(description: string): Described<'boolean'> & { default: boolean } {
  return { type: 'boolean', default: false, description };
}

export function count(fallback: number, description: string): Count {
  return { type: 'integer', minimum: Math.min(1, fallback), default: fallback, description };
}

/**
 * Removes the descriptions, for a tool that has the same parameters as another tool. Each
 * description costs tokens in the context of every host's model.
 */
export function removeDescriptions(properties: Properties): Properties {
  const strip = ({ description: _, items, properties: own, ...rest }: Schema): Schema => ({
    ...rest,
    ...(items && { items: strip(items) }),
    ...(own && { properties: removeDescriptions(own) }),
  });
  return Object.fromEntries(
    Object.entries(properties).map(([name, schema]) => [name, strip(schema)]),
  );
}
