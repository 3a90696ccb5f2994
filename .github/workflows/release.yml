name: Release
on:
  push:
    tags: [v*]
permissions:
  contents: read
jobs:
  test:
    uses: ./.github/workflows/test.yml
  cluster:
    uses: ./.github/workflows/cluster.yml
  faults:
    uses: ./.github/workflows/faults.yml
  seeds:
    uses: ./.github/workflows/seeds.yml
  readers:
    uses: ./.github/workflows/readers.yml
  limits:
    uses: ./.github/workflows/limits.yml

  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      # The last one builds. There is no cache, so that nothing from another run gets into a release.
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: |
            25
            21
            17
      - run: scripts/release
      - name: The tag names this version
        run: test -f "target/release/speedy-${GITHUB_REF_NAME#v}.tar.gz"
      - run: scripts/check-release "$JAVA_HOME_17_X64" "$JAVA_HOME_21_X64" "$JAVA_HOME_25_X64"
      - run: scripts/check-clone
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: target/release/
          if-no-files-found: error

  # The only job that may write, and it runs none of the project's code.
  draft:
    needs: [test, cluster, faults, seeds, readers, limits, build]
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: release
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
