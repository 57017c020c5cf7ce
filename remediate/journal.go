package remediate

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/kube"
)

const (
	journalName = "flightgate-journal"
	journalKey  = "journal.json"
	journalKind = "Journal"
	// undoWindow is how long a lasting change can be undone. An undo months later must not cordon or taint a node again.
	undoWindow = 7 * 24 * time.Hour
	// roomyJournal is the number of entries past which those that cannot be undone make room. A ConfigMap holds about 2,000.
	roomyJournal = 1000
	// flightTime is far longer than a run can take from writing an entry to writing its object.
	flightTime = 10 * time.Minute
)

type journal struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	// Entries are oldest first.
	Entries []entry `json:"entries"`
}

// entry is written before its change. The change is conditional on UID and ResourceVersion, so whoever finds an entry
// Pending can tell whether its write may still land. That is why runs need no lock.
type entry struct {
	ID   string    `json:"id"`
	Time time.Time `json:"time"`
	User string    `json:"user"`
	checks.Remedy
	UID             types.UID `json:"uid"`
	ResourceVersion string    `json:"resourceVersion"`
	Summary         string    `json:"summary"`
	Before          Values    `json:"before"`
	After           Values    `json:"after"`
	Reversible      bool      `json:"reversible"`
	Temporary       bool      `json:"temporary,omitempty"`
	// Node and Owner are a pod's.
	Node  string    `json:"node,omitempty"`
	Owner types.UID `json:"owner,omitempty"`
	// Pending is set until the write is known to have landed.
	Pending bool `json:"pending,omitempty"`
}

// inFlight reports whether the run that wrote the entry may still be about to make its change.
func (e entry) inFlight() bool { return e.Pending && time.Since(e.Time) < flightTime }

// owed reports whether something must still be put back, however long that takes.
func (e entry) owed() bool { return e.Temporary || e.Pending && e.Action == checks.RecreateBarePod }

func decodeJournal(text string) ([]entry, error) {
	var head metav1.TypeMeta
	if err := json.Unmarshal([]byte(text), &head); err != nil || head.Kind != journalKind {
		return nil, fmt.Errorf("its %s is no journal; mend it, or delete the ConfigMap and lose the means to undo", journalKey)
	}
	if head.APIVersion != checks.APIVersion {
		return nil, fmt.Errorf("it has the format %q, and this flightgate reads %s; use the flightgate that wrote it", head.APIVersion, checks.APIVersion)
	}
	var read journal
	err := json.Unmarshal([]byte(text), &read)
	return read.Entries, err
}

func prune(entries []entry, now time.Time) []entry {
	surplus := len(entries) - roomyJournal
	return slices.DeleteFunc(entries, func(e entry) bool {
		if e.owed() || now.Sub(e.Time) <= undoWindow && (e.Reversible || surplus <= 0) {
			return false
		}
		surplus--
		return true
	})
}

// readJournal returns a nil ConfigMap when there is no journal.
func (w *writer) readJournal(ctx context.Context) (*corev1.ConfigMap, []entry, error) {
	held, err := w.kube.CoreV1().ConfigMaps(w.store.Namespace).Get(ctx, journalName, latest)
	if apierrors.IsNotFound(err) {
		return nil, nil, nil
	}
	var entries []entry
	if err == nil {
		entries, err = decodeJournal(held.Data[journalKey])
	}
	if err != nil {
		return nil, nil, w.journalError(err)
	}
	return held, prune(entries, time.Now()), nil
}

// updateJournal calls update again whenever another run has written in between.
func (w *writer) updateJournal(ctx context.Context, update func([]entry) ([]entry, error)) error {
	raced := func(err error) bool { return apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) }
	return retry.OnError(wait.Backoff{Steps: 30, Duration: 10 * time.Millisecond, Factor: 1.1, Jitter: 2}, raced, func() error {
		held, entries, err := w.readJournal(ctx)
		if err != nil {
			return err
		}
		if entries, err = update(entries); err != nil {
			return err
		}
		text, err := json.Marshal(journal{APIVersion: checks.APIVersion, Kind: journalKind, Entries: append([]entry{}, entries...)})
		if err != nil {
			return err
		}
		configMaps, data := w.kube.CoreV1().ConfigMaps(w.store.Namespace), map[string]string{journalKey: string(text)}
		if held != nil {
			held.Data = data
			_, err = configMaps.Update(ctx, held, metav1.UpdateOptions{})
			return w.journalError(err)
		}
		return w.journalError(w.store.Create(ctx, func() error {
			_, err := configMaps.Create(ctx, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: journalName, Labels: kube.Labels()}, Data: data}, metav1.CreateOptions{})
			return err
		}))
	})
}

func (w *writer) journalError(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("the journal, ConfigMap %s/%s: %w", w.store.Namespace, journalName, err)
}

func (w *writer) dropEntry(ctx context.Context, id string) error {
	return w.updateJournal(ctx, func(entries []entry) ([]entry, error) {
		return slices.DeleteFunc(entries, func(e entry) bool { return e.ID == id }), nil
	})
}

func (w *writer) confirmEntry(ctx context.Context, id string) error {
	return w.updateJournal(ctx, func(entries []entry) ([]entry, error) {
		for i := range entries {
			entries[i].Pending = entries[i].Pending && entries[i].ID != id
		}
		return entries, nil
	})
}
