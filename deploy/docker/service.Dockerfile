# One of the four services, with the CLI. They share the first stage, so the sources are built once.
FROM maven:3.9-eclipse-temurin-17 AS build
WORKDIR /src
COPY . .
# With this set, the base image's entry script has Java trust what is in /certificates.
ARG USE_SYSTEM_CA_CERTS
RUN mkdir -p certificates /certificates && cp -R certificates/. /certificates && chmod -R a+rX /certificates
RUN --mount=type=cache,target=/root/.m2/repository,sharing=locked \
    /__cacert_entrypoint.sh sh mvnw --batch-mode --no-transfer-progress -Dquick -Dmaven.test.skip --also-make \
      --projects clients/cli,memory-gateway,ingest-worker,retrieval-service,evolve-worker package \
 && chmod -R a+rX .

# Not Alpine: ONNX Runtime needs glibc.
FROM eclipse-temurin:17-jre-noble
# The id of the PostgreSQL image's user, who writes the secrets that this one reads.
RUN useradd --system --non-unique --uid 999 --no-user-group --home-dir /var/cache/cairn cairn \
 && install -d -o 999 -g 999 -m 700 /var/lib/cairn /var/cache/cairn
COPY --chmod=755 deploy/docker/cairn deploy/docker/cairn-ready deploy/docker/cairn-service /usr/local/bin/
COPY --chmod=644 deploy/docker/java.security /etc/cairn.security
COPY --from=build /src/clients/cli/target/cairn-cli.jar /opt/cairn/
COPY --from=build /certificates /certificates
ARG SERVICE
COPY --from=build /src/${SERVICE}/target/quarkus-app /opt/cairn/service
ENV CAIRN_HOME=/var/lib/cairn CAIRN_SERVICE=${SERVICE} MALLOC_ARENA_MAX=2
USER 999:999
WORKDIR /opt/cairn/service
EXPOSE 8720
ENTRYPOINT ["/__cacert_entrypoint.sh", "cairn-service"]
