package dev.cairn.domain.identity;

import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;

/** A user account. */
@Entity
@Table(name = "users")
class UserEntity {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    Long id;

    String name;
    boolean admin;
    Instant createdAt;

    UserEntity() {}

    UserEntity(String name, boolean admin) {
        this.name = name;
        this.admin = admin;
        this.createdAt = Instant.now();
    }

    UserService.User user() {
        return new UserService.User(id, name, admin, createdAt);
    }
}
