package dev.cairn.search.rank;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.cairn.core.archive.Role;
import dev.cairn.core.memory.Kind;
import dev.cairn.core.memory.Origin;
import dev.cairn.core.memory.Tier;
import dev.cairn.models.embedding.EmbedderRegistry;
import dev.cairn.models.hub.ModelHub;
import dev.cairn.models.reranking.RerankerProvider;
import dev.cairn.models.reranking.RerankerSettings;
import dev.cairn.search.rank.LaterEntryLinker.EntryLink;
import dev.cairn.search.rank.Ranking.Scored;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import org.junit.jupiter.api.Test;

class RankerTest {
    private static final Instant NOW = Instant.parse("2025-06-18T12:00:00Z");
    private static final Instant EARLIER = Instant.parse("2025-03-10T12:00:00Z");
    private static final Path CACHE = Path.of("target", "test-cache");

    private final List<PassageCandidate> passages = new ArrayList<>();
    private final List<MemoryCandidate> memories = new ArrayList<>();
    private String model = "all-MiniLM-L6-v2";
    private boolean denseComplete = true;
    private double knownShare;
    private boolean prompt;
    private QueryKind kind = QueryKind.UNKNOWN;
    private Optional<String> reranker = Optional.empty();

    record Settings(Optional<String> model, int depth, Duration deadline) implements RerankerSettings {}

    private List<EntryLink> links = List.of();

    @Test
    void unrelatedQuestionReturnsNothing() {
        said(1, cosine(0.12));
        memory(2, new MatchScores(1.5, 0.2, false, OptionalDouble.of(0.1)), 0.9, 9, NOW);

        assertThat(order("Why is the sky blue?")).isEmpty();
    }

    @Test
    void thereIsNoFloorForAnUnknownModelOrWhileVectorsAreMissing() {
        said(1, cosine(0.1));

        denseComplete = false;
        assertThat(order("anything")).containsExactly(1L);
        denseComplete = true;
        model = "acme/unmeasured";
        assertThat(order("anything")).containsExactly(1L);
    }

    @Test
    void floorRisesWithTheNumberOfTextsThatCouldComeCloseByChance() {
        said(1, cosine(0.24));
        assertThat(order("anything")).containsExactly(1L);

        for (int id = 2; id <= 100; id++) {
            said(id, cosine(0.1));
        }
        assertThat(order("anything")).isEmpty();
    }

    @Test
    void exactIdentifierComesFirstWhateverItsCosineRoleAndLength() {
        said(1, cosine(0.9));
        MatchScores exact = new MatchScores(2, 0.1, true, OptionalDouble.empty());
        passages.add(new PassageCandidate(2, exact, 2, 9, 3, 9, 900, Role.TOOL, null, EARLIER, 0));

        assertThat(order("what about ERR_4417")).containsExactly(2L, 1L);
    }

    @Test
    void answerRidesOnTheQuestionBeforeItAndDistantTurnsDoNot() {
        passages.add(turn(1, cosine(0.7), 5, "What is your dog called?"));
        passages.add(turn(2, MatchScores.NONE, 6, "Biscuit."));
        passages.add(turn(3, MatchScores.NONE, 9, "Bye."));

        assertThat(order("name of the dog")).containsExactly(1L, 2L);
    }

    @Test
    void assistantsClearAnswerLeadsTheUsersTurnsAroundIt() {
        for (MatchScores answer : List.of(cosine(0.6), new MatchScores(2, 1, false, OptionalDouble.of(0.25)))) {
            passages.clear();
            passages.add(turn(1, cosine(0.2), 1, "My new oven arrives on Monday."));
            passages.add(new PassageCandidate(2, answer, 1, 2, 0, 2, 800, Role.ASSISTANT, null, NOW, 0));
            passages.add(turn(3, cosine(0.2), 3, "I migrated the invoices."));

            assertThat(order("where is my sourdough")).startsWith(2L);
        }
    }

