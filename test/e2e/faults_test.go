package e2e

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/tools/clientcmd"

	"example.com/flightgate/checks"
	"example.com/flightgate/test/lab"
)

const (
	podsPath    = "/api/v1/pods"
	budgetsPath = "/apis/policy/v1/poddisruptionbudgets"
	forever     = 1 << 30
)

// failing answers the first so many requests for a path.
func failing(path string, times int32, answer lab.Fault) lab.Fault {
	var seen atomic.Int32
	return func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		if strings.HasPrefix(r.URL.Path, path) && seen.Add(1) <= times {
			answer(w, r, server)
			return
		}
		server.ServeHTTP(w, r)
	}
}

func refusing(refusal *apierrors.StatusError) lab.Fault {
	return func(w http.ResponseWriter, _ *http.Request, _ http.Handler) { lab.Refuse(w, refusal) }
}

func answering(code int, body string) lab.Fault {
	return func(w http.ResponseWriter, _ *http.Request, _ http.Handler) { http.Error(w, body, code) }
}

func throttling(seconds string) lab.Fault {
	return func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		w.Header().Set("Retry-After", seconds)
		http.Error(w, "Too many requests, please try again later.", http.StatusTooManyRequests)
	}
}

func hanging(_ http.ResponseWriter, r *http.Request, _ http.Handler) { <-r.Context().Done() }

// halving sends half of the real answer, and then does what follows.
func halving(then lab.Fault) lab.Fault {
	return func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		whole := httptest.NewRecorder()
		r.Header.Set("Accept-Encoding", "identity")
		server.ServeHTTP(whole, r)
		w.Header().Set("Content-Type", whole.Header().Get("Content-Type"))
		_, _ = w.Write(whole.Body.Bytes()[:whole.Body.Len()/2])
		_ = http.NewResponseController(w).Flush()
		then(w, r, server)
	}
}

func resetting(http.ResponseWriter, *http.Request, http.Handler) { panic(http.ErrAbortHandler) }

// paging cuts every paged list of pods into pages of five, and hands each page but the first to later.
func paging(later lab.Fault) lab.Fault {
	return func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		query := r.URL.Query()
		if r.URL.Path == podsPath && query.Has("limit") {
			query.Set("limit", "5")
			r.URL.RawQuery = query.Encode()
		}
		if query.Has("continue") {
			later(w, r, server)
			return
		}
		server.ServeHTTP(w, r)
	}
}

func parseReport(t *testing.T, text string) *checks.Report {
	t.Helper()
	var report checks.Report
	require.NoError(t, json.Unmarshal([]byte(text), &report), text)
	return &report
}

// connectionFlags end each command that a run on the lab prints. One on a dump knows no cluster.
var connectionFlags = regexp.MustCompile(` --kubeconfig \S+ --context lab`)

func withoutConnection(text string) string { return connectionFlags.ReplaceAllString(text, "") }

func gapsOf(report *checks.Report) string {
	var gaps strings.Builder
	for _, result := range report.Checks {
		for _, gap := range result.Gaps {
			fmt.Fprintln(&gaps, gap.Kind, gap.Cause, gap.Remedy)
		}
	}
	return gaps.String()
}

// sideBySide runs cases that mostly wait all at once, whatever -parallel says.
func sideBySide[T any](t *testing.T, cases map[string]T, run func(*testing.T, T)) {
	var running sync.WaitGroup
	for name, each := range cases {
		running.Go(func() { t.Run(name, func(t *testing.T) { run(t, each) }) })
	}
	running.Wait()
}

