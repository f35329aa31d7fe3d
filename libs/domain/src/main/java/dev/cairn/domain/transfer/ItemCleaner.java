package dev.cairn.domain.transfer;

import static dev.cairn.domain.transfer.ItemFields.name;
import static dev.cairn.domain.transfer.ItemFields.require;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.archive.RedactedConversation.Said;
import dev.cairn.core.json.Json;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.redact.Redactor;
import dev.cairn.core.review.AdmissionRules;
import dev.cairn.core.review.RuleOverrides;
import dev.cairn.core.text.CleanText;
import dev.cairn.domain.conversations.ConversationService;
import dev.cairn.domain.experience.ExperienceFields;
import dev.cairn.domain.items.ItemWriter;
import dev.cairn.domain.memories.DraftReader;
import dev.cairn.domain.review.BatchReview;
import dev.cairn.domain.screening.AgentText;
import dev.cairn.formats.export.CheckpointItem;
import dev.cairn.formats.export.Citation;
import dev.cairn.formats.export.ConfirmationItem;
import dev.cairn.formats.export.ExperienceItem;
import dev.cairn.formats.export.ExportItem;
import dev.cairn.formats.export.GuidanceItem;
import dev.cairn.formats.export.ItemJson;
import dev.cairn.formats.export.ItemRefs;
import dev.cairn.formats.export.MemoryItem;
import dev.cairn.formats.export.ProjectItem;
import dev.cairn.formats.export.ReviewItem;
import dev.cairn.formats.export.RulesItem;
import dev.cairn.formats.export.SessionItem;
import dev.cairn.formats.export.SettingsItem;
import dev.cairn.formats.export.TurnItem;
import dev.cairn.formats.export.ValueItem;
import dev.cairn.formats.export.WorkingMemoryItem;
import dev.cairn.formats.export.WorkspaceItem;
import jakarta.inject.Singleton;
import java.util.List;

/** Holds each item to the limits of the route that writes such a thing, and redacts it. A refusal is thrown. */
@Singleton
class ItemCleaner {
    private static final int NAME_CHARS = 200;
    private static final int REASON_CHARS = 2000;

    private final Redactor redactor;
    private final ConversationService conversationService;
    private final DraftReader drafts;
    private final WorkItemCleaner work;
    private final ExperienceFields experiences;
    private final BatchReview batches;
    private final ItemWriter values;
    private final AgentText text;

    ItemCleaner(
            Redactor redactor,
            ConversationService conversationService,
            DraftReader drafts,
            WorkItemCleaner work,
            ExperienceFields experiences,
            BatchReview batches,
            ItemWriter values,
            AgentText text) {
        this.values = values;
        this.redactor = redactor;
        this.conversationService = conversationService;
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
                ItemRefs.checked(session.ref()),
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
        Said said = conversationService.said(
                "turn",
                turn.id() == null ? null : CleanText.of(turn.id()),
                turn.role(),
                turn.name(),
                turn.at(),
                turn.content());
        return new TurnItem(
                ItemRefs.checked(turn.session()),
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
                ItemRefs.checked(memory.ref()),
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
                ItemRefs.checked(cited.session()),
                cited.line(),
                cited.start(),
                cited.quote() == null ? null : redactor.redact(cited.quote()).text());
    }

    private ReviewItem review(ReviewItem review) {
        require(review.code().matches("[a-z_]{1,40}"), "code must be a word in lower case.");
        return new ReviewItem(
                ItemRefs.checked(review.memory()),
                ItemRefs.optional(review.related()),
                review.replaces(),
                review.refused(),
                review.code(),
                text.read("reason", review.reason(), REASON_CHARS),
                review.status(),
                review.createdAt(),
                review.resolvedAt(),
                ItemRefs.optional(review.result()));
    }

    private ExperienceItem experience(ExperienceItem experience) {
        List<ExperienceItem.Event> reports = experience.reports().stream()
                .map(report -> new ExperienceItem.Event(
                        ItemRefs.optional(report.task()),
                        text.read("event_id", report.eventId(), NAME_CHARS),
                        Math.max(1, report.revision()),
                        experiences.checked(report.statement()),
                        report.proof() == null ? null : citation(report.proof()),
                        report.at()))
                .toList();
        return new ExperienceItem(
                ItemRefs.checked(experience.ref()),
                experience.scope(),
                experiences.checked(experience.method()),
                ItemRefs.optional(experience.parent()),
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