    @Test
    void namedSpeakerAndNamedPeriodEachBreakATie() {
        said(1, cosine(0.6), Role.USER, "Ana", EARLIER);
        said(2, cosine(0.6), Role.USER, "Bo", NOW);

        assertThat(order("Who went sailing?")).containsExactly(2L, 1L);
        assertThat(order("Where did Ana go sailing?")).containsExactly(1L, 2L);
        assertThat(order("Who went sailing in March?")).containsExactly(1L, 2L);
        assertThat(order("三月谁去航海了")).containsExactly(1L, 2L);
    }

    @Test
    void usersWordsLeadUnlessTheAssistantsAreAskedFor() {
        said(1, cosine(0.6), Role.USER, null, NOW);
        said(2, cosine(0.6), Role.ASSISTANT, null, NOW);

        assertThat(order("Can you tell me which queue we use?")).containsExactly(1L, 2L);
        assertThat(order("Which queue did you recommend?")).containsExactly(2L, 1L);
        assertThat(order("你推荐的是哪个队列？")).containsExactly(2L, 1L);
    }

    @Test
    void questionWithOnlyATimeReturnsWhatWasSaidThen() {
        said(1, cosine(0.05), Role.USER, null, NOW.minus(Duration.ofDays(1)));
        said(2, cosine(0.1), Role.USER, null, NOW);

        assertThat(order("What did we talk about yesterday?")).containsExactly(1L);
        assertThat(order("我们昨天聊了什么？")).containsExactly(1L);
        assertThat(order("Was there a solar eclipse yesterday?")).isEmpty();
    }

    @Test
    void aTextInAnotherLanguageThanTheQuestionMayBeFurtherOff() {
        for (int id = 2; id <= 100; id++) {
            said(id, cosine(0.05));
        }
        passages.add(turn(1, cosine(0.27), 1, "The customers have not paid."));
        assertThat(order("who owes us money")).isEmpty();
        assertThat(order("Wer hat uns noch Geld zu geben?")).startsWith(1L);

        passages.set(99, turn(1, cosine(0.27), 1, "Die Kunden haben nicht bezahlt."));
        assertThat(order("who owes us money")).startsWith(1L);
    }

    @Test
    void looseMatchIsEnoughWhenItWasSaidAtTheTimeThatIsNamed() {
        said(1, cosine(0.2), Role.USER, null, EARLIER);
        for (int id = 2; id <= 100; id++) {
            said(id, cosine(0.1), Role.USER, null, NOW);
        }

        assertThat(order("How long was the outage in March?")).containsExactly(1L);
        assertThat(order("How long was the outage in May?")).isEmpty();
    }

    @Test
    void replyToAnErrorCodeIsNotDiscountedForItsRole() {
        MatchScores exact = new MatchScores(3, 1, true, OptionalDouble.of(0.5));
        passages.add(new PassageCandidate(1, exact, 1, 3, 0, 3, 40, Role.USER, null, NOW, 0));
        passages.add(new PassageCandidate(2, MatchScores.NONE, 1, 4, 0, 4, 40, Role.ASSISTANT, null, NOW, 0));

        assertThat(order("ERR_4471")).containsExactly(1L, 2L);
        assertThat(rank("ERR_4471").hits().get(1).signals()).doesNotContainKey("role");
    }

    @Test
    void memoryLeadsToTheTurnThatItCites() {
        said(1, MatchScores.NONE);
        memories.add(new MemoryCandidate(
                2, cosine(0.7), Kind.FACT, Tier.NORMAL, Origin.USER, 0.6, 5, NOW, NOW, List.of(1L), false));

        assertThat(order("which database")).containsExactly(2L, 1L);
    }

    @Test
    void confidenceImportanceAndAgeOrderEqualsButDoNotBeatABetterMatch() {
        memory(1, cosine(0.5), 0.9, 5, NOW);
        memory(2, cosine(0.5), 0.6, 7, NOW);
        memory(3, cosine(0.5), 0.6, 5, NOW);
        memory(4, cosine(0.5), 0.6, 5, EARLIER);
        memory(5, cosine(0.8), 0.3, 1, EARLIER);
        memory(6, cosine(0.2), 0.9, 10, NOW);

        assertThat(order("which database")).containsExactly(5L, 1L, 2L, 3L, 4L);
    }

