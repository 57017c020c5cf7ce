apiVersion: v1
kind: ConfigMap
metadata:
  name: pre-worker
  namespace: flightgate
  labels: {app.kubernetes.io/managed-by: flightgate, flightgate/report: pre-worker, flightgate/verdict: no-go}
data:
  format: "1"
  parts: "1"
  sha256: c7c13331e0d12ab115a5c77f3a6d1fd48afb6bd01881c3a59430d8915a21de0d
  summary: |
    no-go: pre-flight of pool worker at 2026-06-01T12:00:00Z
binaryData:
  report.json.gz: H4sIAAAAAAACAxWMMQ7DIAxF9x7Dc6JChgxsvUJVdWiUAQU3QSCMDEmHKHevkf7y33/2CTb7N3LxlMDAN/p1q6uteD80dBB8coKfmImr9LzZggIyY2tEsYCZ4EcckGHu4EB2fqmiJOpXEmmJe6kymlOQQ/HHS6jNdWd0j6YOahh7JdEvPRilJJ92ueES2v/5uv0Bxq+G/KgAAAA=
