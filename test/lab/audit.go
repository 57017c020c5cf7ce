package lab

import (
	"bytes"
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// auditPolicy logs a request before it is served, so that nothing is missing once its client has exited.
const auditPolicy = `
apiVersion: audit.k8s.io/v1
kind: Policy
omitStages: [ResponseStarted, ResponseComplete]
rules:
- {level: None, users: [` + adminUser + `, "system:apiserver"]}
- {level: Metadata}
`

// Request is one that the API server received, whether or not it was allowed.
type Request struct {
	User, Verb, URI                        string
	Resource, Subresource, Namespace, Name string
}

// Requests lists what anyone but the lab itself has asked since Reset or ForgetRequests.
func (l *Lab) Requests(t testing.TB) []Request {
	t.Helper()
	var requests []Request
	for line := range bytes.Lines(l.auditLog(t)[l.auditFrom:]) {
		var event struct {
			Verb, RequestURI string
			User             struct{ Username string }
			ObjectRef        Request
		}
		require.NoError(t, json.Unmarshal(line, &event))
		request := event.ObjectRef
		request.User, request.Verb, request.URI = event.User.Username, event.Verb, event.RequestURI
		requests = append(requests, request)
	}
	return requests
}

// Writes lists the Requests that could have changed something: neither reads, nor dry runs, nor self-reviews.
func (l *Lab) Writes(t testing.TB) []Request {
	t.Helper()
	return slices.DeleteFunc(l.Requests(t), func(r Request) bool {
		return r.Verb == "get" || r.Verb == "list" || r.Verb == "watch" ||
			strings.Contains(r.URI, "dryRun=All") || strings.HasPrefix(r.Resource, "selfsubject")
	})
}

// ForgetRequests starts the record afresh.
func (l *Lab) ForgetRequests(t testing.TB) {
	t.Helper()
	l.auditFrom = int64(len(l.auditLog(t)))
}

// auditLog leaves out a line that is still being written.
func (l *Lab) auditLog(t testing.TB) []byte {
	log, err := os.ReadFile(l.path("audit.log"))
	require.NoError(t, err)
	return log[:bytes.LastIndexByte(log, '\n')+1]
}
