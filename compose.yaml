# Cairn for a team: `docker compose up -d`. Settings go in .env, which is optional; see .env.example.
# These are the six processes of `./cairn up --cluster`, and ComposeTest keeps the two alike.
name: cairn

x-common: &common
  restart: unless-stopped
  stop_grace_period: 30s
  security_opt: ["no-new-privileges:true"]
  cap_drop: [ALL]
  logging:
    driver: local

x-service: &service
  <<: *common
  env_file:
    - path: .env
      required: false
  # Docker Desktop knows this name for the host, and Docker on Linux does not.
  extra_hosts: ["host.docker.internal:host-gateway"]
  volumes:
    - home:/var/lib/cairn:ro
    - cache:/var/cache/cairn
  healthcheck:
    test: [CMD, cairn-ready]
    interval: 5s
    timeout: 5s
    retries: 12
    # The first start downloads a model.
    start_period: 10m
  depends_on:
    postgres:
      condition: service_healthy
    kafka:
      condition: service_healthy

x-environment: &environment
  CAIRN_BIND: 0.0.0.0
  CAIRN_PORT: "8720"
  CAIRN_CACHE: /var/cache/cairn
  CAIRN_DB_URL: postgresql://cairn@postgres:5432/cairn

# With no value here, each is taken from the shell or from .env.
x-build-network: &build-network
  HTTPS_PROXY:
  NO_PROXY:
  USE_SYSTEM_CA_CERTS:

services:
  postgres:
    <<: *common
    build:
      context: .
      dockerfile: deploy/docker/postgres.Dockerfile
    command:
      - postgres
      - --jit=off
      - --shared_buffers=256MB
      - --work_mem=16MB
      - --maintenance_work_mem=256MB
      - --random_page_cost=1.1
      - --max_connections=200
      - --wal_recycle=off
      - --log_min_messages=log
      - --log_min_error_statement=panic
      - --log_error_verbosity=terse
      - --log_checkpoints=off
    environment:
      POSTGRES_USER: cairn
      POSTGRES_DB: cairn
      POSTGRES_INITDB_ARGS: --encoding=UTF8 --locale-provider=builtin --locale=C --builtin-locale=C.UTF-8
    shm_size: 512mb
    volumes:
      - postgres:/var/lib/postgresql
      - home:/var/lib/cairn
    healthcheck:
      # Over TCP, because the server that sets up a new database listens on a socket only.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=cairn]
      interval: 5s
      timeout: 5s
      retries: 12
      start_period: 2m

  kafka:
    <<: *common
    image: apache/kafka:4.1.2
    environment:
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_NODE_ID: "1"
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_LISTENERS: PLAINTEXT://:9092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka:9092
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: "1"
      KAFKA_OFFSETS_TOPIC_NUM_PARTITIONS: "1"
      KAFKA_NUM_PARTITIONS: "8"
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: "0"
      KAFKA_LOG_CLEANER_DEDUPE_BUFFER_SIZE: "8388608"
      KAFKA_LOG_RETENTION_HOURS: "24"
      KAFKA_HEAP_OPTS: -Xmx256m
    volumes:
      - kafka:/var/lib/kafka/data
    healthcheck:
      test: [CMD, bash, -c, "exec 3<>/dev/tcp/127.0.0.1/9092"]
      interval: 5s
      timeout: 5s
      retries: 12
      start_period: 2m

  memory-gateway:
    <<: *service
    build:
      context: .
      dockerfile: deploy/docker/service.Dockerfile
      args: {<<: *build-network, SERVICE: memory-gateway}
    command: [-Xmx384m]
    environment:
      <<: *environment
      CAIRN_KAFKA_SERVERS: kafka:9092
      CAIRN_RETRIEVAL_URL: http://retrieval-service:8720
      CAIRN_CLI_JAR: /opt/cairn/cairn-cli.jar
    ports:
      - "${CAIRN_BIND:-127.0.0.1}:${CAIRN_PORT:-8720}:8720"

  ingest-worker:
    <<: *service
    build:
      context: .
      dockerfile: deploy/docker/service.Dockerfile
      args: {<<: *build-network, SERVICE: ingest-worker}
    command: [-Xmx384m]
    environment:
      <<: *environment
      CAIRN_KAFKA_SERVERS: kafka:9092

  retrieval-service:
    <<: *service
    build:
      context: .
      dockerfile: deploy/docker/service.Dockerfile
      args: {<<: *build-network, SERVICE: retrieval-service}
    command: [-Xmx256m]
    environment: *environment

  evolve-worker:
    <<: *service
    build:
      context: .
      dockerfile: deploy/docker/service.Dockerfile
      args: {<<: *build-network, SERVICE: evolve-worker}
    command: [-Xmx256m, "-XX:TieredStopAtLevel=1"]
    environment:
      <<: *environment
      CAIRN_KAFKA_SERVERS: kafka:9092

volumes:
  # The secrets, generated at the first start.
  home:
  postgres:
  kafka:
  # Models.
  cache:
