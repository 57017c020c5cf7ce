package policy

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestACopyIsTheSamePolicyWithoutItsWebhook(t *testing.T) {
	const written = "# token: hunter2\napiVersion: flightgate/v1\nwebhook: {url: 'https://hooks.example.com/secret'}\nthresholds:\n  rebootGrace: 45m\nstrict: true\n"
	text, digest := Copy([]byte(written))
	require.NotRegexp(t, "secret|hunter2", string(text))
	config, err := Parse(Source{Text: text}, nil)
	require.NoError(t, err)
	require.Equal(t, "45m0s", config.Settings.RebootGrace.String())

	for same, other := range map[string]string{
		"saved on Windows": "\ufeff" + strings.ReplaceAll(written, "\n", "\r\n"),
		"as JSON":          `{"strict": true, "apiVersion": "flightgate/v1", "thresholds": {"rebootGrace": "45m"}}`,
		"the copy":         string(text),
	} {
		_, found := Copy([]byte(other))
		require.Equal(t, digest, found, same)
	}
	_, found := Copy([]byte(strings.Replace(written, "true", "false", 1)))
	require.NotEqual(t, digest, found)
}
