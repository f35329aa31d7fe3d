package dev.cairn.evals.answers;

import dev.cairn.core.error.CairnException;
import dev.cairn.evals.http.JsonClient;
import dev.cairn.formats.settings.Settings;
import java.net.URI;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * Holds the command-line options that choose the answering and judging models, which have no default because calls to
 * them cost money.
 */
final class GraderOptions {
    @Option(
            names = "--base-url",
            required = true,
            paramLabel = "URL",
            description = "An OpenAI-compatible endpoint. Its key, if it needs one, is CAIRN_EVAL_API_KEY.")
    URI baseUrl;

    @Option(names = "--model", required = true, paramLabel = "NAME", description = "The model that answers.")
    String model;

    @Option(names = "--judge-model", paramLabel = "NAME", description = "The model that judges. Default: the same.")
    @Nullable
    String judgeModel;

    AnswerGrader grader() {
        String key = Settings.load().get("CAIRN_EVAL_API_KEY").orElse(null);
        if (key != null && !key.matches("\\p{Graph}+")) {
            throw CairnException.invalid("invalid_setting", "CAIRN_EVAL_API_KEY holds a character that no key has.");
        }
        JsonClient endpoint = new JsonClient("the model endpoint", List.of(baseUrl), key);
        return new AnswerGrader(
                new ChatModelClient(endpoint, model),
                new ChatModelClient(endpoint, Objects.requireNonNullElse(judgeModel, model)));
    }
}
