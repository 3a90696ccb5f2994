name: Faults
on:
  schedule:
    - cron: 47 2 * * *
  workflow_dispatch:
  workflow_call:
permissions:
  contents: read
jobs:
  faults:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        table:
          - --format RCFile
          - --format Iceberg
          - --format Parquet --period Hour --event-time
          - --format RCFile --transform
          - --format Iceberg --event-time --transform
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - run: e2e-tests/faults ${{ matrix.table }}
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: fault-logs-${{ strategy.job-index }}
          path: e2e-tests/target/faults/
