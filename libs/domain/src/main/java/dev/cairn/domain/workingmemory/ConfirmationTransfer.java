package dev.cairn.domain.workingmemory;

import dev.cairn.core.work.ParkedQuestion;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.domain.spi.ExportRequest;
import dev.cairn.domain.spi.ImportStepContext;
import dev.cairn.domain.spi.ItemTransfer;
import dev.cairn.domain.spi.TablePager;
import dev.cairn.formats.export.ConfirmationItem;
import dev.cairn.formats.export.ExportItem;
import dev.cairn.store.Database;
import dev.cairn.store.space.SpaceHashKeyRepository;
import jakarta.inject.Singleton;
import java.util.function.Consumer;

/** Exports and imports confirmations (questions that an agent has left for a person), with their answers. */
@Singleton
class ConfirmationTransfer implements ItemTransfer<ConfirmationItem> {
    private static final String CONFIRMATION = "confirmation";

    private final ConfirmationRepository confirmations;
    private final SpaceHashKeyRepository keys;
    private final Database database;
    private final WorkingMemorySanitizer notes;

    ConfirmationTransfer(
            ConfirmationRepository confirmations,
            SpaceHashKeyRepository keys,
            Database database,
            WorkingMemorySanitizer notes) {
        this.notes = notes;
        this.database = database;
        this.confirmations = confirmations;
        this.keys = keys;
    }

    @Override
    public Outcome apply(ConfirmationItem item, ImportStepContext step) {
        String id = item.question().id(keys.hash(step.spaceId()), item.scope());
        if (step.marked(CONFIRMATION, id).isPresent()
                || confirmations.find(step.space(), id).isPresent()) {
            return step.alreadyStored(id, CONFIRMATION, id);
        }
        return step.add(() -> add(item, id, step), CONFIRMATION, id);
    }

    private String add(ConfirmationItem item, String id, ImportStepContext step) {
        confirmations.ask(step.scopeRef(item.scope()), step.userId(), id, item.question());
        ParkedQuestion asked = confirmations.find(step.space(), id).orElseThrow();
        confirmations.setQueuedAt(asked, item.queuedAt());
        ParkedQuestion.Answer answer = item.answer();
        if (answer != null) {
            boolean byPerson = answer.byPerson() && step.actor().person();
            confirmations.answer(
                    asked, new ParkedQuestion.Answer(answer.decision(), answer.reply(), byPerson, answer.at()));
        }
        return id;
    }

    @Override
    public void export(ExportRequest request, Consumer<ExportItem> out) {
        TablePager.pages(
                database,
                "select c.id as position from confirmations c where " + request.rows("c"),
                request.owner(),
                (row, context) -> row.getLong("position"),
                page -> confirmations
                        .atPositions(page)
                        .forEach(asked -> out.accept(new ConfirmationItem(
                                asked.scopeRef().scope(), asked.question(), asked.queuedAt(), asked.answer()))));
    }

    @Override
    public ConfirmationItem clean(ConfirmationItem item) {
        notes.requireWithinLimit("A confirmation", item);
        ParkedQuestion.Question asked = item.question();
        ParkedQuestion.Answer answer = item.answer();
        return new ConfirmationItem(
                item.scope(),
                new ParkedQuestion.Question(
                        asked.task() == null ? null : notes.clean(asked.task()),
                        FieldChecks.required("message", notes.clean(asked.message())),
                        asked.restatement() == null || asked.restatement().isNull()
                                ? null
                                : notes.clean(asked.restatement()).json()),
                item.queuedAt(),
                answer == null
                        ? null
                        : new ParkedQuestion.Answer(
                                answer.decision(),
                                answer.reply() == null ? null : notes.clean(answer.reply()),
                                answer.byPerson(),
                                answer.at()));
    }
}
