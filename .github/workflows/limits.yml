name: Limits
on:
  schedule:
    - cron: 37 1 * * *
  workflow_dispatch:
  workflow_call:
permissions:
  contents: read
jobs:
  limits:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        tests:
          - -Dtest=HeapRun
          - -Dtest=DeduplicationHeapRun
          - -Dtest=LargeFileRun
          - -Dtest=DayTest,RestartTest,RevisionTest -Dspeedy.bothStores
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - run: ./test ${{ matrix.tests }}
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: limit-logs-${{ strategy.job-index }}
          path: |
            */target/surefire-reports/
            e2e-tests/target/servers/*.log
