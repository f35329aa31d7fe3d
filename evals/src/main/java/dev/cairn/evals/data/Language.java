package dev.cairn.evals.data;

import com.fasterxml.jackson.databind.JsonNode;

/** The languages of the built-in sets. */
public enum Language {
    ENGLISH("en"),
    CHINESE("zh");

    private final String code;

    Language(String code) {
        this.code = code;
    }

    String code() {
        return code;
    }

    String of(JsonNode translations) {
        return translations.required(code).asText();
    }
}
