package dev.cairn.models.loading;

import java.util.Optional;

/** The state of a model: ready, unavailable with a problem, or still loading if both fields are empty. */
public record ModelState<T>(Optional<T> model, Optional<String> problem) {
    public static <T> ModelState<T> loading() {
        return new ModelState<>(Optional.empty(), Optional.empty());
    }

    public static <T> ModelState<T> ready(T model) {
        return new ModelState<>(Optional.of(model), Optional.empty());
    }

    public static <T> ModelState<T> unavailable(String problem) {
        return new ModelState<>(Optional.empty(), Optional.of(problem));
    }

    /** Whether the first attempt to load the model has ended, successfully or not. */
    public boolean settled() {
        return model.isPresent() || problem.isPresent();
    }

    public boolean available() {
        return model.isPresent();
    }
}
