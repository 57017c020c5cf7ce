package rollout

import (
	"errors"
	"fmt"
	"io"
	"net/url"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"example.com/flightgate/internal/control/gate"
)

func TestOnlyAnOutageIsWaitedOut(t *testing.T) {
	refused := &url.Error{Op: "Get", Err: syscall.ECONNREFUSED}
	forbidden := apierrors.NewForbidden(schema.GroupResource{Resource: "nodes"}, "", errors.New("no"))
	for name, c := range map[string]struct {
		failures []error
		survived bool
	}{
		"no connection":            {[]error{refused, refused}, true},
		"a broken answer":          {[]error{fmt.Errorf("unexpected error when reading response body. Please retry. Original error: %w", io.ErrUnexpectedEOF)}, true},
		"a busy server":            {[]error{apierrors.NewServiceUnavailable("busy"), apierrors.NewTooManyRequests("busy", 1)}, true},
		"a server that warms up":   {[]error{refused, forbidden}, true},
		"a missing permission":     {[]error{forbidden}, false},
		"flightgate's own failure": {[]error{errors.New("damaged")}, false},
		"a refusal after it":       {[]error{refused, gate.Refusef("held")}, false},
	} {
		runner, left := &Runner{Keeper: &gate.Keeper{Logf: t.Logf}}, c.failures
		err := runner.persist(t.Context(), func() (err error) {
			if len(left) > 0 {
				err, left = fmt.Errorf("reading: %w", left[0]), left[1:]
			}
			return err
		})
		require.Equal(t, c.survived, err == nil, name)
	}
}
