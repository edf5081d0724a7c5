// Builds JSON Schema for a model's strict mode, which requires every property and allows no others.
import type { JsonObject } from '../domain/json.js';

export function strictObjectSchema(properties: JsonObject): JsonObject {
  const required = Object.keys(properties);
  return { type: 'object', properties, required, additionalProperties: false };
}

/** A strict reply cannot omit a property, so an optional property may be null instead. */
export function nullableSchema(schema: JsonObject): JsonObject {
  return { anyOf: [schema, { type: 'null' }] };
}

export function arraySchema(items: JsonObject): JsonObject {
  return { type: 'array', items };
}
