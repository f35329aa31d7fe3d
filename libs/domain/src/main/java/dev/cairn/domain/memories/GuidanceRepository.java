package dev.cairn.domain.memories;

import dev.cairn.core.identity.Visibility;
import dev.cairn.core.review.ReviewGuidance;
import io.quarkus.hibernate.orm.panache.PanacheRepository;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.List;

/** Stores review guidance: the rules that people save to answer future review items automatically. */
@Singleton
@Transactional
public class GuidanceRepository implements PanacheRepository<ReviewGuidanceEntity> {

    public long add(long spaceId, long authorId, ReviewGuidance guidance) {
        ReviewGuidanceEntity row = new ReviewGuidanceEntity(spaceId, authorId, guidance);
        persistAndFlush(row);
        return row.id;
    }

    public List<SavedGuidance> of(Visibility visibility) {
        return list("spaceId in ?1 order by id", visibility.spaceIds()).stream()
                .map(ReviewGuidanceEntity::saved)
                .toList();
    }

    public boolean remove(long spaceId, long id) {
        return delete("spaceId = ?1 and id = ?2", spaceId, id) > 0;
    }
}
