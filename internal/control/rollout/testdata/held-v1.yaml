# A rollout's state as format 1 stores it. Every later flightgate must read this.
apiVersion: v1
items:
- apiVersion: v1
  data:
    rollout.json: |-
      {
        "version": 1,
        "step": "held",
        "owner": "rollout",
        "deadline": "2026-12-26T08:50:07Z",
        "to": "4.22.0",
        "image": "registry.example.com/release@sha256:0000000000000000000000000000000000000000000000000000342e32322e30",
        "release": "4.21.5",
        "held": [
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
          "worker": "rendered-worker-f967e07e7a5929738ac193ed3ef4fd9f"
        },
        "parts": [
          "flightgate-rollout-55873641563931a5"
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
    part: H4sIAAAAAAAA/9xYX2/byBF/76cY7EtfKFlSbCfHlyK4Q9sUaHC4FC3QIA8j7lDcarnD7A6lqoa/ezFLSpF99plOjDycX2SRszu/+c1/3Zg1JvIukClvDHbunxST42BKU3u3aWSDQhe7pSnM1gVrSvMLdRzFFKZrMJEpTRfJFEbYlOZyvlrNF6YwO4rWVWJKs+H8kr0pzXV9RYsrla58n4Si6nR66ZVdVq/xajV7RYv17LK+xtmbavnD7PV6RZf4w8Je16+Ga0dwl/PVcn5lCpO4j5XCaES6VF5cLFev54v5Yr4sX71ZXSvwwJaSKa9vC1NhJ30k+1ahrRar69lyNVtd/WPxprxalIvX/1ZsDVXbZMqPI7YqOH2KQhuOB1OO9xXmc09JBjh/xQS0o3gAfQlOEvz4/h1UHGq36SOqWAEYLOyd9+AENiT6scZqC1gLRUCItGaWP6lVgtInJReTqqpdsC5sFNUnNUjUoI/mb73dkIU6cgvSELz9+R2g50BzmM26yGsC9IkhEtqUJRRV7Tylufl0W4wWCrog6Ukjf2JKgIOFFcZ4AAzg2g5dbCkI5GtAGhRwCQILbNiFDeAeD08ZdcJSpfgkkHcnGHt0oipqVv4qiuJqp4cn6zte/6TGM/f+QmgPBdSRCLiGLlJKfaQCUtWQ7T2uPY3OlsaFTHzqO80bsrDt1+RJIG1pPxlmi1XjwgSkGokIfx/EoUbnyRbAEfbcewsIDaGXBnKUQ6SWrEOhI6FH73HwhzEeXdjcgZm2rvtVSOrDjnIwNQRjekODGgdwBJ85CZw1DTDGXDuZaSO6cNfGPcetZ7T37PyX5tGZT/LJAka2OVrNqGABJT/YOyvNaJ0k6Jg9RPY+TQ+UOj0X2Ps/f4BEcUcRuBfvdkNlqLyjIAMbkapD5SlOx2Fdin2XlU2CoybnoqM0qMncC1ScpISObYKgWBVHJBSNFWo7OfzkIlgULOB0b45mdV+kzrsKoe8mg1ZNk+C+jTTAivQfqjRd1gdF7uIxb3Iwj2AzhVafklXXI3jm6aiScMQNTQKWa86Ofd8SJOm1aovkuN4oIEvjlwwPofLoWoXUJ8qlcM19sJOR7WndMG/vcdZ5lJpjexfZj6iGa6bPKs+JLIynIQl3A5u5Q1TcKlptOc9wHPvJKIaoP+XW0PByc9tjtKnI9cAJYIxuR9PZGOvH0E2ngMlBb7VdadB3lO+ESMFSJDu2ZagaDBsaUI7CWi1wq9Uw15PBgIl9+QSXpLJTUOZ+qsKwJepyafjcc+zbIdM4ELSY66jlffiGsWC4ZSg4+j3r5I4iCscCkgvV8PCPaQiXPcUhatF7SEThfFo4HpwUFprP5x3hdHjsQ4ezqUgaOqhG3oM0LkHf2ed08uNwODFYz1Fln5/pfLHIxc5NouknPnWFJMpFpcy//fndMSgbAsGoQ2MkT5hIWzfvKH1ta84Bry6uuA+SJ8dIGdFZO2bfPsfJLiRB78k+5mbLg5PHYegBs75x0hi/atN1FY0RcWYQeor3J93HbaqiE1ehh+EY1C6+wDDEwQnrRaXaH2kYliFyL6TEhdS4WmZf5C6kwcBp9rmn6Ch+sSbSRkfPbOLkWcAlbekpj3rhOC8dl8Bn2nYCf1oibz8VxoUdBclIbowyi2LKZWEq3lHut+XNcQE8xcl8qMnzk/1zxyqnYHS7q7jttM2b28JYpJZDIklz7Lr0qBh1ng+6mQx3D9KPaggsH3RWs3fP/raOcbV8+OU4Jz0JdJRTJ1UcRFsnxUel87O6909cew5uqP+zhf6vq+DBlBJ7KnJ3z/01L+OF8bgmn4/osBUDCaW54wuMVaPZ09rrS1Pce9lwkoAtnS6aLX4lwxpP3oX+v+M+PovsaX5XaIRRmvyLQceeN4d7Iv/joHpQiRi31vLjExeW7/nDsJeR+VQYbTAViu5oORC73pTmjSlMS+2QPa9Wf9GNP8+spVldLTKbo23L70Xi8ndM4up7kbj6PZKo1f230nl4/wIknhR9FYkjjKkkfiMbj+blS7PxlXn5fdl4NMFemo2vTLDvwsZtcbarlDfDXlbeGNyh88Ndys3tYMFMZ/X8Y83DMuMSOhu30AdlAola9tDL0TfDVFbePDTEnM1+d3TNjlZc3Hs+3HHm6uvC7DGIjmfXg/XHC3svfboYPqYc4F2YffHHBe9C5kj9+djx/PeH/wcAAP//72y9G1EYAAA=
  kind: ConfigMap
  metadata:
    labels:
      app.kubernetes.io/managed-by: flightgate
      flightgate/part-of: flightgate-rollout
    name: flightgate-rollout-55873641563931a5
    namespace: flightgate
kind: List
