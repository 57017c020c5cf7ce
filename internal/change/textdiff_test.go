package change

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/flightgate/internal/nodeconfig"
	"example.com/flightgate/internal/nodeconfig/nodefile"
)

func TestADiffShowsNoSecret(t *testing.T) {
	file := func(path, content string, mode int) *nodeconfig.File {
		file := nodeconfig.NewFile(path, []byte(content))
		file.Mode = &mode
		return &file
	}
	for why, versions := range map[string][2]*nodeconfig.File{
		"it is the pull secret":    {nil, file(nodefile.PullSecret, "a", 0o644)},
		"it is not world-readable": {file("/etc/a", "a", 0o640), file("/etc/a", "b", 0o644)},
		"it holds a key":           {file("/etc/a", "-----BEGIN EC PRIVATE KEY-----", 0o644), nil},
		"it is not text":           {nil, file("/etc/a", "\x00", 0o644)},
	} {
		diff, withheld := new(differ).file(versions[0], versions[1])
		assert.Empty(t, diff)
		assert.Equal(t, why, withheld)
	}
	diff, withheld := new(differ).file(file("/etc/a", "a\nb\n", 0o644), file("/etc/a", "a\nc\n", 0o755))
	assert.Empty(t, withheld)
	assert.Equal(t, "mode 0644 -> 0755\n@@ -1,2 +1,2 @@\n a\n-b\n+c\n", diff)
}

func TestADiffShowsThatASecretChanged(t *testing.T) {
	was, is := nodeconfig.NewFile("/etc/a.env", []byte("A_TOKEN=same\nB_TOKEN=old\n")), nodeconfig.NewFile("/etc/a.env", []byte("A_TOKEN=same\nB_TOKEN=new\n"))
	diff, _ := new(differ).file(&was, &is)
	assert.Equal(t, "@@ -1,2 +1,2 @@\n A_TOKEN=REDACTED-1\n-B_TOKEN=REDACTED-2\n+B_TOKEN=REDACTED-3\n", diff)
}

func TestDiffsEndAtTheirLimit(t *testing.T) {
	var texts differ
	large, small := nodeconfig.NewFile("/etc/a", make([]byte, 300<<10)), nodeconfig.NewFile("/etc/b", []byte("b\n"))
	_, withheld := texts.file(nil, &large)
	assert.Contains(t, withheld, "256 KiB")
	for range 16 {
		texts.file(nil, &large)
	}
	_, withheld = texts.file(nil, &small)
	assert.Contains(t, withheld, "4 MiB")
}
