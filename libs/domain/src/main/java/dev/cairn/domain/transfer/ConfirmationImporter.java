package dev.cairn.domain.transfer;

import dev.cairn.core.work.Confirmation;
import dev.cairn.domain.workingmemory.ConfirmationRepository;
import dev.cairn.formats.export.ConfirmationItem;
import dev.cairn.store.space.SpaceKeyRepository;
import jakarta.inject.Singleton;

@Singleton
class ConfirmationImporter implements ItemImporter<ConfirmationItem> {
    private static final String CONFIRMATION = "confirmation";

    private final ConfirmationRepository confirmations;
    private final SpaceKeyRepository keys;
    private final WorkRows rows;

    ConfirmationImporter(ConfirmationRepository confirmations, SpaceKeyRepository keys, WorkRows rows) {
        this.confirmations = confirmations;
        this.keys = keys;
        this.rows = rows;
    }

    @Override
    public Class<ConfirmationItem> type() {
        return ConfirmationItem.class;
    }

    @Override
    public Outcome apply(ConfirmationItem item, ImportStep step) {
        String id = item.question().id(keys.hash(step.spaceId()), item.scope());
        if (step.marked(CONFIRMATION, id).isPresent()
                || confirmations.find(step.space(), id).isPresent()) {
            return step.holds(id, CONFIRMATION, id);
        }
        return step.add(() -> add(item, id, step), CONFIRMATION, id);
    }

    private String add(ConfirmationItem item, String id, ImportStep step) {
        confirmations.ask(step.scopeRef(item.scope()), step.userId(), id, item.question());
        Confirmation asked = confirmations.find(step.space(), id).orElseThrow();
        rows.setTime(asked, item.queuedAt());
        Confirmation.Answer answer = item.answer();
        if (answer != null) {
            boolean byPerson = answer.byPerson() && step.actor().person();
            confirmations.answer(
                    asked, new Confirmation.Answer(answer.decision(), answer.reply(), byPerson, answer.at()));
        }
        return id;
    }
}
