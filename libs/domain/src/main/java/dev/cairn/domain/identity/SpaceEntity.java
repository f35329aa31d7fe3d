package dev.cairn.domain.identity;

import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import org.jspecify.annotations.Nullable;

/** A personal, team or public space. Its settings and hash key are columns that other capabilities manage. */
@Entity
@Table(name = "spaces")
class SpaceEntity {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    Long id;

    String kind;
    String name;

    /** The user whose personal space this is. Null for any other kind. */
    @Nullable
    Long ownerId;

    SpaceEntity() {}

    SpaceEntity(String kind, String name, @Nullable Long ownerId) {
        this.kind = kind;
        this.name = name;
        this.ownerId = ownerId;
    }
}
