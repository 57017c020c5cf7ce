# A rollout's state as format 1 stores it. Every later flightgate must read this.
apiVersion: v1
items:
- apiVersion: v1
  data:
    rollout.json: |-
      {
        "version": 1,
        "step": "roll",
        "owner": "rollout",
        "deadline": "2026-12-26T08:47:42Z",
        "named": [
          "worker"
        ],
        "digest": "5d52ed1e94023c4d683d7c3326fe8b723a4004b1a1b78bbe4bb1ecc37e990361",
        "stepwise": true,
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
          "worker": "rendered-worker-f967e07e7a5929738ac193ed3ef4fd9f"
        },
        "checked": {
          "worker": "rendered-worker-e99456d8b054a95488c4c70604d089a9"
        },
        "parts": [
          "flightgate-rollout-ccd524f72dba838a"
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
    part: H4sIAAAAAAAA/9xZT2/byhG/91MM9tILKUuK7eTxUgQJ2qZAg4eXogUa+DDiDsV9Wu4wu0upqqHvXswupch+dk0ngQ/v5IjcnfnNb/4zt2qFgaxxpKpbhb35J/lg2KlKNdas27jGSBfbhSrUxjitKvUL9eyjKlTfYiBVqd6T/GK2QVWf1Y79hry6KdSWvDZ1VJVasypUZLaqUtfNFc2v5EpthxDJi2Ijkq/0on6NV8vyFc1X5WVzjeWbevFT+Xq1pEv8aa6vm1cqiR0RXs6Wi9mVKlTgwdeCpY2xD9XFxWL5ejafzWeL6tWb5bWgd6wpqOr6UKga+zh40m8F2nK+vC4Xy3J59Y/5m+rydXW5/Ldga6neiD0jttoZeYqR1uz3qhrlFerLQCFmOH/FALQlvwd5CSYGePfxA9TsGrMePMqxAtBp2BlrwURYU5Q/K6w3gE0kDwieVszxT2JVxDgEYRiDqGqM08atBdWNGBQpEf63Qa9JQ+O5g9gSvP35A6BlRzMoy97zigBtYPCEOqQTgqoxlsJM3RyK0cKIxsXwpJHvmQJgtrBG7/eADkzXo/EduQhJDMQWI5gAjiOs2bg14A73Txl1wlIH/ySQDycYOzRRVDQs/NXko2mMXJ6s7yj+SY1n7v2FUO8LaDwRcAO9pxAGTwWEuiU9WFxZGp0dW+MS8WHoJXlIw2ZYkaUIYUO7yTA7rFvjJiCVSET4ez4ODRpLugD2sOPBakBoCW1sIUU5eOpIG4x0JPToPXZ2P8ajces7MMPG9L8JSXnYUwqmlmBMb2hR4gCO4BMnjpOmDGPMtZOZ2qNxd22UomIZ9T07/yV5dOaTdLOAkW32WjLKacCYHuyMju1oXQwgJQs8WxumB0oTngvs458/QSC/JQ88RGu2uTLU1pCLmQ1P9b625Kfj0Cb4oU/KJsERk1PRERrEZB4i1BxiBT3rAE6wCg5PGCVWqOvj/r3xoDFiASe5KZrFfZ56a2qEoZ8MWjRNgvvWU4bl6VeqJV1We0Fu/DFvUjCPYBOFWp6SFtcjWObpqEJkj2uaBCzVnC3boSMIcZCqHWOK67UA0jT+SPAQaoumE0hDoFQKVzw4PRnZjlYt8+YeZ73F2LDv7iJ7h2K4ZHpZWw6kYbwNIXKf2UwdouZO0ErLeYbjpLdPRJGj/pRbueGl5rZDr0OR6oGJgN6bLU1nY6wfuZtOAZOCXku7kqDvKckET06TJz22ZahbdGvKKMfDUi1wI9Uw1ZNswMS+fIJLsdZTUKZ+KodhQ9Sn0vBlYD90OdPYEXSY6qjmnfuOsSBLyQVHfied3JPHyL6AYFydH/4x5HDZkc9Ri9ZCIHLn08Lx4qSwkHw+7winy2Mf2p9NRbGlvWjkHcTWBBh6/ZxOfhwOJwbrOark8zOdPyxysTeTaHrPp64QonBRC/Nvf/5wDMqWIKKXodGTJQwkrZu3FJ7TmlNTR+iMYz9aehSTdH3tw2y753jXuBDRWtKP+Vdz9u44BT1gz3eOGONP6bampjEUzgxCS/7+iPu4TbU30dRoIV+DxvgfMAWxM5FFUCX2e8pTMngeIglxLrSmieXXcxexRceh/DKQN+S/WuNpLTNnMnHyEGCC9PKQZjx3HJSOK+AzbTuBP62Qh5tCGbclFxOSWyXMYlTVolA1byk12ur2uPmd4mSWi/HsZP/MsJwTMLLW1dz10t/VoVAaqWMXKIYZ9n149Bj1lveykmTZ+fSjGhzHTzKk6bt3/7+Ocad8+OU4ID0JdDwnTqrZRemZ5B89nZ41g31C7Dm4XPjLufxbdsC9qqIfKK/sqbGmLbxQFldk0xWZsryjSGFm+AJ93Ur2dPr6UhX3XrYcosOOToLK+W/OsMSTNW74z7iIl54tze4eGmFUKn0q6Nnyen/vyH/ZiR4UIsZ1tfr8hMDqI3/KCxmpm0JJZ6kxynKWArEfVKXeqEJ11OXsebX8i0nfM7SgXl7NE5ujbYuXInHxOyZx+VIkLn+PJObva4+n8/j97ftJPCn6JhJHGFNJ/E42Hs3LH83GN+bly7LxaIL9aDa+McFehI1DcbakVLd5IatuFW7R2CxLuDlkC0oZ0tNXmofPjNtnOa6fD55xFMWyh16OvslTWXX70BBzNvvd0VUerbi49zzLOHP1daF26KKMZ9fZ+qPAwcYhXOQ/Uy7w1pVf/XHBW5c4En8+dv2QGO+9SXR/vlW8+pXqmEIs/8fB+Dny3XGBH0Ppal6uPOEmlLUz6nC4OfzhfwEAAP//gGl5oZUYAAA=
  kind: ConfigMap
  metadata:
    labels:
      app.kubernetes.io/managed-by: flightgate
      flightgate/part-of: flightgate-rollout
    name: flightgate-rollout-ccd524f72dba838a
    namespace: flightgate
kind: List
