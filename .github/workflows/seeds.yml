name: Seeds
on:
  schedule:
    - cron: 7 1 * * *
  workflow_dispatch:
  workflow_call:
permissions:
  contents: read
jobs:
  simulation:
    runs-on: ubuntu-24.04
    timeout-minutes: 180
    strategy:
      fail-fast: false
      matrix:
        seeds:
          # Most of these go to the simplest table, whose seeds are the quickest.
          - -Dspeedy.seeds=100000
          # As many for Iceberg and for hourly tables as for any other kind.
          - -Dspeedy.seeds=2000 -Dspeedy.equalShares
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - name: Seeds that no earlier run has tried
        run: >-
          mvn --batch-mode --no-transfer-progress test -pl pipeline-runtime -am -Dtest=SimulationTest
          ${{ matrix.seeds }} "-Dspeedy.firstSeed=$((GITHUB_RUN_NUMBER * 100000))"
