# PostgreSQL with pgvector. It starts before the services, so it is the one to generate the secrets.
FROM pgvector/pgvector:0.8.7-pg18
RUN install -d -o 999 -g 999 -m 700 /var/lib/cairn
COPY --chmod=755 deploy/docker/cairn-postgres /usr/local/bin/
ENV CAIRN_HOME=/var/lib/cairn
USER 999:999
ENTRYPOINT ["cairn-postgres"]
CMD ["postgres"]
