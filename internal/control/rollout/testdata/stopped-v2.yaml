# A rollout's state as format 2 stores it. Every later flightgate must read this.
apiVersion: v1
items:
- apiVersion: v1
  data:
    rollout.json: |-
      {
        "version": 2,
        "step": "roll",
        "owner": "rollout",
        "deadline": "2027-01-01T08:32:12Z",
        "stopped": {
          "at": "2026-12-31T08:32:33Z",
          "reason": "the change breaks nodes: worker-0 took it and broke, and no node without it did. The gate is closed, with 1 node still to go: take it back with `flightgate rollout --pool worker --abort`"
        },
        "named": [
          "worker"
        ],
        "digest": "5d52ed1e94023c4d683d7c3326fe8b723a4004b1a1b78bbe4bb1ecc37e990361",
        "stepwise": true,
        "windowNanoseconds": 14400000000000,
        "release": "4.21.5",
        "pools": [
          "worker"
        ],
        "found": [
          {
            "object": {
              "kind": "MachineConfigPool",
              "name": "worker"
            },
            "state": "released",
            "paused": false,
            "pausedByGate": false,
            "pendingNodes": 0
          }
        ],
        "ran": {
          "worker": "rendered-worker-5a4d7c32a13c234810d07b63055f7f2f"
        },
        "ranImages": {
          "worker": ""
        },
        "ranSources": {
          "worker": [
            "00-worker",
            "01-worker-container-runtime",
            "01-worker-kubelet",
            "98-worker-generated-kubelet",
            "99-worker-generated-registries"
          ]
        },
        "checked": {
          "worker": "rendered-worker-ff4400e68a1300d112c1441d998fd23c"
        },
        "expected": [
          "rendered-worker-5a4d7c32a13c234810d07b63055f7f2f",
          "rendered-worker-ff4400e68a1300d112c1441d998fd23c"
        ],
        "parts": [
          "flightgate-rollout-d7dd3c8768ef6f55"
        ]
      }
  kind: ConfigMap
  metadata:
    labels:
      app.kubernetes.io/managed-by: flightgate
    name: flightgate-rollout
    namespace: flightgate
