# Stands in for apache/kafka: Apache's jars, with that image's user and folders.
FROM scratch
RUN useradd --uid 1000 appuser && install -d -o 1000 /var/lib/kafka/data /opt/kafka/config
COPY deploy/kafka/target/lib /opt/kafka/libs
COPY --chmod=755 deploy/rehearsal/bases/kafka-run /etc/kafka/docker/run
ENV CLUSTER_ID=Y2Fpcm4tam9iLXJlbGF5cw
USER 1000:1000
CMD ["/etc/kafka/docker/run"]
