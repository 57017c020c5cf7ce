# run: pre --to 4.21.6
kind: ClusterVersion
metadata: {name: version}
status:
  desired: {version: 4.21.5, image: "q.example/release@sha256:00"}
  availableUpdates: [{version: 4.21.6, image: "q.example/release@sha256:aa"}]
---
kind: ConfigMap
metadata: {namespace: openshift-config-managed, name: release-verification}
data:
  store-main: https://store.example
  verifier-public-key-main: |
    -----BEGIN PGP PUBLIC KEY BLOCK-----

    mI0EaVW5AAEEAK1HLL6PaQ0L+Om+FRF1/7dEV3zzVJ7DZX9jYxrVtODc+kvo0GPU
    Fw78G6qe5dYeV+Cma6LY/Gm5SFCpONmi0f2ICqVCDtngND6/YDlTQQMfyGL5vwJw
    F0tonE9R74V3wn7AJSXf1mlvGW6Wx1RBwMTZMtpwe6Ti8dYZzowMlsKLABEBAAG0
    B29sZCBrZXmIzgQTAQoAOBYhBB77zlvcAUttK0n+fWZ2ZHWnfJQdBQJpVbkAAhsD
    BQsJCAcCBhUKCQgLAgQWAgMBAh4BAheAAAoJEGZ2ZHWnfJQdzooEAIRdIl49tkqJ
    d+n90fZDU3KBieGgO9HvAOiRvZaQEHd7uW9IPJU7bd1NOzUmzBZb4NsoTIct6A4G
    2IBKgDUDdrpckGC9zWxXdZbN4TpZoGjMzZVdWePkCADQ2xo5VndZxEfTXmg3so4B
    oRUJsmWXhehjn1BD5lmnecrjh0a6Y5Sq
    =9O6n
    -----END PGP PUBLIC KEY BLOCK-----
---
kind: Node
metadata:
  name: master
  labels: {node-role.kubernetes.io/master: ""}
---
kind: NodeFacts
metadata: {name: master}
images:
  release: {image: "q.example/release@sha256:aa", version: 4.21.6, images: 190}
  survey:
    stores:
    - {url: "https://store.example", signatures: [owGbwMvMwMVY9HSKfux7xamMp2cnMWSGczVUKyUXZZZkJifmKFlVK5VUFqQqWSklluTnZiYrJOfnlSRm5qUWKRRnpucllpQWpSrpKGXmJqanghSn5Cdnpxbp5ibmZaalFpfopmSmAymg9uKMRCNTM6vERKVaoPKU1LySzJJKJB1FqWmpRal5ySCrCvVSKxJzC3JS9YtSc1ITi1OVamtrOzazMDByMciKKbKotN/zvb7GJET3AocOzPGsTCCXM3BxCsBEdKYx/7NirTsYz+gkfuv9vTfrND2ZvslYK70wE4nNPfGYyz7+v/L3heXaUzMeXdNP0ts0/2eHZPC21s0KS/a3X10nc8a0Muv3p0VndoYYf8o6kC3Mlhm/9LQrw7qKts7451U68sujfd3E8/OnmhqbzLO7MmuTxrTOw2fYn2w1NAz7s5t79y0JzjVzXgAA, owGbwMvMwMWYVpZSurxmiizj6dlJDJnhXA3VSslFmSWZyYk5SlbVSiWVBalKVkqJJfm5mckKyfl5JYmZealFCsWZ6XmJJaVFqUo6Spm5iempIMUp+cnZqUW6uYl5mWmpxSW6KZnpQAqovTgj0cjUzCoxUakWqDwlNa8ks6QSSUdRalpqUWpeMsiqQr3UisTcgpxU/aLUnNTE4lSl2trajs0sDIxcDLJiiixyv89F32H0ztX2/FcLczwrE8jlDFycAjCR9+eZ/xclCi/wm6TA8//k9dp5d45eCbigsHry7IBzct87TO25+hdEXlYxylK6cjnVn5/32JOai4wuRtEHT++S/Zi60/tjBNv8F++lHi9sj/XS+bvDe0/s/+DF5+5/UO01O/VO/PFv/qWr1yR4HDH6NmWv9r3tm9RT5Q64WikvYDv9jqP4VNHX1TGbpU4DAA==]}
