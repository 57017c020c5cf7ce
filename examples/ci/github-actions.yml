# The runner reaches the cluster, and has flightgate and git on its PATH. The folder machineconfigs holds the pull request's MachineConfigs.
name: Pre-flight
on:
  pull_request:
  workflow_dispatch:
permissions: {}
jobs:
  preflight:
    runs-on: self-hosted
    permissions:
      contents: read
      security-events: write
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
          # A pull request is checked out as its merge commit, whose first parent is the base.
          fetch-depth: 2
      - name: Log in
        env:
          CONTENT: ${{ secrets.KUBECONFIG }}
        run: |
          umask 077
          printf '%s\n' "$CONTENT" > "$RUNNER_TEMP/kubeconfig"
          echo "KUBECONFIG=$RUNNER_TEMP/kubeconfig" >> "$GITHUB_ENV"
      - name: Check
        run: flightgate pre -f machineconfigs --since HEAD^ --diff --markdown "$GITHUB_STEP_SUMMARY" --sarif pre.sarif --junit junit_pre.xml --html pre.html
      - name: Show the findings beside their lines
        if: always() && hashFiles('pre.sarif') != ''
        uses: github/codeql-action/upload-sarif@v3
        with:
          sarif_file: pre.sarif
      - name: Keep the reports
        if: always()
        uses: actions/upload-artifact@v4
        with:
          name: preflight
          path: |
            junit_pre.xml
            pre.html
