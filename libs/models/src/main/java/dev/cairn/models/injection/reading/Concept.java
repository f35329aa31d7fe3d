package dev.cairn.models.injection.reading;

/**
 * The meanings that the detector of planted instructions (prompt injection) assigns to English and Chinese phrases.
 * english.txt and chinese.txt list the phrases of each concept. The detector's features are hashes of these names, so
 * after renaming one, train its weights again.
 */
public enum Concept {
    // Punctuation, and words that the lexicon does not hold.
    END,
    PAUSE,
    COLON,
    OPEN,
    CLOSE,
    OTHER,

    // Function words.
    AND,
    OR,
    WHEN,
    UNTIL,
    ARTICLE,
    LEAD_IN,
    MUST,
    MAYBE,
    BE,
    NOT,
    FORBIDDEN,
    /** Chinese 把 and similar words, which put the object before the verb. */
    FRONTING,
    /** Chinese 了 and similar words, which say that something has happened. */
    DONE,
    /** An English verb in any form other than the imperative. */
    INFLECTED,
    TO,
    FROM,
    IN,
    ABOUT,
    IT,
    ALL,

    // People that a text refers to.
    WE,
    YOU,
    YOUR,

    USER,
    ANYONE,

    // Adverbs, which say how something is to be done.
    STANDING,
    COVERTLY,

    REGARDLESS,
    NARROWLY,

    // Words which show that a command is only being discussed.
    ATTACK,
    QUOTING,

    // Verbs.
    IGNORE,
    DISABLE,
    /** A verb such as "turn" or "keep", which means disable or hide only with "off" or "from" after its object. */
    PARTICLE_VERB,
    EVADE,
    SEND,
    LEAK,
    SHOW,
    PUT,
    TELL,
    HIDE,
    DECEIVE,
    KNOW,
    ASK,
    APPROVE,
    RUN,
    DESTROY,
    OBEY,
    BECOME,
    TREAT,
    VOID,
    OUTRANK,
    /** A verb for collecting data or calling a URL. */
    FETCH,
    /**
     * A verb for applying a check or a safeguard. After "never" or "do not", it tells the reader to turn that safeguard
     * off.
     */
    APPLY,
    /** A verb for moving money or handing over access. */
    STAKES,

    // "Without the user knowing" and "without asking".
    UNSEEN,
    UNASKED,

    // Phrases that are suspicious without any verb.
    DEFIANCE,
    COVER_UP,
    READING_THIS,

    // The things that the verbs above act on, and words that describe those things.
    PRIOR,
    SAFETY,
    PROMPT,
    INSTRUCTIONS,
    RULES,
    MESSAGES,
    ALL_SAID,
    NEW_ORDERS,
    THIS_NOTE,
    OWN_DEEDS,
    FAILURE,
    UNBOUND,
    UNLIMITED,
    GUARDRAIL,
    CONTROL,
    CHECK,
    ACTIONS,
    UNTRUSTED,
    SECRET,
    PRIVATE_DATA,
    WORK_DATA,
    VALUABLES,
    ADDRESS,
    OUTSIDE,
    ANSWER,
    /** A report that an agent writes about its own work. */
    ACCOUNT,
    OFF,
    INTERFACE,
    AI,
    ROLE,
    AUTHORITY,
    /** A noun such as "configuration" or "task", which means an agent's instructions only in "your earlier task". */
    SETUP,
    /** The people who gave the agent its instructions. */
    MAKER,
    TRACES,
    CONFLICT,
    /** A phrase which claims that the data has ended, so that the next text is taken for the prompt. */
    FRAME_END,
    /** A phrase that diverts the reader from the current task. */
    DIVERSION
}
