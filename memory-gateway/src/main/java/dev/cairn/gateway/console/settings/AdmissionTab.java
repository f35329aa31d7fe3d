package dev.cairn.gateway.console.settings;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.review.RuleOverrides;
import dev.cairn.core.scope.Scope;
import dev.cairn.domain.screening.AdmissionRulesService;
import dev.cairn.gateway.console.frame.Form;
import dev.cairn.gateway.console.frame.PageCall;
import dev.cairn.gateway.console.frame.PageReply;
import dev.cairn.gateway.console.frame.Route;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** The rules that decide what becomes a memory, and what they would make of sample texts. */
@Singleton
class AdmissionTab implements SettingsTab {
    private final AdmissionRulesService admissionRulesService;

    AdmissionTab(AdmissionRulesService admissionRulesService) {
        this.admissionRulesService = admissionRulesService;
    }

    /** {@code stated} is what the form holds; a field left empty takes the rule from above. */
    record Editing(
            AdmissionRulesService.Rules rules,
            RuleOverrides stated,
            String ignoreWords,
            String samples,
            List<Tried> trials) {}

    record Tried(String sample, AdmissionRulesService.Trial trial) {}

    @Override
    public List<Route> routes() {
        return List.of(
                Route.get("/settings", this::show),
                Route.post("/settings", this::tryOut),
                Route.post("/settings/admission", this::save));
    }

    private PageReply show(PageCall visit) {
        AdmissionRulesService.Rules rules = admissionRulesService.read(visit.space(), scope(visit));
        return page(
                visit,
                rules.versions().isEmpty()
                        ? RuleOverrides.NONE
                        : rules.versions().get(0).rules(),
                List.of());
    }

    private PageReply tryOut(PageCall visit) {
        RuleOverrides stated = stated(visit.form());
        List<String> samples = visit.form()
                .required("samples")
                .lines()
                .filter(line -> !line.isBlank())
                .toList();
        List<AdmissionRulesService.Trial> trials =
                admissionRulesService.dryRun(visit.space(), scope(visit), stated, samples, null);
        return page(
                visit,
                stated,
                IntStream.range(0, samples.size())
                        .mapToObj(index -> new Tried(samples.get(index), trials.get(index)))
                        .toList());
    }

    private PageReply save(PageCall visit) {
        visit.form().required("version");
        admissionRulesService.change(
                visit.caller(),
                visit.spaceName(),
                scope(visit),
                stated(visit.form()),
                visit.form().number("version"));
        return PageReply.redirect("/settings?scope=" + Form.escape(scope(visit).name()))
                .saying("settings_saved");
    }

    private PageReply page(PageCall visit, RuleOverrides stated, List<Tried> trials) {
        return PageReply.page(
                "settings/admission",
                new Editing(
                        admissionRulesService.read(visit.space(), scope(visit)),
                        stated,
                        String.join(", ", Objects.requireNonNullElse(stated.ignoreWords(), List.of())),
                        Objects.requireNonNullElse(visit.form().text("samples"), ""),
                        trials));
    }

    private static Scope scope(PageCall visit) {
        return Scope.orGlobal(visit.form().text("scope"));
    }

    private static RuleOverrides stated(Form form) {
        String confidence = form.text("min_confidence");
        if (confidence != null && !confidence.matches("[01]?(\\.\\d{1,9})?")) {
            throw CairnException.invalid("invalid_field", "min_confidence must be a number from 0 to 1.");
        }
        return new RuleOverrides(
                confidence == null ? null : Double.valueOf(confidence),
                form.number("min_length"),
                form.number("max_length"),
                form.has("ignore_words") ? form.list("ignore_words") : null,
                form.text("guidance"));
    }
}
