# Checks a pull request's entries and uploads the built site as a preview.
# It runs on files from strangers, so it can only read, and uses no secret.
name: Check

on: pull_request

permissions:
  contents: read

concurrency:
  group: check-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 2 # the merge commit, and the base branch as its first parent
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: stable
          cache: false
      - run: go install ./cmd/bugbook
      - run: bugbook check --since HEAD^ --format github
      - run: bugbook build
      - name: Upload the preview
        uses: actions/upload-artifact@v6
        with:
          name: preview
          path: public
          retention-days: 14
