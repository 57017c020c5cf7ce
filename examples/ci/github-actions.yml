# The runner reaches the cluster, and has flightgate on its PATH.
name: Pre-flight
on:
  pull_request:
  workflow_dispatch:
permissions: {}
jobs:
  preflight:
    runs-on: self-hosted
    steps:
      - name: Log in
        env:
          CONTENT: ${{ secrets.KUBECONFIG }}
        run: |
          umask 077
          printf '%s\n' "$CONTENT" > "$RUNNER_TEMP/kubeconfig"
          echo "KUBECONFIG=$RUNNER_TEMP/kubeconfig" >> "$GITHUB_ENV"
      - name: Check
        run: flightgate pre --pool worker --markdown "$GITHUB_STEP_SUMMARY" --junit junit_pre.xml --html pre.html
      - name: Keep the reports
        if: always()
        uses: actions/upload-artifact@v4
        with:
          name: preflight
          path: |
            junit_pre.xml
            pre.html
