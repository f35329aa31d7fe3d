# Stands in for pgvector/pgvector: conda-forge's PostgreSQL, with that image's user, folders and stop signal.
FROM scratch
RUN groupadd --system --gid 999 postgres && useradd --system --uid 999 --gid 999 postgres \
 && install -d -o 999 -g 999 -m 1777 /var/lib/postgresql
COPY --chmod=755 deploy/rehearsal/bases/postgres-entrypoint /usr/local/bin/docker-entrypoint.sh
ENV PGDATA=/var/lib/postgresql/18/docker PATH=$PROGRAMS/bin:$PATH
STOPSIGNAL SIGINT
ENTRYPOINT ["docker-entrypoint.sh"]
CMD ["postgres"]