func TestLiveFaults(t *testing.T) {
	l := oneMaster(t, 3).Lab
	l.Flightgate(t, "pre").Require(t, 0)
	expired := refusing(apierrors.NewResourceExpired("The provided continue parameter is too old"))

	t.Run("end as unknown with the cause", func(t *testing.T) {
		type lasting struct {
			fault   lab.Fault
			timeout string
			says    string
		}
		forbidden := apierrors.NewForbidden(schema.GroupResource{Group: "policy", Resource: "poddisruptionbudgets"}, "", errors.New("no rule"))
		var served atomic.Int32
		sideBySide(t, map[string]lasting{
			"429 beyond the deadline": {failing(podsPath, forever, throttling("3600")), "2m", "429 Too Many Requests"},
			"500":                     {failing(podsPath, forever, refusing(apierrors.NewInternalError(errors.New("etcd has no leader")))), "2m", "etcd has no leader"},
			"502 on a later page":     {paging(answering(http.StatusBadGateway, "no backend")), "2m", "502 Bad Gateway"},
			"reset":                   {failing(podsPath, forever, halving(resetting)), "2m", "the answer broke off"},
			"short answer":            {failing(podsPath, forever, halving(answering(http.StatusOK, ""))), "2m", "is cut off"},
			"login page":              {failing(budgetsPath, forever, answering(http.StatusOK, "<html>Log in</html>")), "2m", "not the API server's"},
			"404 from a proxy":        {failing(budgetsPath, forever, answering(http.StatusNotFound, "no route")), "2m", "404 Not Found"},
			"hang":                    {failing("/", forever, hanging), "3s", "--timeout 3s ran out"},
			"forbidden":               {failing(budgetsPath, forever, refusing(forbidden)), "2m", `{apiGroups: ["policy"], resources: ["poddisruptionbudgets"], verbs: ["list"]}`},
			"broken aggregated API": {
				failing("/apis/machineconfiguration.openshift.io", forever, refusing(apierrors.NewServiceUnavailable("service unavailable"))),
				"2m", "oc get apiservice v1.machineconfiguration.openshift.io",
			},
			"token expires": {func(w http.ResponseWriter, r *http.Request, server http.Handler) {
				if served.Add(1) > 5 {
					r.Header.Set("Authorization", "Bearer expired")
				}
				server.ServeHTTP(w, r)
			}, "2m", "401 Unauthorized"},
		}, func(t *testing.T, c lasting) {
			result := l.Flightgate(t, "pre", "-o", "json", "--timeout", c.timeout, "--kubeconfig", l.Proxy(t, c.fault)).Require(t, 3)
			assert.Contains(t, gapsOf(parseReport(t, result.Stdout)), c.says)
		})
	})

	t.Run("a signal still writes the report", func(t *testing.T) {
		sideBySide(t, map[string]os.Signal{"SIGINT": os.Interrupt, "SIGTERM": syscall.SIGTERM}, func(t *testing.T, signal os.Signal) {
			waiting := make(chan struct{})
			started := sync.OnceFunc(func() { close(waiting) })
			kubeconfig := l.Proxy(t, failing(podsPath, forever, halving(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
				started()
				hanging(w, r, server)
			})))
			file := filepath.Join(t.TempDir(), "report.json")
			running := l.Background(t, lab.Binary(t), "pre", "--json", file, "--kubeconfig", kubeconfig)
			select {
			case <-waiting:
			case <-time.After(lab.Patience):
				require.FailNow(t, "pods were never listed", running.Stderr())
			}
			require.NoError(t, running.Signal(signal))
			running.Result(t).Require(t, 3)
			text, err := os.ReadFile(file)
			require.NoError(t, err)
			assert.Contains(t, gapsOf(parseReport(t, string(text))), "signal")
		})
	})

	t.Run("a lasting conflict opens no gate", func(t *testing.T) {
		l.Flightgate(t, "gate", "close", "--pool", "worker").Require(t, 0)
		conflict := apierrors.NewConflict(schema.GroupResource{Resource: "machineconfigpools"}, "worker", errors.New("the object has been modified"))
		kubeconfig := l.Proxy(t, func(w http.ResponseWriter, r *http.Request, server http.Handler) {
			if r.Method == http.MethodPatch || r.Method == http.MethodPut {
				lab.Refuse(w, conflict)
				return
			}
			server.ServeHTTP(w, r)
		})
		result := l.Flightgate(t, "pre", "--pool", "worker", "--gate", "-o", "json", "--kubeconfig", kubeconfig).Require(t, 3)
		assert.NotEmpty(t, parseReport(t, result.Stdout).Errors)
		assert.Equal(t, "closed true", l.OC(t, "get", "mcp/worker", "-o", "jsonpath={.metadata.annotations.flightgate/gate} {.spec.paused}").Require(t, 0).Stdout)
	})

	// The blocker's pod is on the last page, so a run that lost a page would say go.
	l.Apply(t, lab.Workload("zoo", "keeper", 1, 1))
	l.Settle(t)
	requireBlocked := func(t *testing.T, args ...string) {
		report := parseReport(t, l.Flightgate(t, append([]string{"pre", "-o", "json"}, args...)...).Require(t, 1).Stdout)
		assert.Equal(t, checks.StatusBlock, report.Result("drain").Status)
		assert.Empty(t, gapsOf(report))
	}

	t.Run("are survived", func(t *testing.T) {
		sideBySide(t, map[string]lab.Fault{
			"429":                          failing("/", 8, throttling("1")),
			"500":                          failing(podsPath, 2, refusing(apierrors.NewInternalError(errors.New("etcd has no leader")))),
			"503 on a later page":          paging(failing(podsPath, 2, answering(http.StatusServiceUnavailable, "no backend"))),
			"reset":                        paging(failing(podsPath, 2, halving(resetting))),
			"expired continue token":       paging(failing(podsPath, 1, expired)),
			"every continue token expires": paging(expired),
		}, func(t *testing.T, fault lab.Fault) { requireBlocked(t, "--kubeconfig", l.Proxy(t, fault)) })
	})

	t.Run("a rotated token is read again", func(t *testing.T) {
		tokenFile, token := filepath.Join(t.TempDir(), "token"), ""
		require.NoError(t, os.WriteFile(tokenFile, []byte("expired"), 0o600))
		rotate := sync.OnceFunc(func() { assert.NoError(t, os.WriteFile(tokenFile, []byte(token), 0o600)) })
		kubeconfig := l.Proxy(t, func(w http.ResponseWriter, r *http.Request, server http.Handler) {
			rotate()
			server.ServeHTTP(w, r)
		})
		config, err := clientcmd.LoadFromFile(kubeconfig)
		require.NoError(t, err)
		for _, user := range config.AuthInfos {
			token, user.Token, user.TokenFile = user.Token, "", tokenFile
		}
		require.NoError(t, clientcmd.WriteToFile(*config, kubeconfig))
		requireBlocked(t, "--kubeconfig", kubeconfig)
	})
}
