package dev.cairn.domain.status;

import java.util.Optional;

/** A part of a service that can be degraded. The status shows the notice of every bean of this type. */
public interface NoticeSource {
    Optional<String> notice();
}
