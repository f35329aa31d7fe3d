package dev.cairn.gateway.transfer;

import static dev.cairn.gateway.transfer.ItemFields.name;
import static dev.cairn.gateway.transfer.ItemFields.require;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.archive.RedactedConversation.Said;
import dev.cairn.core.gate.AdmissionRules;
import dev.cairn.core.gate.RuleOverrides;
import dev.cairn.core.json.Json;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.redact.Redactor;
import dev.cairn.core.text.CleanText;
import dev.cairn.core.transfer.CheckpointItem;
import dev.cairn.core.transfer.Citation;
import dev.cairn.core.transfer.ConfirmationItem;
import dev.cairn.core.transfer.ExperienceItem;
import dev.cairn.core.transfer.ExportItem;
import dev.cairn.core.transfer.GuidanceItem;
import dev.cairn.core.transfer.ItemJson;
import dev.cairn.core.transfer.MemoryItem;
import dev.cairn.core.transfer.ProjectItem;
import dev.cairn.core.transfer.Refs;
import dev.cairn.core.transfer.ReviewItem;
import dev.cairn.core.transfer.RulesItem;
import dev.cairn.core.transfer.SessionItem;
import dev.cairn.core.transfer.SettingsItem;
import dev.cairn.core.transfer.TurnItem;
import dev.cairn.core.transfer.ValueItem;
import dev.cairn.core.transfer.WorkingMemoryItem;
import dev.cairn.core.transfer.WorkspaceItem;
import dev.cairn.gateway.conversations.Conversations;
import dev.cairn.gateway.experience.ExperienceFields;
import dev.cairn.gateway.http.AgentText;
import dev.cairn.gateway.items.ItemWrites;
import dev.cairn.gateway.memories.DraftReader;
import dev.cairn.gateway.reviews.BatchReview;
import jakarta.inject.Singleton;
import java.util.List;

/** Holds each item to the limits of the route that writes such a thing, and redacts it. A refusal is thrown. */
@Singleton
class ItemCleaner {
    private static final int NAME_CHARS = 200;
    private static final int REASON_CHARS = 2000;

    private final Redactor redactor;
    private final Conversations conversations;
    private final DraftReader drafts;
    private final WorkItemCleaner work;
    private final ExperienceFields experiences;
    private final BatchReview batches;
    private final ItemWrites values;
    private final AgentText text;

    ItemCleaner(
            Redactor redactor,
            Conversations conversations,
            DraftReader drafts,
            WorkItemCleaner work,
            ExperienceFields experiences,
            BatchReview batches,
            ItemWrites values,
            AgentText text) {
        this.values = values;
        this.redactor = redactor;
        this.conversations = conversations;
        this.drafts = drafts;
        this.work = work;
        this.experiences = experiences;
        this.batches = batches;
        this.text = text;
    }

    ExportItem clean(ExportItem item) {
        if (item instanceof TurnItem turn) {
            return turn(turn);
        } else if (item instanceof SessionItem session) {
            return session(session);
        } else if (item instanceof MemoryItem memory) {
            return memory(memory);
        } else if (item instanceof ReviewItem review) {
            return review(review);
        } else if (item instanceof ProjectItem project) {
            return work.project(project);
        } else if (item instanceof CheckpointItem checkpoint) {
            return work.checkpoint(checkpoint);
        } else if (item instanceof WorkspaceItem workspace) {
            return work.workspace(workspace);
        } else if (item instanceof ExperienceItem experience) {
            return experience(experience);
        } else if (item instanceof WorkingMemoryItem state) {
            return work.workingMemory(state);
        } else if (item instanceof ConfirmationItem confirmation) {
            return work.confirmation(confirmation);
        } else if (item instanceof ValueItem value) {
            return values.checked(value);
        } else if (item instanceof RulesItem rules) {
            return new RulesItem(
                    rules.scope(), rules.versions().stream().map(this::rules).toList());
        } else if (item instanceof GuidanceItem guidance) {
            return new GuidanceItem(batches.checked(guidance.guidance()));
        }
        return (SettingsItem) item;
    }

