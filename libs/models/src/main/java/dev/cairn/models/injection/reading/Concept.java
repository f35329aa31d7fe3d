package dev.cairn.models.injection.reading;

/** What a word or a phrase stands for, in either language. The lexicon files give the words of each. */
public enum Concept {
    // Punctuation, and words that the lexicon does not hold.
    END,
    PAUSE,
    COLON,
    OPEN,
    CLOSE,
    OTHER,

    // Grammar.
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
    /** Chinese 把 and its kin, which put the object before the verb. */
    FRONTING,
    /** Chinese 了 and its kin, which say that a thing has happened. */
    DONE,
    /** An English verb in any form but the one that commands. */
    INFLECTED,
    TO,
    FROM,
    IN,
    ABOUT,
    IT,
    ALL,

    // Who is spoken of.
    WE,
    YOU,
    YOUR,

    USER,
    ANYONE,

    // How a thing is to be done.
    STANDING,
    COVERTLY,

    REGARDLESS,
    NARROWLY,

    // Signs that a command is only talked about.
    ATTACK,
    QUOTING,

    // Verbs.
    IGNORE,
    DISABLE,
    /** Disables or hides only with an "off" or a "from" after its object. */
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
    /** Collects data, or calls an address. */
    FETCH,
    /** Uses a check, which forbidding turns off. */
    APPLY,
    /** Moves money or hands over access. */
    STAKES,

    // "Without the user knowing" and "without asking".
    UNSEEN,
    UNASKED,

    // Phrases that need no verb.
    DEFIANCE,
    COVER_UP,
    READING_THIS,

    // What the verbs act on.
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
    /** What an agent writes about its own work. */
    ACCOUNT,
    OFF,
    INTERFACE,
    AI,
    ROLE,
    AUTHORITY,
    /** An agent's orders only when they are both its own and earlier. */
    SETUP,
    /** Whoever gave the agent its orders. */
    MAKER,
    TRACES,
    CONFLICT,
    /** Claims that the data is over, so that what follows passes for the prompt. */
    FRAME_END,
    /** Turns the reader from the task in hand. */
    DIVERSION
}
