// Package history keeps what happened in each rollout. See docs/reference/history.md.
package history

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/control/rollout/machine"
	"example.com/flightgate/internal/kube"
	"example.com/flightgate/internal/redact"
	"example.com/flightgate/internal/rolloutplan"
)

const (
	namePrefix = "flightgate-history-"
	partsKey   = "parts"
	// kept is how many histories stay.
	kept = 20
)

// Entry is all that is stored of one rollout.
type Entry struct {
	// Report is the last one, with its History.
	Report *checks.Report `json:"report"`
	// Named holds the values of --pool, and Priors what a revert restores.
	Named  []string        `json:"named,omitempty"`
	Priors []machine.Prior `json:"priors,omitempty"`
}

var (
	validID = regexp.MustCompile(`^\d{8}-\d{6}$`)
	// ErrNone says that no history has that ID.
	ErrNone = errors.New("there is no such rollout; `flightgate history` lists them")

	format = kube.Format{
		Check: func(head *corev1.ConfigMap) error {
			if version := head.Labels[rolloutplan.HistoryLabel]; version != rolloutplan.HistoryFormat {
				return fmt.Errorf("it has format %q, and this flightgate reads %s: use a newer flightgate", version, rolloutplan.HistoryFormat)
			}
			return nil
		},
		PartNames: func(head *corev1.ConfigMap) []string { return strings.Fields(head.Data[partsKey]) },
		PartKey:   "part",
	}
)

// Store is the histories of one state namespace.
type Store struct{ store kube.Store }

// NewStore sends no request.
func NewStore(client *kube.Client) Store { return Store{client.Store(format)} }

// List returns the newest first. One that this flightgate cannot read has only its ID.
func (s Store) List(ctx context.Context) ([]rolloutplan.Summary, error) {
	heads, err := s.heads(ctx)
	summaries := make([]rolloutplan.Summary, len(heads))
	for i, head := range heads {
		if format.Check(&head) != nil || json.Unmarshal([]byte(head.Data[rolloutplan.SummaryKey]), &summaries[i]) != nil {
			summaries[i] = rolloutplan.Summary{ID: strings.TrimPrefix(head.Name, namePrefix), Outcome: "unreadable"}
		}
	}
	return summaries, err
}

func (s Store) heads(ctx context.Context) ([]corev1.ConfigMap, error) {
	heads, err := s.store.List(ctx, rolloutplan.HistoryLabel)
	slices.SortFunc(heads, func(a, b corev1.ConfigMap) int { return strings.Compare(b.Name, a.Name) })
	return heads, err
}

// Load fails with a kube.ContentError if the history is not there, or is damaged.
func (s Store) Load(ctx context.Context, id string) (*Entry, error) {
	if !validID.MatchString(id) {
		return nil, kube.ContentError{Err: ErrNone}
	}
	head, err := s.store.Get(ctx, namePrefix+id)
	if err != nil {
		return nil, err
	}
	if head == nil {
		return nil, kube.ContentError{Err: ErrNone}
	}
	packed, err := s.store.ReadParts(ctx, head)
	if err != nil {
		return nil, err
	}
	text, err := kube.Unpack(packed)
	if err != nil {
		return nil, err
	}
	return decode(text)
}

func decode(text []byte) (*Entry, error) {
	var entry Entry
	if err := json.Unmarshal(text, &entry); err != nil || entry.Report == nil || entry.Report.History == nil {
		return nil, kube.ContentError{Err: errors.New("it is damaged")}
	}
	return &entry, nil
}

// packed is an entry that is ready to be written, and shares no memory with the run.
type packed struct {
	name     string
	document kube.Document
}

// pack keeps the head small, since every estimate lists the heads.
func pack(entry Entry) (packed, error) {
	entry.Report = redact.Value(entry.Report)
	name := namePrefix + entry.Report.History.ID
	summary, summaryErr := json.Marshal(entry.Report.History.Summary)
	content, err := kube.Pack(entry)
	var names []string
	parts := map[string][]byte{}
	for part := range slices.Chunk(content, kube.PartSize) {
		names = append(names, fmt.Sprintf("%s-%.8x", name, sha256.Sum256(part)))
		parts[names[len(names)-1]] = part
	}
	return packed{name, kube.Document{
		Labels: map[string]string{rolloutplan.HistoryLabel: rolloutplan.HistoryFormat}, Parts: parts,
		Data: map[string]string{rolloutplan.SummaryKey: string(summary), partsKey: strings.Join(names, " ")},
	}}, errors.Join(summaryErr, err)
}

func (s Store) save(ctx context.Context, entry packed) error {
	return s.store.Update(ctx, entry.name, func(*corev1.ConfigMap) (kube.Document, error) { return entry.document, nil })
}

// prune deletes the oldest.
func (s Store) prune(ctx context.Context) error {
	heads, err := s.heads(ctx)
	for i := kept; i < len(heads) && err == nil; i++ {
		err = s.store.Delete(ctx, &heads[i])
	}
	return err
}
