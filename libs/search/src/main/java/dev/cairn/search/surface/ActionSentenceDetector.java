package dev.cairn.search.surface;

import dev.cairn.core.text.Sentences;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Picks out a message's sentences that ask for or announce an action, as opposed to questions, reports and small talk.
 * Only an action can break a user's rule and so need a reminder. Wording patterns are used, because to an embedding
 * model "Use npm" and "What is npm?" are much alike.
 */
public final class ActionSentenceDetector {
    private static final Pattern FILLER = Pattern.compile(
            "^(?:(?:ok(?:ay)?|so|now|then|next|also|and|but|just|hey|hi|well|great|alright|yes|please|quickly|first|好的|那么|另外|请问)(?![\\p{L}\\d_])[\\s,，:!]*+){1,4}");

    private static final Pattern KNOWLEDGE = Pattern.compile(String.join(
            "|",
            "^(?:(?:can|could|would) you (?:please )?)?(?:explain|describe|define|summari[sz]e|translate|tell me (?:about|a|why|how)|teach me)\\b",
            "\\b(?:difference between|history of|stand for|out of curiosity|just curious|in general|in theory)\\b",
            "\\b(?:a|an|some) (?:\\w++ )?(?:poem|haiku|joke|story|limerick|song|fun fact)s?\\b",
            "是什么|什么是|为什么|是谁|谁发明|怎么来的|什么意思|区别|原理|历史|由来|解释|介绍一下|讲讲|说说|科普|翻译|总结一下|写一?首|笑话"));

    private static final Pattern PLAN = Pattern.compile(String.join(
            "|",
            "\\b(?:let's|let us|let me|(?:i|we)(?:'ll| will|'d like| would like)|going to|gonna|about to|time to|how about|what if)\\b",
            "\\b(?:(?:i|we) (?:\\w++ )?(?:wants?|needs?|plan|intend|have to|should|could|must|might)|(?:should|shall|can|could|do|may) (?:i|we))\\b",
            "\\b(?:(?:can|could|would|will) you|you (?:should|can|need)|please|help me|needs? to be|(?:planning|thinking|considering|ready) \\w)",
            "^(?:i'm|i am|we're|we are) (?:\\w++ )?\\w+ing\\b",
            "\\b(?:any|some) (?:\\w++ )?(?:ideas|suggestions|recommendations|tips)\\b|\\b(?:recommend|suggest)\\b",
            "帮我|帮忙|给我|请(?![假求])|麻烦|打算|准备|我们?(?:想|要|来)|要不|能不能|可不可以|该不该|应该|推荐|吧"));

    private static final Pattern QUESTION =
            Pattern.compile("[?？]$|^(?:what|why|who|when|where|which|how|is|are|was|were|does|did)\\b");

    /**
     * Matches words such as "I" and "our", which show that a question is about the user's own affairs. Such a question
     * counts as an action unless it is about the past.
     */
    private static final Pattern OWN_AFFAIRS = Pattern.compile("\\b(?:i|we|my|our|me|us)\\b|我|咱|怎么[写做办配改]|用什么|用哪");

    private static final Pattern PAST = Pattern.compile(String.join(
            "|",
            "\\b(?:yesterday|ago|last (?:night|week|month|year|time)|was|were|did)\\b",
            "昨天|前天|上周|上次|上个月|去年|已经|刚才|曾经|当年"));

    private static final Pattern STATEMENT = Pattern.compile(String.join(
            "|",
            "^(?:the|an?|my|our|your|his|her|their|this|that|these|those|it|there|he|she|they|i|we|you|some\\w*+|every\\w*+|nobody"
                    + "|thanks|thank|good|nice|wow|lol|sorry|fyi|yesterday|last|apparently)\\b",
            "^\\S++ (?:\\S++ )?(?:is|are|was|were|has|had|looks|seems)\\b",
            "谢谢|感谢|辛苦|听说|不错|有点|[真很挺]\\p{IsHan}{1,4}[。！!]?$"));

    /** Matches a Chinese report of a finished event. The particle 了 marks one, unless 把 makes the sentence an order. */
    private static final Pattern FINISHED = Pattern.compile("^[^把]*(?<![为除])了[^把]*$|昨天|前天|上周|上次|去年|已经");

    private static final Pattern ORDER = Pattern.compile(
            "^[a-z]++ (?:\\S++ )?(?:the|an?|it|this|that|them|me|my|our|all|some)\\b|把|直接|一下|[一几][个条份]");

    private static final Pattern CLAUSE_BREAK = Pattern.compile("[,;:—]\\s| - |，|；");

    private static final Pattern GO_AHEAD = Pattern.compile(
            "(?:(?:ok(?:ay)?|yes|yep|sure|please|go ahead|go for it|do (?:it|that)|proceed|sounds good|continue|go on|好的?|可以|行|就这么[办做]|继续|开始|吧)[\\s\\p{P}]*+){1,4}");

    private static final Pattern COURTESY = Pattern.compile(
            "(?:(?:hi|hello|hey|thanks|thank you|nice|great|cool|bye|你好|谢谢|多谢|辛苦了?|再见)[\\s\\p{P}]*+){1,3}");

    private ActionSentenceDetector() {}

    /** Whether the message only greets or thanks. */
    public static boolean isCourtesy(String message) {
        return COURTESY.matcher(folded(message)).matches();
    }

    /** Returns the sentences of the message that ask for, or announce, something to be done. */
    public static List<String> actions(String message) {
        return Sentences.of(message).stream()
                .filter(ActionSentenceDetector::acts)
                .toList();
    }

    /** Whether the message only agrees to what the turn before it proposed. */
    public static boolean isGoAhead(String message) {
        return GO_AHEAD.matcher(folded(message)).matches();
    }

    private static boolean acts(String sentence) {
        String text = FILLER.matcher(folded(sentence)).replaceFirst("");
        if (KNOWLEDGE.matcher(text).find()) {
            return false;
        }
        if (PLAN.matcher(text).find()) {
            return true;
        }
        if (QUESTION.matcher(text).find()) {
            return OWN_AFFAIRS.matcher(text).find() && !PAST.matcher(text).find();
        }
        String[] clauses = CLAUSE_BREAK.split(text, -1);
        String last = FILLER.matcher(clauses[clauses.length - 1]).replaceFirst("");
        return !isStatement(text) || (clauses.length > 1 && isOrder(last));
    }

    private static boolean isStatement(String clause) {
        return clause.isBlank()
                || STATEMENT.matcher(clause).find()
                || FINISHED.matcher(clause).find();
    }

    /** Whether the clause is plainly an order: a verb and its object, as in "The build is red, fix it". */
    private static boolean isOrder(String clause) {
        return !isStatement(clause) && ORDER.matcher(clause).find();
    }

    static String folded(String text) {
        return text.strip().toLowerCase(Locale.ROOT).replace('’', '\'');
    }
}
