package dev.cairn.domain.experience;

import dev.cairn.core.experience.ExperienceMethod;
import dev.cairn.core.experience.OutcomeStatement;
import dev.cairn.search.analysis.ExperienceTerms;
import dev.cairn.search.analysis.TopicTerms;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Checks how well a recorded {@link ExperienceMethod} fits the situation of a caller who searches for one.
 *
 * @param query the terms of the caller's question
 * @param constraints the caller's circumstances as names and values, to compare with the method's conditions
 * @param taskId the task that the caller is working on, if any
 */
public record ExperienceMatcher(
        TopicTerms query,
        Map<String, String> constraints,
        @Nullable String taskId) {

    /**
     * How many terms a method must share with the query, since one may be chance. One is enough if it is an identifier,
     * or the query's only term.
     */
    private static final int MIN_SHARED = 2;

    /** The least {@link #relevance} at which a method counts as being about the query. */
    private static final double MIN_RELEVANCE = 0.3;

    public Set<String> shared(ExperienceMethod method) {
        Set<String> shared = new TreeSet<>(ExperienceTerms.of(method));
        shared.retainAll(query.all());
        return shared;
    }

    /**
     * Returns the higher of two fractions: how many of the query's terms occur in the method, and how many terms of the
     * method's problem occur in the query.
     */
    public double relevance(ExperienceMethod method) {
        Set<String> problem = TopicTerms.of(method.problem()).all();
        double ofProblem =
                (double) problem.stream().filter(query.all()::contains).count() / Math.max(1, problem.size());
        return Math.max(
                ofProblem,
                (double) shared(method).size() / Math.max(1, query.all().size()));
    }

    public boolean isAbout(ExperienceMethod method) {
        Set<String> shared = shared(method);
        return shared.stream().anyMatch(query.identifiers()::contains)
                || (shared.size() >= Math.min(MIN_SHARED, query.all().size()) && relevance(method) >= MIN_RELEVANCE);
    }

    /**
     * Whether the method may be offered. No constraint may contradict one of its conditions, and none of its exclusions
     * may have all its terms in the query and constraints.
     */
    public boolean allows(ExperienceMethod method) {
        Set<String> situation = new TreeSet<>(query.all());
        constraints.forEach((name, value) ->
                situation.addAll(TopicTerms.of(name + " " + value).all()));
        return method.conditions().entrySet().stream()
                        .allMatch(condition -> constraints
                                .getOrDefault(condition.getKey(), condition.getValue())
                                .equals(condition.getValue()))
                && method.exclusions().stream()
                        .map(exclusion -> TopicTerms.of(exclusion).all())
                        .noneMatch(terms -> !terms.isEmpty() && situation.containsAll(terms));
    }

    /** Whether the method was reported inapplicable to this task, or under conditions that the caller has too. */
    public boolean isRuledOutBy(List<ExperienceReport> reports) {
        return reports.stream()
                .map(ExperienceReport::statement)
                .filter(statement -> statement.outcome() == OutcomeStatement.Outcome.INAPPLICABLE)
                .anyMatch(statement -> statement.taskId().equals(taskId)
                        || (!statement.conditions().isEmpty()
                                && constraints
                                        .entrySet()
                                        .containsAll(statement.conditions().entrySet())));
    }

    /**
     * Returns the fraction of the method's conditions for which the caller gave a value, or 1 if it has none. The
     * values are compared by {@link #allows}.
     */
    public double confirmed(ExperienceMethod method) {
        return method.conditions().isEmpty()
                ? 1
                : (double) method.conditions().keySet().stream()
                                .filter(constraints::containsKey)
                                .count()
                        / method.conditions().size();
    }
}
