package dev.cairn.gateway.console.conversations;

import dev.cairn.core.error.CairnException;
import dev.cairn.domain.distillation.CurationService;
import dev.cairn.domain.tasks.AttributionService;
import dev.cairn.gateway.console.frame.ConsolePage;
import dev.cairn.gateway.console.frame.PageCall;
import dev.cairn.gateway.console.frame.PageReply;
import dev.cairn.gateway.console.frame.Route;
import dev.cairn.gateway.console.frame.Section;
import jakarta.inject.Singleton;
import java.util.List;

/** What a person does to one conversation. */
@Singleton
class ConversationForms implements ConsolePage {
    private final CurationService curationService;
    private final AttributionService attributionService;

    ConversationForms(CurationService curationService, AttributionService attributionService) {
        this.curationService = curationService;
        this.attributionService = attributionService;
    }

    @Override
    public Section section() {
        return Section.CONVERSATIONS;
    }

    @Override
    public List<Route> routes() {
        return List.of(
                Route.post("/conversations/:id/assignment", this::assign),
                Route.post("/conversations/:id/exclusions", this::exclude),
                Route.post("/conversations/:id/notes", this::addNote),
                Route.post("/conversations/:id/distillation", this::distil));
    }

    private PageReply assign(PageCall visit) {
        attributionService.reassign(
                visit.caller(), visit.id("session"), visit.form().required("project"));
        return visit.back().saying("conversations_assigned");
    }

    private PageReply exclude(PageCall visit) {
        boolean excluded = visit.form().has("exclude");
        List<String> lines = visit.form().all("line");
        if (lines.isEmpty() || !lines.stream().allMatch(line -> line.matches("\\d{1,9}"))) {
            throw CairnException.invalid("invalid_selection", "Select the turns first.");
        }
        lines.forEach(line ->
                curationService.setExcluded(visit.caller(), visit.id("session"), Integer.parseInt(line), excluded));
        return visit.back().saying(excluded ? "conversations_excluded" : "conversations_included", lines.size());
    }

    private PageReply addNote(PageCall visit) {
        curationService.addNote(
                visit.caller(), visit.id("session"), visit.form().text("note"));
        return visit.back().saying("conversations_noted");
    }

    private PageReply distil(PageCall visit) {
        curationService.distilAgain(visit.caller(), visit.id("session"));
        return visit.back().saying("conversations_distilling");
    }
}
