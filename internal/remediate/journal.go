package remediate

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/kube"
)

const (
	journalName = "flightgate-journal"
	journalKey  = "journal.json"
	journalKind = "Journal"
	// undoWindow is how long a lasting change can be undone. An undo months later must not cordon or taint a node again.
	undoWindow = 7 * 24 * time.Hour
	// journalSoftLimit is the number of entries past which those that cannot be undone make room. A ConfigMap holds about 2,000.
	journalSoftLimit = 1000
	// inFlightTimeout is far longer than a run can take from writing an entry to writing its object.
	inFlightTimeout = 10 * time.Minute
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
	// Pools names the pools whose rollout a temporary change is for. Empty means any.
	Pools []string `json:"pools,omitempty"`
	// Node and Owner are a pod's.
	Node  string    `json:"node,omitempty"`
	Owner types.UID `json:"owner,omitempty"`
	// Pending is set until the write is known to have landed.
	Pending bool `json:"pending,omitempty"`
}

// inFlight reports whether the run that wrote the entry may still be about to make its change.
func (e entry) inFlight() bool { return e.Pending && time.Since(e.Time) < inFlightTimeout }

// mustKeep reports whether something must still be put back, however long that takes.
func (e entry) mustKeep() bool { return e.Temporary || e.Pending && e.Action == checks.RecreateBarePod }

func decodeJournal(text string) ([]entry, error) {
	var head metav1.TypeMeta
	if err := json.Unmarshal([]byte(text), &head); err != nil || head.Kind != journalKind {
		return nil, fmt.Errorf("its %s is no journal; fix it, or delete the ConfigMap and lose the means to undo", journalKey)
	}
	if head.APIVersion != checks.APIVersion {
		return nil, fmt.Errorf("it has the format %q, and this flightgate reads %s; use the flightgate that wrote it", head.APIVersion, checks.APIVersion)
	}
	var read journal
	err := json.Unmarshal([]byte(text), &read)
	return read.Entries, err
}

func prune(entries []entry, now time.Time) []entry {
	surplus := len(entries) - journalSoftLimit
	return slices.DeleteFunc(entries, func(e entry) bool {
		if e.mustKeep() || now.Sub(e.Time) <= undoWindow && (e.Reversible || surplus <= 0) {
			return false
		}
		surplus--
		return true
	})
}

var journalFormat = kube.Format{Check: func(head *corev1.ConfigMap) error {
	_, err := decodeJournal(head.Data[journalKey])
	return err
}}

func entriesOf(head *corev1.ConfigMap) []entry {
	if head == nil {
		return nil
	}
	entries, _ := decodeJournal(head.Data[journalKey]) // The store has checked the format.
	return prune(entries, time.Now())
}

func (w *writer) readJournal(ctx context.Context) ([]entry, error) {
	head, err := w.client.Store(journalFormat).Get(ctx, journalName)
	return entriesOf(head), w.journalError(err)
}

// updateJournal calls update again whenever another run has written in between. An error of update is returned as it is.
func (w *writer) updateJournal(ctx context.Context, update func([]entry) ([]entry, error)) error {
	var updateErr error
	err := w.client.Store(journalFormat).Update(ctx, journalName, func(head *corev1.ConfigMap) (kube.Document, error) {
		var entries []entry
		entries, updateErr = update(entriesOf(head))
		if updateErr != nil {
			return kube.Document{}, updateErr
		}
		text, err := json.Marshal(journal{APIVersion: checks.APIVersion, Kind: journalKind, Entries: append([]entry{}, entries...)})
		return kube.Document{Data: map[string]string{journalKey: string(text)}}, err
	})
	return cmp.Or(updateErr, w.journalError(err))
}

func (w *writer) journalError(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("the journal, ConfigMap %s/%s: %w", w.client.Namespace, journalName, err)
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
