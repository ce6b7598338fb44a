# Drafts a release for a tag. Obsidian wants the tag to be the bare version, such as 0.3.0.
name: Release

on:
  push:
    tags: ["[0-9]*"]

permissions:
  contents: write
  id-token: write
  attestations: write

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
        run: python3 dev.py release "$GITHUB_REF_NAME"
      - name: Attest to how they were built
        uses: actions/attest@v4
        with:
          subject-path: dist/*
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes dist/*