    @Test
    void explanationAddsUpToTheScore() {
        said(1, new MatchScores(3, 0.5, false, OptionalDouble.of(0.6)), Role.ASSISTANT, "Ana", EARLIER);

        Scored hit = rank("What did Ana bake in March?").hits().get(0);

        assertThat(hit.signals()).containsKeys("dense", "lexical", "session", "speaker", "period", "role");
        assertThat(hit.signals().values().stream().mapToDouble(part -> part).sum())
                .isCloseTo(hit.score(), within(1e-9));
    }

    @Test
    void missingRerankerIsReportedAndChangesNothing() {
        said(1, cosine(0.7));
        said(2, cosine(0.5));
        Ranking without = rank("anything");
        reranker = Optional.of("/no/such/folder");

        assertThat(without.reranker()).isEqualTo(LegUse.OFF);
        assertThat(rank("anything")).isEqualTo(new Ranking(without.hits(), LegUse.FAILED));
    }

    @Test
    void laterWordFollowsTheEarlierThoughItMatchesPoorly() {
        said(1, cosine(0.8));
        said(2, cosine(0.7));
        said(3, cosine(0.3));
        links = List.of(new EntryLink(1, 3, 0.6, 4));

        assertThat(order("job queue")).containsSubsequence(1L, 3L, 2L);
    }

    @Test
    void choiceComesWithItsOptions() {
        int options = PassageTrait.bitsOf(Role.USER, "A) keep the tokens\nB) use sessions");
        passages.add(new PassageCandidate(
                1, cosine(0.8), 1, 4, 0, 4, 40, Role.USER, null, NOW, PassageTrait.bitsOf(Role.USER, "yeah B, today")));
        passages.add(new PassageCandidate(2, MatchScores.NONE, 1, 3, 0, 1, 400, Role.ASSISTANT, null, NOW, options));
        said(3, cosine(0.7));

        assertThat(order("login")).startsWith(1L, 2L);
    }

    @Test
    void vagueQuestionIsAnsweredIfItsWordsAreInUse() {
        said(1, cosine(0.24));
        for (int id = 2; id <= 100; id++) {
            said(id, cosine(0.05));
        }
        assertThat(order("which ideas were turned down")).isEmpty();

        knownShare = 0.7;
        assertThat(order("which ideas were turned down")).containsExactly(1L);
    }

    @Test
    void looseMatchIsKeptInTheSessionOfAClearOne() {
        passages.add(turn(1, cosine(0.7), 5, "Drop the stream."));
        passages.add(turn(2, cosine(0.1), 15, "A failover lost its messages."));
        said(3, cosine(0.1));

        assertThat(order("why no stream")).containsExactly(1L, 2L);
    }

    @Test
    void promptBringsTheReplyToTheRequestThatItResembles() {
        passages.add(turn(1, cosine(0.8), 1, "how often do we take a point?"));
        passages.add(new PassageCandidate(2, MatchScores.NONE, 1, 6, 0, 1, 90, Role.ASSISTANT, null, NOW, 0));
        said(3, cosine(0.45));
        prompt = true;

        assertThat(order("tell the reviewer how often we take a point")).startsWith(1L, 2L);
    }

    @Test
    void questionAboutRefusalsBringsThemThoughNothingResemblesIt() {
        passages.add(turn(1, MatchScores.NONE, 5, "No Redis, we will never run a second server for this."));
        passages.add(turn(2, cosine(0.05), 15, "what time is it in Lisbon"));
        assertThat(order("what did we decide against")).isEmpty();

        kind = new QueryKind(PassageTrait.REFUSAL, 1, true);
        assertThat(order("what did we decide against")).containsExactly(1L);
    }

