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
     * The confidence that a query wants a list is 0 at this similarity to the nearest group of examples, and rises to 1
     * at {@link #SURELY}. Both are multiples of the model's {@link RelevanceFloor}.
     */
    private static final double PERHAPS = 1.15;

    private static final double SURELY = 1.65;

    /**
     * A query counts as being about a project if it is closer to some group of examples than to the {@code OTHER} group
     * by this margin. The margin is a multiple of the model's {@link RelevanceFloor}.
     */
    private static final double WORK_MARGIN = 0.35;

    private enum ExampleGroup {
        OPEN_ITEMS(PassageTrait.OPEN),
        REFUSALS(PassageTrait.REFUSAL),
        RULES(PassageTrait.LASTING),
        WORK(null),
        OTHER(null);

        private final @Nullable PassageTrait listed;

        ExampleGroup(@Nullable PassageTrait listed) {
            this.listed = listed;
        }
    }

    private final Map<String, Map<ExampleGroup, float[]>> centresByModel = new ConcurrentHashMap<>();

    /**
     * Classifies the query. The first call for a model embeds the examples. The kind is unknown if the model has no
     * relevance floor.
     */
    public QueryKind of(Embedder model, float[] query) {
        if (model.floor().isEmpty()) {
            return QueryKind.UNKNOWN;
        }
        double floor = model.floor().get().cosine();
        Map<ExampleGroup, float[]> centres = centresByModel.computeIfAbsent(model.name(), name -> centres(model));
        ToDoubleFunction<ExampleGroup> similarity =
                group -> Vectors.dot(query, Objects.requireNonNull(centres.get(group))) / floor;
        ExampleGroup nearest = Collections.max(centres.keySet(), Comparator.comparingDouble(similarity));
        double near = similarity.applyAsDouble(nearest);
        double confidence = Math.min(1, (near - PERHAPS) / (SURELY - PERHAPS));
        boolean aboutWork = near - similarity.applyAsDouble(ExampleGroup.OTHER) >= WORK_MARGIN;
        return aboutWork && confidence > 0 && nearest.listed != null
                ? new QueryKind(nearest.listed, confidence, true)
                : new QueryKind(null, 0, aboutWork);
    }

    private static Map<ExampleGroup, float[]> centres(Embedder model) {
        return BundledFiles.text(QueryKindClassifier.class, "query-examples.tsv")
                .lines()
                .filter(line -> !line.startsWith("#"))
                .map(line -> line.split("\t", 2))
                .collect(Collectors.groupingBy(
                        row -> ExampleGroup.valueOf(row[0]),
                        Collectors.collectingAndThen(
                                Collectors.mapping(row -> model.embedQuery(row[1]), Collectors.toList()),
                                vectors -> Vectors.normalised(Vectors.mean(vectors.toArray(float[][]::new))))));
    }
}
