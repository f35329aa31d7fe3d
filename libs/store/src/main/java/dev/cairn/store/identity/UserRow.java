package dev.cairn.store.identity;

import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;

@Entity
@Table(name = "users")
class UserRow {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    Long id;

    String name;
    boolean admin;
    Instant createdAt;

    UserRow() {}

    UserRow(String name, boolean admin) {
        this.name = name;
        this.admin = admin;
        this.createdAt = Instant.now();
    }

    Users.User user() {
        return new Users.User(id, name, admin, createdAt);
    }
}
