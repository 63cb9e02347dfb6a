name: Publish

on:
  push:
    branches: [main]
  release:
    types: [published]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    env:
      GRIDSCOPE_CUDA: "on"
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: .ci/run

  # By default GitHub lets only the main branch deploy to Pages, and a release runs on its tag.
  build-site:
    needs: test
    if: github.event_name != 'release'
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    env:
      GRIDSCOPE_CUDA: "off"
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: ./run web --build-only
      - uses: actions/upload-pages-artifact@v4
        with:
          path: build/web

  deploy-site:
    needs: build-site
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4

  package:
    needs: test
    if: github.event_name == 'release'
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    permissions:
      contents: write
    env:
      # Or the compiler would target the runner's own glibc, which older systems lack.
      CONDA_OVERRIDE_GLIBC: "2.34"
      GRIDSCOPE_CUDA: "on"
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: ./run package
      - name: Open the window and export a figure, with the environment gone
        run: |
          sudo apt-get -qq update
          sudo apt-get -qq install --no-install-recommends xvfb xauth libgl1 libgl1-mesa-dri
          rm -rf third_party/env
          tar -xf build/package/*.tar.gz -C "$RUNNER_TEMP"
          cd "$RUNNER_TEMP"/gridscope-*
          xvfb-run bin/gridscope --screenshot window.png
          bin/gridscope export -o figure.pdf
      - name: Attach the archive to the release
        run: gh release upload --clobber "$TAG" build/package/*.tar.gz
        env:
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.event.release.tag_name }}
