const VENDOR =
  /^(adobe|amazon|apache|atlassian|aws|azure|eclipse|facebook|gcp|gnu|google|hashicorp|ibm|microsoft|mozilla|netflix|oracle)$/i;

/** True for a word that people leave off a product's name: "Apache Kafka" is Kafka. */
export function isVendor(word: string): boolean {
  return VENDOR.test(word);
}
