package dev.cairn.domain.memories;

import dev.cairn.core.identity.Visibility;
import dev.cairn.core.review.Guidance;
import io.quarkus.hibernate.orm.panache.PanacheRepository;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.List;

/** Stores review guidance: the rules that people save to answer future review items automatically. */
@Singleton
@Transactional
public class GuidanceRepository implements PanacheRepository<GuidanceEntity> {

    public long add(long spaceId, long authorId, Guidance guidance) {
        GuidanceEntity row = new GuidanceEntity(spaceId, authorId, guidance);
        persistAndFlush(row);
        return row.id;
    }

    public List<SavedGuidance> of(Visibility visibility) {
        return list("spaceId in ?1 order by id", visibility.spaceIds()).stream()
                .map(GuidanceEntity::saved)
                .toList();
    }

    public boolean remove(long spaceId, long id) {
        return delete("spaceId = ?1 and id = ?2", spaceId, id) > 0;
    }
}
