# Stands in for eclipse-temurin. Its entry script only runs its arguments, as the real one does without USE_SYSTEM_CA_CERTS.
FROM scratch
RUN groupadd --gid 1000 ubuntu && useradd --uid 1000 --gid 1000 ubuntu \
 && printf '#!/bin/sh\nexec "$@"\n' >/__cacert_entrypoint.sh && chmod 755 /__cacert_entrypoint.sh
ENTRYPOINT ["/__cacert_entrypoint.sh"]
