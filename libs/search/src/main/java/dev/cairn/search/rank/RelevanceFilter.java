package dev.cairn.search.rank;

import dev.cairn.core.archive.Role;
import dev.cairn.models.embedding.RelevanceFloor;
import dev.cairn.models.statements.SentenceClassifier;
import dev.cairn.search.analysis.Analyser;
import dev.cairn.search.analysis.TextLanguages;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Decides whether the candidates are related to the query at all, so that an off-topic query returns nothing.
 *
 * <p>It measures a candidate's "closeness": its cosine to the query, plus a bonus for the query's words that it
 * contains. Closeness is compared with the "floor" ({@link RelevanceFloor}), the cosine below which the embedding
 * model's texts count as unrelated. Ranking scores cannot be used for this, since they are relative: the best candidate
 * scores high even if it is unrelated.
 *
 * <p>A "prompt" is a user's message to the agent, for which a hook searches unasked. It has stricter thresholds.
 */
final class RelevanceFilter {
    /** The bonus that is added to the cosine of a text that has all of the query's words. */
    private static final double SHARED_WORDS = 0.2;

    /**
     * Replaces {@link #SHARED_WORDS} for a Chinese query. Chinese is indexed as pairs of characters, and about half of
     * a query's pairs straddle two words and match nothing. The larger bonus makes up for that.
     */
    private static final double SHARED_PAIRS = 0.5;

    /**
     * The weight of the bonus for a query whose words are common in the searched scopes. A vague but relevant question
     * is close to no single text, yet it uses familiar words, which an off-topic question does not.
     */
    private static final double KNOWN_WORDS = 0.2;

    /** Even an off-topic question has about this share of familiar words, so only the excess earns a bonus. */
    private static final double KNOWN_BY_CHANCE = 0.15;

    /** Unrelated Chinese texts have a cosine that is this much higher than that of unrelated English texts. */
    private static final double CHINESE_CHANCE = 0.02;

    /** The bonus for a text in another language than the query, which makes up for their having no words in common. */
    private static final double ACROSS_LANGUAGES = 0.08;

    /**
     * The bonus when the query and the text are both outside English and Chinese. The floor is measured on those two,
     * and in other languages a question is less similar to its answer.
     */
    private static final double OTHER_LANGUAGE = 0.05;

    /**
     * A text with this share of the query's words counts as related, whatever its cosine. For off-topic questions the
     * share stays below 0.4.
     */
    private static final double MOST_WORDS = 0.6;

    /** A model's relevance floor is measured for a store of this many texts. */
    private static final double MEASURED_TEXTS = 100;

    /** Once a query is on topic, each hit needs a similarity of this share of the relevance floor. */
    private static final double EACH_HIT = 0.6;

    private static final double EACH_HIT_FOR_PROMPT = 0.75;

    /**
     * The bonus for a query that names a known speaker. Such a query is rarely off topic, but its cosines are low
     * because the name is removed before it is embedded.
     */
    private static final double NAMES_SPEAKER = 0.1;

    /**
     * The bonus for a question about a project, given when the candidates include tool calls. It is needed because an
     * agent asks in general terms, such as "policy on secrets", which are far from the user's words. If the candidates
     * include memories but no tool calls, half of it is given, since memories may be about anything.
     */
    private static final double ABOUT_WORK = 0.13;

    /** The bonus for a text that was said at the time that the query names. */
    private static final double NAMES_ITS_TIME = 0.13;

    /** A memory needs this share of the best match's closeness, because it is shown as a fact with no context. */
    private static final double MEMORY_SHARE_OF_BEST = 0.5;

    /**
     * The number of best passages that are averaged to judge a prompt. The prompt is on topic if their average
     * closeness exceeds chance similarity (see {@link #CHANCE}) by {@link #FEW_FOR_PROMPT} times the floor. One passage
     * is enough if it exceeds chance by {@link #BEST_FOR_PROMPT} times the floor.
     */
    private static final int FEW = 5;

    private static final int SMALL_STORE = 300;
    private static final int FEW_OF_SMALL_STORE = 3;

    private static final double FEW_FOR_PROMPT = 0.84;
    private static final double BEST_FOR_PROMPT = 1.2;
    private static final double MEMORY_FOR_PROMPT = 1.25;

