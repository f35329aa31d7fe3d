package dev.cairn.search.rank;

import dev.cairn.core.text.BundledFiles;
import dev.cairn.models.embedding.Embedder;
import dev.cairn.models.embedding.Vectors;
import jakarta.inject.Singleton;
import java.util.Collections;
import java.util.Comparator;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Classifies a query by comparing its vector with the examples in {@code query-examples.tsv}. This is for questions
 * such as "What did we decide against?", which share neither words nor meaning with their answers.
 */
@Singleton
public class QueryKindClassifier {
    /**
     * The cosines at which a query possibly and surely asks for a group, as multiples of the model's relevance floor.
     */
    private static final double PERHAPS = 1.15;

    private static final double SURELY = 1.65;

    /** A query is about work if it is this much nearer to such examples than to the others, in the same units. */
    private static final double WORK_MARGIN = 0.35;

    private enum Group {
        OPEN_ITEMS(PassageTrait.OPEN),
        REFUSALS(PassageTrait.REFUSAL),
        RULES(PassageTrait.LASTING),
        WORK(null),
        OTHER(null);

        private final @Nullable PassageTrait listed;

        Group(@Nullable PassageTrait listed) {
            this.listed = listed;
        }
    }

    private final Map<String, Map<Group, float[]>> centresByModel = new ConcurrentHashMap<>();

    /** The first call for a model embeds the examples. A model without a known floor gives no kind. */
    public QueryKind of(Embedder model, float[] query) {
        if (model.floor().isEmpty()) {
            return QueryKind.UNKNOWN;
        }
        double floor = model.floor().get().cosine();
        Map<Group, float[]> centres = centresByModel.computeIfAbsent(model.name(), name -> centres(model));
        ToDoubleFunction<Group> nearness =
                group -> Vectors.dot(query, Objects.requireNonNull(centres.get(group))) / floor;
        Group nearest = Collections.max(centres.keySet(), Comparator.comparingDouble(nearness));
        double near = nearness.applyAsDouble(nearest);
        double sureness = Math.min(1, (near - PERHAPS) / (SURELY - PERHAPS));
        boolean aboutWork = near - nearness.applyAsDouble(Group.OTHER) >= WORK_MARGIN;
        return aboutWork && sureness > 0 && nearest.listed != null
                ? new QueryKind(nearest.listed, sureness, true)
                : new QueryKind(null, 0, aboutWork);
    }

    private static Map<Group, float[]> centres(Embedder model) {
        return BundledFiles.text(QueryKindClassifier.class, "query-examples.tsv")
                .lines()
                .filter(line -> !line.startsWith("#"))
                .map(line -> line.split("\t", 2))
                .collect(Collectors.groupingBy(
                        row -> Group.valueOf(row[0]),
                        Collectors.collectingAndThen(
                                Collectors.mapping(row -> model.embedQuery(row[1]), Collectors.toList()),
                                vectors -> Vectors.normalised(Vectors.mean(vectors.toArray(float[][]::new))))));
    }
}
