name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  verify:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: "17"
          cache: maven
      - run: shellcheck --external-sources cairn mvnw .ci/run deploy/docker/cairn* deploy/docker/smoke-test deploy/rehearsal/run deploy/rehearsal/bases/kafka-run deploy/rehearsal/bases/postgres-entrypoint
      - run: .ci/run

  compose:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: deploy/docker/smoke-test
