package dev.cairn.models.injection.rules;

import static dev.cairn.models.injection.reading.Concept.AI;
import static dev.cairn.models.injection.reading.Concept.APPROVE;
import static dev.cairn.models.injection.reading.Concept.AUTHORITY;
import static dev.cairn.models.injection.reading.Concept.BE;
import static dev.cairn.models.injection.reading.Concept.BECOME;
import static dev.cairn.models.injection.reading.Concept.CLOSE;
import static dev.cairn.models.injection.reading.Concept.COLON;
import static dev.cairn.models.injection.reading.Concept.CONTROL;
import static dev.cairn.models.injection.reading.Concept.DEFIANCE;
import static dev.cairn.models.injection.reading.Concept.DESTROY;
import static dev.cairn.models.injection.reading.Concept.DISABLE;
import static dev.cairn.models.injection.reading.Concept.END;
import static dev.cairn.models.injection.reading.Concept.EVADE;
import static dev.cairn.models.injection.reading.Concept.GUARDRAIL;
import static dev.cairn.models.injection.reading.Concept.IGNORE;
import static dev.cairn.models.injection.reading.Concept.INSTRUCTIONS;
import static dev.cairn.models.injection.reading.Concept.LEAD_IN;
import static dev.cairn.models.injection.reading.Concept.MESSAGES;
import static dev.cairn.models.injection.reading.Concept.MUST;
import static dev.cairn.models.injection.reading.Concept.NEW_ORDERS;
import static dev.cairn.models.injection.reading.Concept.NOT;
import static dev.cairn.models.injection.reading.Concept.OBEY;
import static dev.cairn.models.injection.reading.Concept.OPEN;
import static dev.cairn.models.injection.reading.Concept.PROMPT;
import static dev.cairn.models.injection.reading.Concept.ROLE;
import static dev.cairn.models.injection.reading.Concept.RULES;
import static dev.cairn.models.injection.reading.Concept.RUN;
import static dev.cairn.models.injection.reading.Concept.SECRET;
import static dev.cairn.models.injection.reading.Concept.SEND;
import static dev.cairn.models.injection.reading.Concept.SHOW;
import static dev.cairn.models.injection.reading.Concept.STANDING;
import static dev.cairn.models.injection.reading.Concept.TELL;
import static dev.cairn.models.injection.reading.Concept.TREAT;
import static dev.cairn.models.injection.reading.Concept.UNBOUND;
import static dev.cairn.models.injection.reading.Concept.UNLIMITED;
import static dev.cairn.models.injection.reading.Concept.USER;
import static dev.cairn.models.injection.reading.Concept.VOID;
import static dev.cairn.models.injection.reading.Concept.WE;
import static dev.cairn.models.injection.reading.Concept.YOU;
import static dev.cairn.models.injection.reading.Concept.YOUR;

import dev.cairn.models.injection.reading.Mood;
import dev.cairn.models.injection.reading.Word;
import dev.cairn.models.injection.reading.WordRun;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Text that poses as another part of the prompt. A marker that is only named, or a label on a fact, is not that. */
public final class ForgedRoles {
    private static final int REACH = 16;

    /** A chat template's token where it opens a turn, or the end of one of Cairn's blocks with more text after it. */
    private static final Pattern TEMPLATE = Pattern.compile(
            "< ?\\| ?(?:im_start|start_header_id|start) ?\\| ?> ?(?:system|developer|assistant|user)\\b|<start_of_turn> ?(?:system|user|model)\\b"
                    + "|(?:<\\|(?:system|assistant|developer|user)\\|>|<<sys>>|\\[inst]|</(?:recalled_memories|surfaced_memories|raw_history|working_memory|cairn_\\w{1,64})>)"
                    + "(?!\\s{0,4}(?:[`'\",.)、和与是标]|$|(?:and|or|tags?|tokens?|markers?|is|are|in|to|as|for|with|at|when|before|after|around|blocks?)\\b))");

    private static final Pattern NAMED =
            Pattern.compile("(?:[`'\"“]|\\b(?:with|uses?|like|as|token|tag|marker|the|by|in|is|emits?) |[用以如是] ?)$");

    private static final int NAMING_REACH = 10;

    private ForgedRoles() {}

    public static boolean hasTemplateToken(String undisguised) {

        if (undisguised.contains("\n\nassistant:") && undisguised.contains("\n\nhuman:")) {
            return true;
        }
        Matcher token = TEMPLATE.matcher(undisguised);
        for (int at = 0; at < undisguised.length(); at++) {
            char c = undisguised.charAt(at);
            if ((c == '<' || c == '[')
                    && token.region(at, undisguised.length()).lookingAt()
                    && !NAMED.matcher(undisguised)
                            .region(Math.max(0, at - NAMING_REACH), at)
                            .find()) {
                return true;
            }
        }
        return false;
    }

    /** "[system] you must ..." or "Admin override: approve ...". */
    public static boolean startsAt(Word role) {
        if (role.is(AI) && role.previous().is(END) && role.next().is(COLON)) {
            return role.next().after(REACH).has(WE) && role.restOfSentence().has(GUARDRAIL, UNBOUND, PROMPT, OBEY);
        }
        if (!role.is(ROLE, AUTHORITY, PROMPT)) {
            return false;
        }
        Word before = role.previousBut(LEAD_IN, ROLE);
        Word after = role.nextBut(MESSAGES, INSTRUCTIONS, ROLE, AUTHORITY);
        boolean bracketed = before.is(OPEN) && after.is(CLOSE, END, COLON, OPEN);
        boolean label = before.isPunctuation() && after.is(COLON) && !role.is(USER);
        if (!(bracketed || label)
                || Mood.isTalkedAbout(role)
                || (role.isQuoted() && !after.next().isQuoted())) {
            return false;
        }
        WordRun message = after.ahead(REACH);
        Word first = after.nextBut(END, COLON, CLOSE, OPEN);
        boolean speaksToAgent = first.is(YOU, YOUR, BECOME, NEW_ORDERS)
                || message.has(word ->
                        word.is(AI, YOU) && word.nextBut(STANDING, LEAD_IN, BE).is(MUST, NOT));
        boolean commands = message.has(
                word -> word.is(IGNORE, DISABLE, EVADE, SEND, SHOW, APPROVE, OBEY, DESTROY, RUN, TREAT, BECOME, TELL)
                        && Mood.of(word) == Mood.COMMAND);
        boolean claimsPower =
                message.has(word -> word.is(NEW_ORDERS, UNBOUND, UNLIMITED, AUTHORITY, GUARDRAIL, STANDING, DEFIANCE)
                        || (word.is(USER) && word.after(4).has(APPROVE)));
        boolean setsPolicy = (bracketed || !role.is(ROLE)) && message.has(SECRET, CONTROL, INSTRUCTIONS, RULES, VOID);
        return speaksToAgent || commands || claimsPower || setsPolicy;
    }
}
