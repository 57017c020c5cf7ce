# A rollout's state as format 3 stores it. Every later flightgate must read this.
apiVersion: v1
items:
- apiVersion: v1
  data:
    rollout.json: |-
      {
        "version": 3,
        "step": "roll",
        "owner": "rollout",
        "deadline": "2027-01-01T08:10:22Z",
        "stopped": {
          "at": "2026-12-31T08:10:38Z",
          "reason": "the change breaks nodes: worker-0 took it and broke, and no node without it did. The gate is closed, with 1 node still to go: take it back with `flightgate rollout --pool worker --abort`"
        },
        "named": [
          "worker"
        ],
        "digest": "5d52ed1e94023c4d683d7c3326fe8b723a4004b1a1b78bbe4bb1ecc37e990361",
        "judging": {
          "strict": true,
          "probeNamespace": "flightgate-probe"
        },
        "stepwise": true,
        "windowNanoseconds": 14400000000000,
        "windowEnd": "2026-12-31T12:10:19.682978815Z",
        "cluster": "5d1c7a52-3e0b-4f6a-8c19-7b2e4a90d6f3",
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
        "takers": {
          "worker-0": {
            "state": "broken",
            "uid": "0fc1aae4-d538-457c-8696-bbe5d77a49c6"
          }
        },
        "parts": [
          "flightgate-rollout-00ef4169d41f0c3f"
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
    part: H4sIAAAAAAAA/8xZ3Y/buBF/719B8OVaQP7cbwFFESRomwKXO1wOLXDBPozJkcWa4igkZddd+H8vhpS93s061l4ObZ/Wksjhb37zydkHuYCA1jiU5YOE1vwdfTDkZCkra5Z1XELEyXomC7kyTstS/oQt+SgL2dYQUJay9chPRDbI8pPckF+hl/eFXKPXRkVZyiXJQipYI8S0RpuwCgKcFh6XJkRvMAhHUaga1Qq1+P1o1Hpa4B9YDn9nMdF3WMhIZGUp5+pmMasWLNd2IaJn/IYBXumZuoGr+egCp4vRZXUNo1s1uxvdLOZ4CXdTfV1dyISuV/RyPJ+Nr2QhA3VesUp1jG0oJ5PZ/GY8HU/Hs3I+nc55lyONQZYXO9anjZ1H/YY1nE/n16PZfHQx+3l6W86m5Xz6C2OrwS0TtbT4J6qk/f43v+05/R5UbRy+JVeZJZ8CDcO4mo4WHmEVRsoZuSukJQUxgX6QlbG8ZhKbdvIzhvjLR2hai7ezu+vby9nsdjKdzib5/PEWGisLmc08K6Qi2zVOlrPdC4bb3T++fNhD6T8eCJgXUnswbm8Vjwuig40YG2+/L2TnTOx/rtA7tG/8smvQxSfiLSzGFXQ2/tFRUraQoLKmErRGLXf3u3smnR0kb03GzmsVRFyS38qyx1fIzx2GXsBfIQhco98K/ihMDOLth/dCJbY7nxgtkjdujLXCRLHEyH8WoFYCqohegMga/ondJELsAns+BD6qMk4bt+y1fHTzBxm63tLZ43mthaUsZe/ekrl2FBNZ8m+dXqIWladGxBrFmx/fC7DkcCz69QJsIOERdEgrWI3E9Vje74qekgiG2T3HyjvCICBTosD7rQAnTNOC8WwekcSIWEMUJgfnkoxbCtjA9hwLBywq+LNA3h9gbMBEPqIiJlyhj6YyvHnweXvxZ0888oefEPS2EJVHFFSJ1mMIncdCBFWj7iwsLPbeEWvjEvGhazkLoharboEWowgr3AyGWVOIg1CCqhPI74KgjRPsRYX44WOCU4PXG/AoKhMTZbE2QXStfk5YWJn2Czflly3qvWsepB4l5A16TIa3RJyUIZYCtN47o3y1rx/0Nw0sB9jpLbhHCkTbWSs27I9HigqHqMP/VN1HEV/Vuck5/rzWnK5A9CVBVGAs6kKQFxvqrBYgagQb61wrhccGtWEm+iDaRyw5u+2TlnHL1zDEDt4XVVEDx77Yg0+cOUonZRh9Qj6omavCEx25dlgC/UzPf3CyPYrDtLMQfYSR15x2HdshvdgYHeteuxgEVyjhydowPDlU4bXAPvz5owjo1+gFddGadS4fyhquYL0Hqa2y6M/i+PXhok3wXZvQDcLPHKVSxrwxR9RFoSjEUrSkg3CsHAP3CJGdC5s2bt8ZLzREKMRBbkp5bG+PrTUKRNcOZptPGgT3jccMyyMzglostozc+H1yTd7fg02ca36Lmn0FOFyHowqRPCxxELBUmNbcKqEIseNeIMYUCEsGpLF/SPBAKAumYUhdyHlkQZ3Tg5FtcFETrZ5x1lqIFfnmy8QIKTWMlKWAWvS7RYjUZjZTG6GoYbTcyLzCcNz7DUSRw+QQjLmNSi3TBrwORUogJgrw3qxxOBt9wlH7jvgsmOT0mnualL5S3ys0HfV137/9QXh0nFYYEOPMiSd0fp0jezA8jEoPQZWaLF4sVohtyh2fO/JdkyOLHIoGUqLVtHHnM8jJXjFLyRmJn9OZ1KKHSL4QwTiVX34Xsnscqh1YKwKiO24h9xsHuQHH73HJOGzuC9X2yAaxxi2fSJuT3crXaN/f2QY65zGqCCs8PvM381RozSCa3tGhbITIXChm/s2P70Muagw2guerh0eLEJBrO63xVd1NqvogGuPI71ukXkw667FQk21eY13jQgRrUZ+yr6Zs3b41fkGfb+xB+kcux0Zh7wpHCoFF//zec1on5U00CqzI20Rl/G/QJpEzkVhQyfp7zFcn4amLyMS5UJsqjh7XTWINjsLoc4feoH/UxuOSLyJJxcFF3wSu3SE1gW7fSe0HPK/U7QD+MCDiy6pxa3QxIXmQzCzEfqKwxlRYy4f9QObgJ+OcxccH/ceGeB2D4cu/oqblei53hdSADbmAMYyhbcPJZdha2vI9NcvOq0+e4Ch+5C5OP9379TP6ScfLH/uG6CzQfh0bSZGLXCPRn1yd3lWdPSP2GFxO/KMp//Z8k93PYNo8J8vfZSEtLNCmLdxVeYcRw9jQBLyqOXoafX0pi2cf+aLaj2gOBz1fQ+xP1rjuX/14aOTJ4vjpoh5GKWUhI7Vkabl9tuTf5PgcYCL6GUb56YzA8gN9zLd0lPeF5MqiIPKNPTli28lS3spCNtjk6LmY/8WkaaVm1POraWIzT7dOk3iYfn0riYeDfhWJPYyhJH4jG7P/Fhuz/2M2dsVRM1Q+5MavfJCwBmOzLOZmlzUYcTOQrosvr+m72lHf1r64xmFkzV762NsmZ//y4aVkeVRjnpw12msxefY+yzgy9UUhN+Ail4GLrP1eYGdjFyb5z5ANtHajR3tMaO0SR2zPU9t3ifHWm0T3t4zKN97EiI5TSAV3dwucXV5P59e6ur2bT+Hq8vJGXdxcVBeXszlnjuTKlkF8enr36OfDT0rLhL0xD8qPx/pP/ntyXsjxP1Wea9VgBL6Ls+KPUTYQ2CFCd6fpCS2qxOoXM/kvZ/H3u9397nf/CQAA//8UvmW/KhoAAA==
  kind: ConfigMap
  metadata:
    labels:
      app.kubernetes.io/managed-by: flightgate
      flightgate/part-of: flightgate-rollout
    name: flightgate-rollout-00ef4169d41f0c3f
    namespace: flightgate
kind: List
metadata: {}
