name: Readers
on:
  schedule:
    - cron: 27 1 * * *
  workflow_dispatch:
  workflow_call:
permissions:
  contents: read
jobs:
  readers:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - run: e2e-tests/readers
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: reader-logs
          path: |
            */target/surefire-reports/
            e2e-tests/target/servers/*.log
