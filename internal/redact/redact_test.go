package redact

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// In these, «» are around what must be replaced.
var inProse = []string{
	"HTTPS_PROXY=http://«svc:hunter2»@proxy.example.com:3128",
	"proxy http://«svc:p@ss/w#rd»@proxy:3128, https://«t0ken»@git.example.com/a.git and http://other:80/a@b",
	`Get "https://example.com/graph?arch=amd64&access_token=«abc»&sig=«d%2F»": EOF`,
	"rd.iscsi.password=«hunter2» rd.iscsi.in.password=«a,b» rd.iscsi.username=me",
	"netroot=iscsi:«me:hunter2»@10.0.0.1::::iqn.2009-06.example:disk",
	"https_proxy=«me:hunter2»@proxy:3128",
	"Environment=API_TOKEN=«abc» OTHER=1",
	`Environment="DB_PASSWORD=«two words»" "A=b"`,
	`PGPASSWORD='«two words»' psql`,
	"AWS_SECRET_ACCESS_KEY=«/abc+d=», SECRET_KEY_BASE=«abc», LICENSE_KEY=«abc»",
	"mount failed (username=me,password=«hunter2»).",
	`{"user":"me","clientSecret": "«a\"b»","auth":"«bWU6eA==»"}`,
	`{"reason":"set password=«hunter2»","by":"me"}`,
	`body "{\"password\":\"«hunter2»\"}"`,
	`{"name":"DB_PASSWORD","value":"«hunter2»"},{"name":"DB_HOST","value":"db"}`,
	`"{\"name\":\"DB_PASSWORD\",\"value\":\"«hunter2»\"}"`,
	"login with password: «hunter»", "got token: «a1b2c3» from it", "map[password:«hunter2» user:me]",
	"Authorization: Basic «bWU6eA==»", "sent Bearer «abcDEF123456» to it", `curl -H "X-Api-Key: «abc»"`,
	"run --token «abc123» --password '«a b»' --token-file /x", "curl -s -u «me:hunter2» https://example.com",
	"podman login -u me -p «hunter2» quay.io",
	"as «sha256~AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA» and «eyJhbGciOiJub25lIn0.eyJzdWIiOiJtZSJ9.c2ln»",
	"core:«$6$saltsalt$AAAAAAAAAAAAAAAAAAAAAA»:1",
	"-----BEGIN EC PRIVATE KEY-----\n«AAAA»\n«BBBB»\n-----END EC PRIVATE KEY-----",
	"bad source data:,«A%3Db%0A» here", "post to https://hooks.slack.com/«services/T0/B0/abc»",

	"failed to get token: connection refused", "cannot read the pull secret: Unauthorized", "invalid password: authentication failed",
	`secret "db-password": not found`, "pod shop/api-token: 0/3 nodes are available", "operator cloud-credential: it is degraded",
	"docker://busybox@sha256:abc quay.io/a/token:v1@sha256:abc https://example.com/@me https://[::1]:80/a@b",
	"system:serviceaccount:vault-secret:default oidc:alice@example.com",
	`{"key":"a","topologyKey":"zone","secretName":"db","automountServiceAccountToken":false}`,
	"taint secret=vault:NoSchedule", "TOKEN_FILE=/tmp/t SSL_KEY=/etc/pki/a.key PASSWORD=$PASSWORD password= next",
	"missing required resources: [secrets: etcd-all-certs, configmaps: config-0]", `--token="$token" KEY="${A_KEY:-}"`,
	"the bearer token has expired", "pass --token or log in", "has a source that is not a data: URL", `object.token == "a"`,
}

