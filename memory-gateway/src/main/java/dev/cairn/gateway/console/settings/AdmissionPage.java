package dev.cairn.gateway.console.settings;

import dev.cairn.core.scope.Scope;
import dev.cairn.domain.screening.AdmissionRuleOverrides;
import dev.cairn.domain.screening.AdmissionRules;
import dev.cairn.domain.screening.AdmissionRulesService;
import dev.cairn.domain.screening.ScreeningService;
import dev.cairn.gateway.console.ConsolePage;
import dev.cairn.gateway.console.UrlEncoding;
import dev.cairn.gateway.console.WordListField;
import dev.cairn.gateway.security.Roles;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import jakarta.annotation.security.RolesAllowed;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jboss.resteasy.reactive.RestForm;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Shows and edits the rules that decide what becomes a memory, and tries them on sample texts. */
@Path("/settings")
@RolesAllowed(Roles.PERSON)
public class AdmissionPage extends ConsolePage {
    private final AdmissionRulesService rules;
    private final ScreeningService screening;

    AdmissionPage(AdmissionRulesService rules, ScreeningService screening) {
        this.rules = rules;
        this.screening = screening;
    }

    @CheckedTemplate(basePath = "settings")
    static class Templates {
        static native TemplateInstance admission(
                AdmissionRulesService.Rules rules,
                AdmissionRules inherited,
                AdmissionRuleOverrides stated,
                String ignoreWords,
                List<Tried> trials);
    }

    public record Tried(String sample, AdmissionRulesService.Trial trial) {}

    /** The rules as they were typed. An empty field means that the rule is inherited. */
    public record Typed(
            @RestForm("min_confidence") @Nullable Double minConfidence,
            @RestForm("min_length") @Nullable Integer minLength,
            @RestForm("max_length") @Nullable Integer maxLength,
            @RestForm("ignore_words") @Nullable WordListField ignoreWords,
            @RestForm @Nullable String guidance) {
        AdmissionRuleOverrides overrides() {
            return new AdmissionRuleOverrides(
                    minConfidence, minLength, maxLength, ignoreWords == null ? null : ignoreWords.entries(), guidance);
        }
    }

    @GET
    public TemplateInstance show(@RestQuery @Nullable String scope) {
        AdmissionRulesService.Rules current = rules.read(call.space(), Scope.orGlobal(scope));
        return page(
                current,
                current.versions().isEmpty()
                        ? AdmissionRuleOverrides.NONE
                        : current.versions().get(0).rules(),
                List.of());
    }

    @POST
    public TemplateInstance tryOut(
            @RestForm @Nullable String scope, @BeanParam Typed form, @RestForm @NotBlank String samples) {
        AdmissionRuleOverrides stated = form.overrides();
        List<String> lines = samples.lines().filter(line -> !line.isBlank()).toList();
        List<AdmissionRulesService.Trial> trials =
                rules.dryRun(call.space(), Scope.orGlobal(scope), stated, lines, null);
        return page(
                rules.read(call.space(), Scope.orGlobal(scope)),
                stated,
                IntStream.range(0, lines.size())
                        .mapToObj(index -> new Tried(lines.get(index), trials.get(index)))
                        .toList());
    }

    @POST
    @Path("admission")
    public Response save(
            @RestForm @Nullable String scope, @BeanParam Typed form, @RestForm("version") @NotNull Integer version) {
        Scope target = Scope.orGlobal(scope);
        rules.change(call.caller(), call.spaceName(), target, form.overrides(), version);
        return redirects.to("/settings?scope=" + UrlEncoding.escape(target.name()), "settings_saved");
    }

    private TemplateInstance page(
            AdmissionRulesService.Rules current, AdmissionRuleOverrides stated, List<Tried> trials) {
        String ignoreWords = String.join(", ", Objects.requireNonNullElse(stated.ignoreWords(), List.of()));
        return Templates.admission(
                current,
                screening.rules(call.space().id(), Scope.parse(current.scope()), AdmissionRuleOverrides.NONE),
                stated,
                ignoreWords,
                trials);
    }
}
