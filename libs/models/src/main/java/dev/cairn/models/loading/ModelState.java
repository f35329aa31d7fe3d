package dev.cairn.models.loading;

import java.util.Optional;

/** A model's state: loading (both parts empty), ready, or unavailable with the cause. */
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

    /** Whether the first attempt has ended, either way. */
    public boolean settled() {
        return model.isPresent() || problem.isPresent();
    }

    public boolean available() {
        return model.isPresent();
    }
}