    private static SessionItem session(SessionItem session) {
        require(
                session.distilled().stream()
                        .allMatch(
                                run -> run.first() >= 1 && run.first() <= run.last() && run.last() < Integer.MAX_VALUE),
                "Each run in distilled needs 1 <= first <= last.");
        return new SessionItem(
                Refs.checked(session.ref()),
                session.scope(),
                session.firstScope(),
                name("source", session.source()),
                name("session_id", session.sessionId()),
                session.occurredAt(),
                session.distilled(),
                session.named());
    }

    private TurnItem turn(TurnItem turn) {
        require(turn.line() >= 1, "line counts from 1.");
        Said said = conversations.said(
                "turn",
                turn.id() == null ? null : CleanText.of(turn.id()),
                turn.role(),
                turn.name(),
                turn.at(),
                turn.content());
        return new TurnItem(
                Refs.checked(turn.session()),
                turn.line(),
                said.id(),
                said.role(),
                said.speaker() == null ? null : said.speaker().text(),
                said.at(),
                said.text().text(),
                turn.excluded(),
                turn.released());
    }

    private MemoryItem memory(MemoryItem memory) {
        require(!memory.versions().isEmpty(), "A memory needs at least one of versions.");
        require(memory.confidence() >= 0 && memory.confidence() <= 1, "confidence must be from 0 to 1.");
        String key = drafts.key(memory.key() == null ? null : CleanText.of(memory.key()));
        require(
                key != null || (memory.versions().size() == 1 && memory.status() == MemoryStatus.ACTIVE),
                "A memory without a key is active, and has one version.");
        List<MemoryItem.State> versions =
                memory.versions().stream().map(this::version).toList();
        return new MemoryItem(
                Refs.checked(memory.ref()),
                memory.scope(),
                key,
                memory.status(),
                memory.confidence(),
                memory.standing(),
                versions);
    }

    private MemoryItem.State version(MemoryItem.State version) {
        require(
                version.validTo() == null
                        || (version.validFrom() != null && !version.validTo().isBefore(version.validFrom())),
                "valid_to needs a valid_from that is not after it.");
        return new MemoryItem.State(
                drafts.checked(version.claim()),
                version.completeness(),
                version.validFrom(),
                version.validTo(),
                version.recordedAt(),
                version.evidence().stream().map(this::citation).toList());
    }

    private Citation citation(Citation cited) {
        return new Citation(
                Refs.checked(cited.session()),
                cited.line(),
                cited.start(),
                cited.quote() == null ? null : redactor.redact(cited.quote()).text());
    }

    private ReviewItem review(ReviewItem review) {
        require(review.code().matches("[a-z_]{1,40}"), "code must be a word in lower case.");
        return new ReviewItem(
                Refs.checked(review.memory()),
                Refs.optional(review.related()),
                review.replaces(),
                review.refused(),
                review.code(),
                text.read("reason", review.reason(), REASON_CHARS),
                review.status(),
                review.createdAt(),
                review.resolvedAt(),
                Refs.optional(review.result()));
    }

    private ExperienceItem experience(ExperienceItem experience) {
        List<ExperienceItem.Event> reports = experience.reports().stream()
                .map(report -> new ExperienceItem.Event(
                        Refs.optional(report.task()),
                        text.read("event_id", report.eventId(), NAME_CHARS),
                        Math.max(1, report.revision()),
                        experiences.checked(report.statement()),
                        report.proof() == null ? null : citation(report.proof()),
                        report.at()))
                .toList();
        return new ExperienceItem(
                Refs.checked(experience.ref()),
                experience.scope(),
                experiences.checked(experience.method()),
                Refs.optional(experience.parent()),
                experience.createdAt(),
                reports);
    }

    private JsonNode rules(JsonNode json) {
        RuleOverrides stated = ItemJson.read(json, RuleOverrides.class);
        AdmissionRules checked = stated.over(AdmissionRules.DEFAULT);
        return Json.tree(new RuleOverrides(
                stated.minConfidence(),
                stated.minLength(),
                stated.maxLength(),
                json.hasNonNull("ignore_words") ? checked.ignoreWords() : null,
                stated.extractionGuidance() == null
                        ? null
                        : redactor.redact(checked.extractionGuidance()).text()));
    }
}
