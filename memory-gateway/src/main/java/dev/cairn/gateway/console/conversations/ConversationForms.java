package dev.cairn.gateway.console.conversations;

import dev.cairn.core.error.CairnException;
import dev.cairn.gateway.console.frame.ConsolePage;
import dev.cairn.gateway.console.frame.Reply;
import dev.cairn.gateway.console.frame.Route;
import dev.cairn.gateway.console.frame.Section;
import dev.cairn.gateway.console.frame.Visit;
import dev.cairn.gateway.conversations.Curating;
import dev.cairn.gateway.projects.Attributing;
import jakarta.inject.Singleton;
import java.util.List;

/** What a person does to one conversation. */
@Singleton
class ConversationForms implements ConsolePage {
    private final Curating curating;
    private final Attributing attributing;

    ConversationForms(Curating curating, Attributing attributing) {
        this.curating = curating;
        this.attributing = attributing;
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

    private Reply assign(Visit visit) {
        attributing.reassign(visit.caller(), visit.id("session"), visit.form().required("project"));
        return visit.back().saying("conversations_assigned");
    }

    private Reply exclude(Visit visit) {
        boolean excluded = visit.form().has("exclude");
        List<String> lines = visit.form().all("line");
        if (lines.isEmpty() || !lines.stream().allMatch(line -> line.matches("\\d{1,9}"))) {
            throw CairnException.invalid("invalid_selection", "Select the turns first.");
        }
        lines.forEach(
                line -> curating.setExcluded(visit.caller(), visit.id("session"), Integer.parseInt(line), excluded));
        return visit.back().saying(excluded ? "conversations_excluded" : "conversations_included", lines.size());
    }

    private Reply addNote(Visit visit) {
        curating.addNote(visit.caller(), visit.id("session"), visit.form().text("note"));
        return visit.back().saying("conversations_noted");
    }

    private Reply distil(Visit visit) {
        curating.distilAgain(visit.caller(), visit.id("session"));
        return visit.back().saying("conversations_distilling");
    }
}