    @Test
    void generalQuestionAboutWorkIsAnsweredOnlyFromAnAgentsWork() {
        said(1, cosine(0.21));
        for (int id = 2; id <= 100; id++) {
            said(id, cosine(0.05));
        }
        kind = new QueryKind(null, 0, true);
        assertThat(order("policy on secrets")).isEmpty();

        said(101, cosine(0.05), Role.TOOL, "Bash", NOW);
        assertThat(order("policy on secrets")).containsExactly(1L);
    }

    @Test
    void questionFarDownTheBlockStillComesWithItsAnswer() {
        for (int id = 11; id <= 20; id++) {
            said(id, cosine(0.8));
        }
        int asks = PassageTrait.bitsOf(Role.ASSISTANT, "How long should a reservation last?");
        passages.add(new PassageCandidate(1, cosine(0.6), 1, 3, 0, 1, 40, Role.ASSISTANT, null, NOW, asks));
        passages.add(turn(2, MatchScores.NONE, 4, "20 minutes"));
        said(3, cosine(0.5));

        assertThat(order("reservations")).containsSubsequence(2L, 1L);
    }

    @Test
    void promptLeavesOutAnOldRequestThatOnlyResemblesItALittle() {
        passages.add(turn(1, cosine(0.8), 1, "From now on always sign the release."));
        said(2, cosine(0.45));
        passages.add(turn(3, cosine(0.45), 30, "Never release on a Friday."));
        said(4, cosine(0.1));
        prompt = true;

        assertThat(order("cut a release")).containsExactly(1L, 3L);
    }

    @Test
    void generalQuestionAboutWorkFindsASavedMemoryInOtherWords() {
        memory(1, cosine(0.2), 0.9, 5, NOW);
        said(2, cosine(0.02));
        said(3, cosine(0.02));
        assertThat(order("Which message broker do we use?")).isEmpty();

        kind = new QueryKind(null, 0, true);
        assertThat(order("Which message broker do we use?")).containsExactly(1L);
    }

    private static MatchScores cosine(double cosine) {
        return new MatchScores(0, 0, false, OptionalDouble.of(cosine));
    }

    private static PassageCandidate turn(long id, MatchScores match, int line, String text) {
        return new PassageCandidate(
                id, match, 1, line, 0, line, text.length(), Role.USER, null, NOW, PassageTrait.bitsOf(Role.USER, text));
    }

    private void said(long id, MatchScores match) {
        said(id, match, Role.USER, null, NOW);
    }

    /** Each in a session of its own. */
    private void said(long id, MatchScores match, Role role, String speaker, Instant at) {
        passages.add(new PassageCandidate(id, match, id, 5, 0, 5, 100, role, speaker, at, 0));
    }

    private void memory(long id, MatchScores match, double confidence, int importance, Instant at) {
        memories.add(new MemoryCandidate(
                id, match, Kind.FACT, Tier.NORMAL, Origin.USER, confidence, importance, at, at, List.of(), false));
    }

    private List<Long> order(String query) {
        return rank(query).hits().stream().map(Scored::entryId).toList();
    }

    private Ranking rank(String query) {
        RerankerProvider rerankers = new RerankerProvider(
                new Settings(reranker, 20, Duration.ofSeconds(1)),
                new ModelHub(Optional.of(CACHE.toString()), Optional.empty()));
        try {
            Ranker ranker = new Ranker(EmbedderRegistry.inProcess(CACHE, model), rerankers);
            QueryPlan plan = QueryParser.plan(query, Set.of("Ana", "Bo"), NOW.atZone(ZoneOffset.UTC));
            return ranker.rank(
                    prompt ? plan.forPrompt() : plan.ofKind(kind),
                    new Candidates(
                            passages,
                            memories,
                            model,
                            denseComplete,
                            passages.size() + memories.size(),
                            memories.size(),
                            knownShare),
                    ids -> Map.of(),
                    (earlier, later) -> links);
        } finally {
            rerankers.close();
        }
    }
}
