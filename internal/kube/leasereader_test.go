package kube

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"
	coordinationv1 "k8s.io/api/coordination/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes/fake"
)

func TestALeaseExpiresOnlyByTheReadersOwnClock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		slow := metav1.NewMicroTime(time.Now().Add(-time.Hour))
		lease := &coordinationv1.Lease{
			ObjectMeta: metav1.ObjectMeta{Namespace: "state", Name: "lock", ResourceVersion: "1"},
			Spec:       coordinationv1.LeaseSpec{HolderIdentity: new("ana"), LeaseDurationSeconds: new(int32(30)), RenewTime: &slow},
		}
		client := &Client{Typed: fake.NewSimpleClientset(lease), Namespace: "state"}
		reader := client.NewLeaseReader("lock")
		state, err := reader.Read(t.Context())
		require.NoError(t, err)
		require.Equal(t, []bool{false, true, false}, []bool{state.Expired(), state.Overdue(time.Now()), state.Overdue(slow.Add(time.Second))})

		time.AfterFunc(20*time.Second, func() {
			lease.ResourceVersion = "2"
			_, _ = client.leases().Update(t.Context(), lease, metav1.UpdateOptions{})
		})
		for _, want := range []bool{true, false} {
			state, renewed, err := reader.AwaitRenewal(t.Context(), time.Second, LeaseState.Expired)
			require.NoError(t, err)
			require.Equal(t, []any{"ana", want, !want}, []any{state.Holder, renewed, state.Expired()})
		}

		state, err = client.NewLeaseReader("absent").Read(t.Context())
		require.NoError(t, err)
		require.Zero(t, state)
	})
}
