package dev.cairn.domain.memories;

import dev.cairn.core.review.ReviewAction;
import dev.cairn.core.review.ReviewGuidance;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Labelled;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Entity
@Table(name = "review_guidance")
public class ReviewGuidanceEntity {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    Long id;

    long spaceId;
    long authorId;

    @Nullable
    String scope;

    @Nullable
    String code;

    @Nullable
    String phrase;

    String[] exceptions;
    String action;

    ReviewGuidanceEntity() {}

    ReviewGuidanceEntity(long spaceId, long authorId, ReviewGuidance guidance) {
        this.spaceId = spaceId;
        this.authorId = authorId;
        this.scope = guidance.scope() == null ? null : guidance.scope().name();
        this.code = guidance.code();
        this.phrase = guidance.phrase();
        this.exceptions = guidance.exceptions().toArray(String[]::new);
        this.action = guidance.action().label();
    }

    SavedGuidance saved() {
        return new SavedGuidance(
                id,
                authorId,
                new ReviewGuidance(
                        scope == null ? null : new Scope(scope),
                        code,
                        phrase,
                        List.of(exceptions),
                        Labelled.find(ReviewAction.class, action).orElseThrow()));
    }
}