- apiVersion: v1
  binaryData:
    part: H4sIAAAAAAAA/8xYX28ktw1/76cg9JKX2b/2Ob4BiuJwh7ZXIJcgDloggR+4I86OuhpxTtLsdmvsdy8oza7XPjse54KgT7szI5E//kiRFO/UCgNZ40iVdwo780/ywbBTpaqtWTdxjZFm24Uq1MY4rUr1I3XsoypU12AgVarOkzwx26DKX9SO/Ya8ui3Ulrw2VVSlWrMqVIg+PUXfU6Eis1Wl0rRVhapsHyJ5gWBExxu9qL7FN8vJBc1Xk8v6CifX1eLt5NvVki7x7Vxf1RcqKRiwXk6Xi+kbUcK9rwRVE2MXytlssfx2Op/Op4tyOZ/PL1WhHGsKqrw4FKrCLvae9DsBuZwvryaL5eRi8dP8urxYlovlz4KtQbdO7PDq31RFMfL4X94OtHyHVWMcvWdXm7VowVZgvJlPVp5wEyaVM+pQKMsVxgT6TtXGyppZbLvZTxTizzfYdpaW11eX12+vri/ns/l8McsApntsrSpUdtWiUBXbvnWqXByeIP9we//y7ohl+HhiYFko7dG4o0s8rZhPDhJwsv22UL0zcfi7Ie/IvvPrviUXH4i3uJrW2Nv4Z8fJ2kJhlU1VqDVpdbg93ArrDVWbvDV5O6+tMNKa/V6VA75Cfe4pDAL+jgFoS34P8hFMDPD+00eoEt29T5QWgE7DzlgLJsKaovyssNoA1pE8IGQL/5KCEWMfJHoxiKraOG3cerDScUy2q3/0ek0aas8txIbg3Q8fAS07msJk0nleEaANDJ5Qh7RCUCXqpur2UAwWRjRC1ktGfmAKgNnCCr3fAzowbYfGC9uQxEBsMIIJ4DjCmo1bA+5w/5JRJyxV8C8C+XiCsUMTRUXNwl9FPprayObR+o7iX9R45t4fCfW+gNoTAdfQeQqh91RAqBrSvcWVpcHZsTEuER/6ThITadj0K7IUIWxoNxpmwyGOQolVk0B+E4B3DrQJmwK+v0lwGvR6h56gNjFRFhsToO/0Y8LCxnRfRJ287EjAiNBwkuppbSR5UoAdeUqOt8wb0oCxBNT6GIzqZI5pcT2C9vfo7i2CrrcWdhJeZ7jBEenwx6JvczJ9Gb+kBYQh90KNxpIugD3suLcaEBpCGxtIKQc8taSN2DRE9/EosbP7ITkYt36NrRJ5Q/WCBuVQwhF8st5x0pRhDInvZGbOvg9slBxtGfUjO/8lSe3sgKSdBQyhz15LenPCaHqxMzo2g3UxgFQC8GxtGH9q6/BaYJ/+egOB/JY8cB+t2eY0XVkjlWKIhWpfWfLjcWgTfN8lZaPgiMmpAggNYjL3ESoOsYSOdQAnWAWHJ4wSK9R2cf/BeNAYsYCT3JRaxH2eOmsqhL4bDVo0jYL7zlOG5UnaCdKw2gty449JLAXzADZRqOUtaXE9yjkajypE9rimUcBSAdhKh0EQYi8lNMYU12sBpGl4SPAQKoumFUh9yAd8xb3To5HtaNUwbx5x1lmMNfv2y4yF6aRPKsuBNAy7IUTuMpupXFfcClqp/69wnLRMI1HkqD+drdx9pE5jh16HIuUDEwG9N1saz8aQP6pjJ/kimBT0WnqHlI1Suwiaz9qh795/D56cZAkBJDhzHgm93+aDOhoexUqPQZWaGVkMG6IupYLPPfu+zSeLHUGLKW9q3rmv6MmylJxg5Dnp5I48RvYFBOOq/PKbkMPjVIbQWghE7rxVO24cFQZyfs8rwGnzUHf2Zz6IDe1FI++e7Qp+jfbjXWdkcJ6jirihc52/W6RiZ0bR9IFPVSBE4aIS5t/98DHkGiVgI3rp2D1ZwkBSqnlLr2o7UhFHaI1jf+xdBjFJ133dZdu+xrvGhYjWkn7Ov5qzd4cW9Al7vrKlGB6lupqKhlA4Mwgt+cf3i+dtqryJpkILeRvUxv8OXQ87E1kElWK/p3xFAc99JCHOhcbUcXK/bhYbdBwmn3vyhvy9NZ7W0vAnE0cXfROkdofU07ljY3ScbbzSthP402xE7tPGbcnFhOROCbMYh4v4llJhLe+Og4xTnExzFp+e7J8alnUCRu7MFcuFP0rrqzRSyy5QDFPsuvDsMuos7+U+mGXn1c9qcBxvpCnTD/f+uo5hQPD0x6EhehHosE6cVLGLUiPJP7s6vat7+4LYc3A58U/m8l8u4Pvj6KLLs6X8XRXK4ops2iJdlXcUKUwNz9BXjZyeVl9dquLRR7kQDpONk6LHa1jiyRrX/2eYqkw8W5o+XDTAKJUqVOSOLa/3j5b8l53oQSFimBWUv7wgsPzEN/k2TOq2UFJZKoxyM06B2PWqVNeqUC21+fRcLP9m0qBOC+rlm3liMw+FnifxNDT6WhJPin4TiQOMsSR+JRuLP4qNxf8xG4firBkq73LjV94p3KKxWZZwc8gWTKQZSLe/p9cMXe1kaGufXOMoimVPfRx8k7N/efdUsjyrMQ90TY5WzB69zzLOXH1RqB26KGXgIlt/FNjb2IdZ/hmzgbducu+PGW9d4kj8+dz2Q2K88ybR/dtHzFKqzifVD2b6D+4Ww9j0Qel4MOp/rLCliHJNFkz3B+BlmRLB94fn8PxwPHRUJYO/mDJ/OV2+PRxuD3/6XwAAAP//nNa7EMAYAAA=
  kind: ConfigMap
  metadata:
    labels:
      app.kubernetes.io/managed-by: flightgate
      flightgate/part-of: flightgate-rollout
    name: flightgate-rollout-d7dd3c8768ef6f55
    namespace: flightgate
kind: List
metadata: {}
