package dev.cairn.evals.scale;

import dev.cairn.evals.data.LabelledConversation;
import dev.cairn.evals.data.LabelledConversation.Session;
import dev.cairn.evals.data.LabelledConversation.Turn;
import dev.cairn.evals.data.TurnPiece;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Generates any number of passages and vectors from a few real ones. Passage n is a real text with n appended, so word
 * frequencies stay realistic. Its vector is the real text's vector mixed with another real vector and with noise.
 */
final class SyntheticArchive {
    /**
     * The weight of the second real vector in the mix. With {@link #NOISE_LENGTH}, it gives a generated vector a cosine
     * similarity of about 0.9 to its real text's vector, like a related topic and not a duplicate.
     */
    private static final double OTHER_WEIGHT = 0.6;

    private static final double NOISE_LENGTH = 0.3;

    private static final int TURNS_PER_SESSION = 100;
    private static final Instant FIRST_SESSION = Instant.parse("2023-01-01T00:00:00Z");
    private static final Duration BETWEEN_SESSIONS = Duration.ofHours(8);
    private static final Pattern MARK = Pattern.compile("\\(no\\. (\\d{1,9})\\)$");

    private final List<Seed> seeds;
    private final float[][] vectors;

    @SuppressWarnings("ArrayRecordComponent") // Seeds are never compared, and there are too many numbers to box.
    record Seed(TurnPiece piece, float[] vector) {}

    SyntheticArchive(List<Seed> seeds, int size) {
        this.seeds = seeds;
        vectors = new float[size][];
        Random random = new Random(size);
        for (int passage = 0; passage < size; passage++) {
            vectors[passage] = perturbed(seedOf(passage), seeds.get(random.nextInt(seeds.size())), random);
        }
    }

    /**
     * Returns the first {@code size} passages as a conversation with one passage per turn. A turn's id is its passage's
     * number.
     */
    LabelledConversation first(int size) {
        return range(0, size);
    }

    /** Returns the passages from {@code from} up to {@code to} as a conversation with its own scope. */
    LabelledConversation range(int from, int to) {
        List<Session> sessions = new ArrayList<>();
        for (int start = from; start < to; start += TURNS_PER_SESSION) {
            sessions.add(new Session(
                    "session_" + start / TURNS_PER_SESSION,
                    FIRST_SESSION.plus(BETWEEN_SESSIONS.multipliedBy(sessions.size())),
                    IntStream.range(start, Math.min(to, start + TURNS_PER_SESSION))
                            .mapToObj(this::turn)
                            .toList()));
        }
        return new LabelledConversation("scale-" + from + "-" + to, sessions, List.of());
    }

    /** Returns the vector of a generated passage, or nothing for any other text. */
    Optional<float[]> vectorOf(String text) {
        Matcher mark = MARK.matcher(text);
        return mark.find() ? Optional.of(vectors[Integer.parseInt(mark.group(1))]) : Optional.empty();
    }

    /** Returns the ids of the {@code k} nearest among the first {@code size} passages, found by an exact scan. */
    Set<String> nearest(float[] query, int size, int k) {
        double[] cosines = IntStream.range(0, size)
                .mapToDouble(passage -> dot(query, vectors[passage]))
                .toArray();
        return IntStream.range(0, size)
                .boxed()
                .sorted(Comparator.comparingDouble(passage -> -cosines[passage]))
                .limit(k)
                .map(String::valueOf)
                .collect(Collectors.toSet());
    }

    private Seed seedOf(int passage) {
        return seeds.get(passage % seeds.size());
    }

    private Turn turn(int passage) {
        TurnPiece piece = seedOf(passage).piece();
        return new Turn(
                String.valueOf(passage),
                piece.turn().role(),
                piece.turn().name(),
                piece.text() + " (no. " + passage + ")");
    }

    private static float[] perturbed(Seed seed, Seed other, Random random) {
        float[] vector = new float[seed.vector().length];
        double noise = NOISE_LENGTH / Math.sqrt(vector.length);
        for (int i = 0; i < vector.length; i++) {
            vector[i] = (float) (seed.vector()[i] + OTHER_WEIGHT * other.vector()[i] + noise * random.nextGaussian());
        }
        float length = (float) Math.sqrt(dot(vector, vector));
        for (int i = 0; i < vector.length; i++) {
            vector[i] /= length;
        }
        return vector;
    }

    private static double dot(float[] first, float[] second) {
        double sum = 0;
        for (int i = 0; i < first.length; i++) {
            sum += first[i] * second[i];
        }
        return sum;
    }
}
