# Drafts a release for a tag. Obsidian wants the tag to be the bare version, such as 0.2.0.
# This passes actionlint, but has not been run.
name: Release

on:
  push:
    tags: ["[0-9]*"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - name: Build the plugin and the wheel
        run: |
          python3 dev.py plugin
          python3 -m pip wheel --no-deps --wheel-dir dist .
      - name: Check that the tag is the version
        run: jq --exit-status '.version == env.GITHUB_REF_NAME' plugin/dist/manifest.json
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: >-
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes
          dist/*.whl plugin/dist/main.js plugin/dist/manifest.json plugin/dist/styles.css
