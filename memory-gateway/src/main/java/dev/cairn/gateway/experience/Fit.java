package dev.cairn.gateway.experience;

import dev.cairn.core.experience.Method;
import dev.cairn.core.experience.Report;
import dev.cairn.core.experience.Statement;
import dev.cairn.search.analysis.MethodTerms;
import dev.cairn.search.analysis.TellingTerms;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A situation, and how well a method suits it. */
record Fit(
        TellingTerms query,
        Map<String, String> constraints,
        @Nullable String taskId) {

    /** One shared word is chance, unless it is an identifier or all that was asked. */
    private static final int MIN_SHARED = 2;

    /** The share of the query, or of the problem, that must match. */
    private static final double MIN_RELEVANCE = 0.3;

    Set<String> shared(Method method) {
        Set<String> shared = new TreeSet<>(MethodTerms.of(method));
        shared.retainAll(query.all());
        return shared;
    }

    /** From 0 to 1. A long request that holds the whole problem is as relevant as a short one that the method holds. */
    double relevance(Method method) {
        Set<String> problem = TellingTerms.of(method.problem()).all();
        double ofProblem =
                (double) problem.stream().filter(query.all()::contains).count() / Math.max(1, problem.size());
        return Math.max(
                ofProblem,
                (double) shared(method).size() / Math.max(1, query.all().size()));
    }

    boolean isAbout(Method method) {
        Set<String> shared = shared(method);
        return shared.stream().anyMatch(query.identifiers()::contains)
                || (shared.size() >= Math.min(MIN_SHARED, query.all().size()) && relevance(method) >= MIN_RELEVANCE);
    }

    /** Whether no constraint contradicts a condition, and the situation does not spell out an exclusion. */
    boolean allows(Method method) {
        Set<String> situation = new TreeSet<>(query.all());
        constraints.forEach((name, value) ->
                situation.addAll(TellingTerms.of(name + " " + value).all()));
        return method.conditions().entrySet().stream()
                        .allMatch(condition -> constraints
                                .getOrDefault(condition.getKey(), condition.getValue())
                                .equals(condition.getValue()))
                && method.exclusions().stream()
                        .map(exclusion -> TellingTerms.of(exclusion).all())
                        .noneMatch(terms -> !terms.isEmpty() && situation.containsAll(terms));
    }

    /** Whether the method was reported inapplicable to this task, or under conditions that hold here. */
    boolean isRuledOutBy(List<Report> reports) {
        return reports.stream()
                .map(Report::statement)
                .filter(statement -> statement.outcome() == Statement.Outcome.INAPPLICABLE)
                .anyMatch(statement -> statement.taskId().equals(taskId)
                        || (!statement.conditions().isEmpty()
                                && constraints
                                        .entrySet()
                                        .containsAll(statement.conditions().entrySet())));
    }

    /** The share of the method's conditions that the caller has confirmed. */
    double confirmed(Method method) {
        return method.conditions().isEmpty()
                ? 1
                : (double) method.conditions().keySet().stream()
                                .filter(constraints::containsKey)
                                .count()
                        / method.conditions().size();
    }
}
