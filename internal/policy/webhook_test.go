package policy

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAWebhookComesFromAFileOrTheEnvironment(t *testing.T) {
	const secret = "https://chat.example/s3cret"
	t.Setenv("FLIGHTGATE_WEBHOOK_URL", secret+"\n")
	t.Setenv("FLIGHTGATE_WEBHOOK_BARE", "chat.example/s3cret")
	t.Setenv("FLIGHTGATE_WEBHOOK_EMPTY", "")
	const file, configMap = "/etc/flightgate", ""
	for _, test := range []struct{ dir, written, complaint string }{
		{file, `{url: "` + secret + `"}`, ""},
		{configMap, "{urlFromEnv: FLIGHTGATE_WEBHOOK_URL}", ""},
		{configMap, `{url: "` + secret + `"}`, "may not hold a URL"},
		{configMap, "{urlFromEnv: HTTPS_PROXY}", "starts with FLIGHTGATE_WEBHOOK"},
		{file, `{urlFromEnv: "` + secret + `"}`, "starts with FLIGHTGATE_WEBHOOK"},
		{file, `{url: "ftp://chat.example/s3cret"}`, "want a URL"},
		{file, `{url: "` + secret + `", urlFromEnv: FLIGHTGATE_WEBHOOK_URL}`, "not both"},
		{file, secret, "want keys and values"},
		{file, "{urlFromEnv: FLIGHTGATE_WEBHOOK_BARE}", "holds no URL"},
		{file, "{urlFromEnv: FLIGHTGATE_WEBHOOK_EMPTY}", "is not set"},
	} {
		var address string
		config, err := Parse(Source{Name: "policy", Dir: test.dir, Text: []byte("webhook: " + test.written)}, nil)
		if err == nil {
			address, err = config.Webhook.URL()
		}
		if test.complaint == "" {
			require.NoError(t, err)
			require.Equal(t, secret, address)
			continue
		}
		require.ErrorContains(t, err, test.complaint)
		require.NotContains(t, err.Error(), "s3cret")
	}
}
