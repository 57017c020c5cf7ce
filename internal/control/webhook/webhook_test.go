package webhook

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/flightgate/checks"
)

func serve(t *testing.T, handler http.HandlerFunc) (*Sender, chan string) {
	server, logged := httptest.NewServer(handler), make(chan string, 10)
	t.Cleanup(server.Close)
	return &Sender{
		URL:  func() (string, error) { return server.URL + "/s3cret", nil },
		Logf: func(format string, args ...any) { logged <- fmt.Sprintf(format, args...) },
	}, logged
}

func TestMessagesArriveInOrderAndASlowServerHoldsNothing(t *testing.T) {
	bodies, answer := make(chan string, 10), make(chan struct{})
	sender, logged := serve(t, func(_ http.ResponseWriter, r *http.Request) {
		<-answer
		body, _ := io.ReadAll(r.Body)
		bodies <- r.Method + " " + r.Header.Get("Content-Type") + " " + string(body)
	})
	stopped := Message{
		Event: Stopped, Time: time.Date(2026, 6, 1, 12, 0, 0, 0, time.UTC), Cluster: checks.ClusterInfo{ID: "c1", Nodes: 3},
		Owner: "rollout", Pools: []string{"worker"}, Step: "roll", Message: "<!channel>", Command: "flightgate rollout --pool worker",
	}
	sender.Send(Message{Event: Started, To: "4.21.6"})
	sender.Send(stopped)
	sender.Send(stopped)
	sender.Flush(0)
	require.Contains(t, <-logged, "a message may be lost")
	close(answer)
	sender.Flush(time.Minute)

	require.Len(t, bodies, 2)
	require.Regexp(t, "^POST application/json .*the upgrade to 4.21.6 has started", <-bodies)
	require.JSONEq(t, `{
		"apiVersion": "flightgate/v1", "kind": "RolloutEvent", "event": "stopped", "time": "2026-06-01T12:00:00Z",
		"text": "flightgate: the rollout of pool worker on cluster c1 has stopped: &lt;!channel&gt;",
		"cluster": {"id": "c1", "nodes": 3}, "owner": "rollout", "pools": ["worker"], "step": "roll",
		"message": "<!channel>", "command": "flightgate rollout --pool worker"
	}`, (<-bodies)[len("POST application/json "):])
	require.Empty(t, logged)
}

func TestAFailureIsLoggedWithoutTheURL(t *testing.T) {
	for _, test := range []struct {
		code, requests int
		why            string
	}{
		{http.StatusBadGateway, attempts, "it answered 502 Bad Gateway"},
		{http.StatusNotFound, 1, "it answered 404 Not Found"},
		{http.StatusTemporaryRedirect, 1, "it answered 307 Temporary Redirect"},
		{0, attempts, "the connection failed"},
	} {
		requests := make(chan struct{}, 20)
		sender, logged := serve(t, func(w http.ResponseWriter, r *http.Request) {
			requests <- struct{}{}
			if test.code == 0 {
				panic(http.ErrAbortHandler)
			}
			w.Header().Set("Location", "/elsewhere")
			http.Error(w, r.URL.Path, test.code)
		})
		sender.Send(Message{Event: Ended})
		sender.Flush(time.Minute)
		require.Equal(t, "the webhook was not told that the rollout has ended: "+test.why, <-logged)
		require.Len(t, requests, test.requests)
	}
}
