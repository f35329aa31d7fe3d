package dev.cairn.search.rank;

import dev.cairn.search.analysis.TextLanguages;
import dev.cairn.search.rank.QueryPlan.WordingCue;
import dev.cairn.search.rank.time.DayRange;
import dev.cairn.search.rank.time.MentionedDates;
import java.time.ZonedDateTime;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Parses a query for the speakers and dates that it mentions, and for wording that shows which results are wanted. */
public final class QueryParser {
    /**
     * A named period is widened by a day at its start, since people speak of an event beforehand or in another time
     * zone.
     */
    private static final int DAYS_BEFORE = 1;

    /** A named period is widened by this many days at its end, since people tell of an event afterwards. */
    private static final int DAYS_AFTER = 3;

    private static final Pattern ASSISTANTS_WORDS = words(
            "(?:did|have|had) you|you(?:'ve| had| have)? (?:said|told|gave|wrote|found|made|\\w{3,}[^e\\W]ed)"
                    + "|your (?:\\w+ )?(?:advice|answer|explanation|suggestion|recommendation|proposal|plan|solution|fix|idea)s?"
                    + "|(?:the )?assistant(?:'s)? (?:say|said|suggest|recommend|advise|propose|answer)\\w*",
            "你(?:们|您)?(?:之前|以前|上次|当时|刚才|曾经?|为什么|是?怎么|是?如何)?(?:给我|跟我|对我)?(?:说|建议|推荐|提|给[出了的过]|解释|告诉|写|查|反对|让我|的(?:建议|方案|回答|解释))");

    private static final Pattern ABOUT_USER = words("i|me|my|mine", "我(?!们)");

    private static final Pattern ASKS_WHEN = words(
            "^when|since when|how long|(?:what|which) (?:year|month|week|date|day|time)|how many (?:day|week|month|year)s",
            "什么时候|何时|哪一?[天年]|哪个月|几月|几号|多久|多长时间");

    private static final Pattern OPEN_ITEMS = words(
            "(?:still|left|remains?) (?:open|to do|to be done|pending)|open (?:item|task|issue|question|point)s|to-?dos"
                    + "|unfinished|loose ends|what(?:'s| is) left",
            "未完成|没[做干]?完|遗留|还剩|还有.{0,8}没[做干]");

    /**
     * Matches words that only frame a question, such as "remember". They are rare in stored text, so BM25 would
     * overrate them.
     */
    private static final Pattern FRAME = words(
            "(?:thing|conversation|discussion)s?|(?:mention|talk|discuss)(?:ed)?|say|said|tell|told|summari[sz]e"
                    + "|remind|recall|remember|many|much|please|ever|everything",
            "提到|说过|聊[过到]?|讨论|对话|总结|记得|告诉我|请问|为什么|为何|怎么样|怎[么样]|如何|什么|哪[些个种里儿]?|多[少久]|是不是|有没有|是否|[我你他她它咱]们|[这那][个些种次样]|一[个下些种]");

    /**
     * Matches filler words. A question has no subject if only these remain once its dates and its {@link #FRAME} words
     * are removed.
     */
    private static final Pattern NO_SUBJECT = words(
            "what|which|about|did|do|does|doing|done|was|were|have|has|had|been|i|we|you|me|us|my|our|the|a|s|of|on|in"
                    + "|to|up|from|during|since|between|and|can|give|show|all|everything|anything|topics?|happen(?:ed)?"
                    + "|work(?:ed|ing)?|decided?|decisions?|sessions?|recap|summary|ask(?:ed)?|changed?|changes|made|get|got",
            "发生|决定|事情|内容|工作|话题|以来|修?改动?|[我你们的了过都在做干说谈忙有些啥事到呢吗]");

    /**
     * Outside English and Chinese, a question has no subject if at most this many content words remain besides its
     * date. They are taken to be a question word and a verb.
     */
    private static final int FEW_WORDS = 2;

    private static final Pattern HIRAGANA = Pattern.compile("\\p{IsHiragana}+");

    private QueryParser() {}

    /** Plans a query. {@code speakers} are the names of the speakers in the conversations that will be searched. */
    public static QueryPlan plan(String query, Set<String> speakers, ZonedDateTime now) {
        MentionedDates times = MentionedDates.in(query, now.toLocalDate());
        MentionedSpeakers named = MentionedSpeakers.in(query, speakers);
        Set<WordingCue> intents = EnumSet.noneOf(WordingCue.class);
        if (ASSISTANTS_WORDS.matcher(query).find()) {
            intents.add(WordingCue.ASSISTANTS_WORDS);
        }
        if (ABOUT_USER.matcher(query).find()) {
            intents.add(WordingCue.ABOUT_USER);
        }
        if (ASKS_WHEN.matcher(query).find()) {
            intents.add(WordingCue.ASKS_WHEN);
        }

        if (!times.days().isEmpty()
                && !hasSubject(MentionedSpeakers.in(times.rest(), speakers).rest())) {
            intents.add(WordingCue.TIME_ONLY);
        } else if (times.inOtherLanguage() && hasFewWords(times.rest())) {
            intents.addAll(Set.of(WordingCue.TIME_ONLY, WordingCue.MAY_HAVE_SUBJECT));
        }
        // A query that names only a time keeps its exact period, since nearby days would crowd out those asked for.
        List<DayRange> days = intents.contains(WordingCue.TIME_ONLY)
                ? times.days()
                : times.days().stream()
                        .map(each -> each.widened(DAYS_BEFORE, DAYS_AFTER))
                        .toList();
        return new QueryPlan(
                query,
                hasSubject(query) ? without(FRAME, query) : query,
                now,
                named.speakers(),
                days,
                times.days(),
                Set.copyOf(intents),
                OPEN_ITEMS.matcher(query).find() ? QueryKind.OPEN_ITEMS : QueryKind.UNKNOWN);
    }

    /**
     * Returns the text for vector search. Speakers' names are left out, since they would match every greeting. Ranking
     * gives a bonus to the named speaker's turns instead.
     */
    public static String denseText(String query, Set<String> speakers) {
        String withoutNames = MentionedSpeakers.in(query, speakers).rest();
        return hasSubject(withoutNames) ? withoutNames : query;
    }

    /**
     * Whether the text has at most {@link #FEW_WORDS} content words. Japanese hiragana is not counted, since it is
     * mostly grammar. Twice as many are allowed if no grammar words could be removed, as in Korean.
     */
    private static boolean hasFewWords(String text) {
        TextLanguages words = new TextLanguages(HIRAGANA.matcher(text).replaceAll(" "));
        boolean grammarLeftOut = words.hasStopWords() || HIRAGANA.matcher(text).find();
        return words.contentWords() <= (grammarLeftOut ? FEW_WORDS : 2 * FEW_WORDS);
    }

    private static boolean hasSubject(String text) {
        return without(NO_SUBJECT, without(FRAME, text)).codePoints().anyMatch(Character::isLetterOrDigit);
    }

    private static String without(Pattern words, String text) {
        return words.matcher(text).replaceAll(" ");
    }

    /**
     * Builds a pattern in which English words match only as whole words, and not as part of a name such as
     * content-type.
     */
    private static Pattern words(String english, String chinese) {
        return Pattern.compile(
                "(?<![\\w./:-])(?:" + english + ")(?!\\w|[./:-]\\w)|" + chinese, Pattern.CASE_INSENSITIVE);
    }
}
