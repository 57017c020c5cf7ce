package policy

import (
	"fmt"
	"net/url"
	"os"
	"regexp"
	"strings"
)

// webhookVariable keeps a policy from making a destination of any other variable.
var webhookVariable = regexp.MustCompile(`^FLIGHTGATE_WEBHOOK[A-Z0-9_]*$`)

// Webhook says where messages about a rollout go. Its URL is a credential, so no error repeats a value.
type Webhook struct{ url, variable string }

// URL returns "" if the policy has no webhook. It reads the variable only now, since commands that send nothing share the policy.
func (w Webhook) URL() (string, error) {
	if w.variable == "" {
		return w.url, nil
	}
	value := strings.TrimSpace(os.Getenv(w.variable))
	switch {
	case value == "":
		return "", fmt.Errorf("the policy takes its URL from %s, which is not set", w.variable)
	case !isWebURL(value):
		return "", fmt.Errorf("%s holds no URL that starts with https:// or http://", w.variable)
	}
	return value, nil
}

func isWebURL(text string) bool {
	parsed, err := url.Parse(text)
	return err == nil && parsed.Hostname() != "" && (parsed.Scheme == "https" || parsed.Scheme == "http")
}

func (r *reader) webhook(written webhook, source Source) Webhook {
	switch {
	case written.URL != "" && written.URLFromEnv != "":
		r.failf("webhook", "want url or urlFromEnv, not both")
	case written.URL != "" && source.Dir == "":
		// Whoever may write the ConfigMap must not choose where an administrator's machine sends requests.
		r.failf("webhook.url", "a policy in a ConfigMap may not hold a URL; put it in the variable FLIGHTGATE_WEBHOOK_URL, and name that in urlFromEnv")
	case written.URL != "" && !isWebURL(written.URL):
		r.failf("webhook.url", "want a URL that starts with https:// or http://")
	case written.URLFromEnv != "" && !webhookVariable.MatchString(written.URLFromEnv):
		r.failf("webhook.urlFromEnv", "want the name of a variable that starts with FLIGHTGATE_WEBHOOK, in capitals")
	}
	return Webhook{url: written.URL, variable: written.URLFromEnv}
}
