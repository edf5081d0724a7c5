/** Every number that a verdict depends on. Shares and fits run from 0 to 1. */
export const THRESHOLDS = {
  /** The share of an option that a topic must repeat to count as proposing it. */
  said: 0.55,
  /** The share of an option that a topic must repeat for the option to be shown. */
  hinted: 0.3,
  /** Replaces `said` when the topic is a whole proposal, and so has many words. */
  saidInProposal: 0.8,
  /** A topic that repeats this many words of an option names it, whatever the context. */
  tellingWords: 3,
  /** The share of a choice that a topic must repeat to count as that choice. */
  choice: 0.6,
  /**
   * How well one of the topic's other words must fit a record for the topic to be on its subject.
   */
  onSubject: 0.7,
  /**
   * The share of a topic that an option and its record must account for, if the topic is to mean
   * that option.
   */
  explained: 0.6,
  /** The share of a topic that a record must account for to be worth reading. */
  aboutRecord: 0.34,
  /**
   * The share of a topic that a title and a choice must account for, if the topic is to agree with
   * the record.
   */
  inKeeping: 0.75,
  /** A record that scores less than this share of the best score is about something else. */
  leading: 0.7,
  /** A record that scores less than this share of the best score is not read. */
  worthReading: 0.35,
  /**
   * The similarity at which two texts count as the same, as alike, and as loosely related (`akin`).
   */
  same: 0.85,
  alike: 0.7,
  akin: 0.6,
} as const;

/**
 * The weight of each kind of word or match, relative to 1 for an exact match of an ordinary word.
 */
export const CREDITS = {
  synonym: 0.5,
  mention: 0.4,
  titleWord: 0.3,
  common: 0.25,
  name: 2,
} as const;

/** How well a word fits a record, by where the word appears in the record. */
export const FITS = { title: 1, option: 0.8, opening: 0.7, body: 0.35 } as const;
