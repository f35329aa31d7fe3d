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

/** Checks how well an experience's problem and conditions match the caller's. */
public record ConditionMatcher(
        TopicTerms query,
        Map<String, String> constraints,
        @Nullable String taskId) {

    /** A single shared word may be chance, so two are needed, unless it is an identifier or the query has only one. */
    private static final int MIN_SHARED = 2;

    /** The fraction of the query's terms, or of the problem's terms, that must match. */
    private static final double MIN_RELEVANCE = 0.3;

    public Set<String> shared(ExperienceMethod method) {
        Set<String> shared = new TreeSet<>(ExperienceTerms.of(method));
        shared.retainAll(query.all());
        return shared;
    }

    /**
     * Returns the fraction of the query's terms that the method has, or of the problem's terms that the query has,
     * whichever is higher.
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

    /** Whether the caller's constraints contradict none of the method's conditions, and match none of its exclusions. */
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

    /** Returns the fraction of the method's conditions that the caller's constraints confirm. */
    public double confirmed(ExperienceMethod method) {
        return method.conditions().isEmpty()
                ? 1
                : (double) method.conditions().keySet().stream()
                                .filter(constraints::containsKey)
                                .count()
                        / method.conditions().size();
    }
}
