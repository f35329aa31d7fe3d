package dev.cairn.domain.status;

import java.util.Optional;

/** A part of the server that can say when it is not working fully. The status report shows each such bean's notice. */
public interface NoticeSource {
    Optional<String> notice();
}