    /**
     * The factor on {@link #FEW_FOR_PROMPT} and {@link #BEST_FOR_PROMPT} for a prompt that is clearly about the
     * project. It grows by up to {@link #PER_GENERAL} as the prompt looks more like a general-knowledge question.
     */
    private static final double PROMPT_ABOUT_WORK = 0.85;

    private static final double PER_GENERAL = 1;

    /**
     * Chance similarity is the cosine that an unrelated passage would have to the prompt. It is estimated as this share
     * of the hundredth best cosine, so a vague prompt that resembles everything needs a closer match.
     */
    private static final double CHANCE = 0.75;

    private static final int CHANCE_RANK = 100;

    /**
     * The lowest estimate of chance similarity, as a multiple of the relevance floor. In a small store the hundredth
     * best cosine is too low to use.
     */
    private static final double MIN_CHANCE = 0.2;

    /**
     * For a prompt, a candidate's cosine is increased by this times the share of the prompt's words that it contains.
     * It also gains {@link #PER_BM25} for each point of its BM25 score, up to {@link #MAX_BM25} points.
     */
    private static final double SHARED_WITH_PROMPT = 0.15;

    private static final double PER_BM25 = 0.01;
    private static final double MAX_BM25 = 20;

    /** A prompt's thresholds are lower when few texts are searched, but the factor on them is never below this. */
    private static final double MIN_SIZE_FACTOR = 0.9;

    /** If the model has no known floor, a match needs this share of the prompt's words. */
    private static final double PROMPT_WORDS_ALONE = 0.4;

    /**
     * Shorter passages are ignored when judging whether a prompt is on topic. They are replies such as "go on", which
     * resemble any short prompt.
     */
    private static final int MIN_PASSAGE_CHARS = 12;

    private final QueryPlan plan;
    private final boolean chinese;
    private final boolean inOtherLanguage;
    private final Optional<RelevanceFloor> floor;
    private final List<MatchScores> matches;
    private final double best;

    /** Creates the filter. Without a floor, every match of an ordinary search counts as related. */
    RelevanceFilter(QueryPlan plan, Optional<RelevanceFloor> floor, List<MatchScores> matches) {
        this.plan = plan;
        this.chinese = plan.original().codePoints().anyMatch(Analyser::isUnspaced);
        this.inOtherLanguage = new TextLanguages(plan.original()).isOtherLanguage();
        this.floor = floor;
        this.matches = matches;
        this.best = matches.stream().mapToDouble(this::closeness).max().orElse(0);
    }

    /**
     * Whether any candidate is on the query's topic, by its words alone or by its closeness. The closeness needed grows
     * with the number n of texts searched, because the best chance match does too (as the square root of log n). For a
     * single text it is half the floor.
     *
     * @param inPeriod the matches that were said at a time which the query names
     */
    boolean isOnTopic(Candidates candidates, List<MatchScores> inPeriod) {
        double closest = Stream.of(
                        candidates.passages().stream()
                                .map(passage -> topicCloseness(passage.match())
                                        + forLanguage(passage.has(PassageTrait.OTHER_LANGUAGE))),
                        candidates.memories().stream()
                                .map(memory -> topicCloseness(memory.match()) + forLanguage(memory.inOtherLanguage())),
                        inPeriod.stream().map(match -> topicCloseness(match) + NAMES_ITS_TIME))
                .flatMap(Function.identity())
                .max(Comparator.naturalOrder())
                .orElse(0.0);
        double allowance = KNOWN_WORDS * (candidates.knownShare() - KNOWN_BY_CHANCE)
                + (plan.speakers().isEmpty() ? 0 : NAMES_SPEAKER)
                + forWork(candidates)
                - (chinese && candidates.knownShare() > 0 ? CHINESE_CHANCE : 0);
        return matches.stream().anyMatch(RelevanceFilter::byWordsAlone)
                || clears(closest + allowance, sizeFactor(candidates.searched()));
    }

    private double forWork(Candidates candidates) {
        if (!plan.kind().aboutWork()) {
            return 0;
        }
        boolean toolCalls = candidates.passages().stream().anyMatch(passage -> passage.role() == Role.TOOL);
        return toolCalls ? ABOUT_WORK : candidates.memories().isEmpty() ? 0 : ABOUT_WORK / 2;
    }

