name: Newest clients

on:
  schedule:
    - cron: '17 5 * * *'
  workflow_dispatch:

permissions:
  contents: read

jobs:
  contract:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 25
          cache: maven

      - name: Run the contract against today's releases
        # Ubuntu keeps ordinary users from making the namespaces that the real clients run in.
        run: |
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
          src/test/clients/run.sh --newest