var inFiles = []string{
	"password = «two words»\nuser = me\n", "[wifi-security]\npsk=«a b»\npsk-flags=0\n", "#password=«old»\n", "key=«abc»\n",
	"node.session.auth.authmethod = CHAP\nnode.session.auth.password_in = «abc»\n",
	"db:\n  token: «plain»\n  password: |\n    «one»\n\n    «two»\n  user: me\n", "secret:\n  name: db\n",
	"env:\n- name: API_TOKEN\n  value: «abc»\n- name: HOST\n  value: db\n",
	"PASSWORD=\"«one»\n«two»\"\nUSER=me\n", "password: '«it''s»'\n", "token = \"\"\"\n«abc»\n\"\"\"\n",
	"ExecStart=/bin/agent --token «abc» \\\n  --password=«def» \\\n  --secret \\\n  «ghi» --verbose\n",
	"  auth_pass «abc»\nbindpw «a b»\n", "machine example.com login me password «abc»\n", "<password>«abc»</password><user>me</user>\n",
	"echo '«core:abc»' | chpasswd\n", "password=«abc»\r\nuser=me\r\n",

	"PasswordAuthentication no\nPermitEmptyPasswords no\nHostKey /etc/ssh/key\n", "password requisite pam_pwquality.so\n",
	"# The password is set elsewhere.\n", "TOKEN=$(cat /run/token)\n", "gpgkey=https://example.com/key\n", "pool ntp.example.com iburst\n",
}

func split(example string) (text, want string) {
	for i, part := range strings.Split(strings.ReplaceAll(example, "»", "«"), "«") {
		if text += part; i%2 == 1 {
			part = Mark
		}
		want += part
	}
	return text, want
}

func TestText(t *testing.T) {
	for _, example := range inProse {
		text, want := split(example)
		assert.Equal(t, want, Text(text))
		assert.Equal(t, want, Text(want), "twice")
	}
}

func TestFiles(t *testing.T) {
	for _, example := range inFiles {
		text, want := split(example)
		assert.Equal(t, want, replace(text, true, plainMark))
		numbered := Files(text)[0]
		assert.Equal(t, numbered, Text(numbered), "a report is redacted with its diffs")
	}
	assert.Equal(t, []string{"token=REDACTED-1\npsk=REDACTED-2\n", "token=REDACTED-1\npsk=REDACTED-3\n"}, Files("token=a\npsk=b\n", "token=a\npsk=c\n"))
}

func TestShellNeverWritesTheMark(t *testing.T) {
	want := "# Restore it\n" + putBack + "\n# oc adm cordon a\n# kargs --append=password=REDACTED"
	for _, value := range []string{"hunter2", Mark} {
		assert.Equal(t, want, Shell("# Restore it\noc adm cordon a\nkargs --append=password="+value))
	}
	assert.Equal(t, want, Shell(want))
	assert.Equal(t, "# It has password=REDACTED\noc get nodes", Shell("# It has password=hunter2\noc get nodes"))
}

func TestValueLeavesTheOriginal(t *testing.T) {
	type document struct {
		Lines []string
		Next  *document
		Free  map[string]any
		Names map[string]string
		Raw   []byte
		Fix   string `redact:"shell"`
		Kept  string `redact:"-"`
	}
	build := func(secret, fix string) *document {
		return &document{Lines: []string{"a", "token=" + secret}, Kept: "token=abc", Next: &document{
			Free: map[string]any{"list": []any{map[string]any{"password": secret, "n": 1, "none": nil}}}, Names: map[string]string{"token": "a"},
			Raw: []byte(`{"token":"` + secret + `"}`), Fix: fix,
		}}
	}
	original := build("abc", "set token=abc")
	assert.Equal(t, build(Mark, putBack+"\n# set token=REDACTED"), Value(original))
	assert.Equal(t, build("abc", "set token=abc"), original)
	assert.Nil(t, Value[any](nil))
}

func TestDigestsCompareOnlyUnderOneSalt(t *testing.T) {
	salt := Salt("one cluster")
	digest := (&Digester{Salt: salt}).Text
	saved := digest("quiet password=abc")
	assert.NotContains(t, saved, "=abc")
	assert.Equal(t, saved, (&Digester{Salt: SaltIn(saved)}).Text("quiet password=abc"))
	assert.Equal(t, saved, digest(saved))
	assert.NotEqual(t, saved, digest("quiet password=abd"))
	assert.NotEqual(t, saved[len(saved)-16:], (&Digester{Salt: Salt("another")}).Text("quiet password=abc")[len(saved)-16:])
	assert.Equal(t, "quiet password=REDACTED", Text(saved))
}

func FuzzFilesKeepTheirLines(f *testing.F) {
	for _, example := range append(inProse, inFiles...) {
		text, _ := split(example)
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		require.Equal(t, strings.Count(text, "\n"), strings.Count(Files(text)[0], "\n"))
		require.Equal(t, strings.Count(text, "\n"), strings.Count(Text(text), "\n"))
	})
}