    private double forLanguage(boolean textInOtherLanguage) {
        if (textInOtherLanguage != inOtherLanguage) {
            return ACROSS_LANGUAGES;
        }
        return inOtherLanguage ? OTHER_LANGUAGE : 0;
    }

    private double topicCloseness(MatchScores match) {
        return (match.cosine().orElse(0) + closeness(match)) / 2;
    }

    /**
     * Whether a prompt is about a subject of the searched conversations. One similar passage is often chance, as when a
     * general question shares a word with the project. A real subject of the project has several.
     */
    boolean isRelevantToPrompt(Candidates candidates) {
        List<MatchScores> longEnough = candidates.passages().stream()
                .filter(passage -> passage.length() >= MIN_PASSAGE_CHARS)
                .map(PassageCandidate::match)
                .sorted(Comparator.comparingDouble(RelevanceFilter::promptCloseness)
                        .reversed())
                .toList();
        double sizeFactor = Math.max(MIN_SIZE_FACTOR, sizeFactor(candidates.searched()))
                * (PROMPT_ABOUT_WORK
                        + PER_GENERAL
                                * SentenceClassifier.score(plan.original()).general());
        double chance = Math.max(
                MIN_CHANCE * floor.map(RelevanceFloor::cosine).orElse(0.0),
                CHANCE
                        * candidates.passages().stream()
                                .flatMap(passage ->
                                        passage.match().cosine().stream().boxed())
                                .sorted(Comparator.reverseOrder())
                                .skip(CHANCE_RANK - 1)
                                .findFirst()
                                .orElse(0.0));
        int counted = candidates.searched() < SMALL_STORE ? FEW_OF_SMALL_STORE : FEW;
        double few = longEnough.stream()
                        .limit(counted)
                        .mapToDouble(RelevanceFilter::promptCloseness)
                        .sum()
                / counted;
        return longEnough.stream().anyMatch(match -> meetsPrompt(match, chance, BEST_FOR_PROMPT * sizeFactor))
                || (floor.isPresent() && clears(few - chance, FEW_FOR_PROMPT * sizeFactor));
    }

    /**
     * Whether a memory is relevant to a prompt. The threshold is lower if the prompt is already known to be on topic.
     */
    boolean isRelevantToPrompt(MatchScores memory, boolean onTopic, long memories) {
        return keepsMemory(memory)
                && meetsPrompt(
                        memory, 0, onTopic ? 1 : MEMORY_FOR_PROMPT * Math.max(MIN_SIZE_FACTOR, sizeFactor(memories)));
    }

    private boolean meetsPrompt(MatchScores match, double chance, double floors) {
        return (floor.isEmpty() || match.cosine().isEmpty())
                ? match.termShare() >= (floor.isEmpty() ? PROMPT_WORDS_ALONE : MOST_WORDS)
                : clears(promptCloseness(match) - chance, floors);
    }

    private static double promptCloseness(MatchScores match) {
        return match.cosine().orElse(0)
                + SHARED_WITH_PROMPT * match.termShare()
                + PER_BM25 * Math.min(MAX_BM25, match.bm25());
    }

    private static double sizeFactor(long searched) {
        return (1 + Math.sqrt(Math.log((double) Math.max(1, searched)) / Math.log(MEASURED_TEXTS))) / 2;
    }

    /**
     * Whether to keep a passage. Any keyword match is kept, since it may have no cosine if vector search did not return
     * it.
     */
    boolean keepsPassage(MatchScores match) {
        return match.bm25() > 0
                || (match.cosine().isPresent()
                        && clears(
                                closeness(match),
                                plan.hasCue(QueryPlan.WordingCue.PROMPT) ? EACH_HIT_FOR_PROMPT : EACH_HIT));
    }

    boolean keepsMemory(MatchScores match) {
        return floor.isEmpty()
                || byWordsAlone(match)
                || (clears(closeness(match), EACH_HIT) && closeness(match) >= MEMORY_SHARE_OF_BEST * best);
    }

    private boolean clears(double closeness, double shareOfFloor) {
        return floor.isEmpty() || closeness >= shareOfFloor * floor.get().cosine();
    }

    static boolean byWordsAlone(MatchScores match) {
        return match.exactIdentifier() || match.termShare() >= MOST_WORDS;
    }

    private double closeness(MatchScores match) {
        return match.cosine().orElse(0) + (chinese ? SHARED_PAIRS : SHARED_WORDS) * match.termShare();
    }
}
