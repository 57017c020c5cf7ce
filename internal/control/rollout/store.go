package rollout

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/internal/control/gate"
	"example.com/flightgate/internal/control/rollout/machine"
	"example.com/flightgate/internal/kube"
)

const (
	// recordName names the Lease and the ConfigMap.
	recordName = "flightgate-rollout"
	recordKey  = "rollout.json"
)

// storedRecord is the content of the head ConfigMap.
type storedRecord struct {
	machine.Record
	// Parts names the ConfigMaps that hold the bulk.
	Parts []string `json:"parts"`
}

var recordFormat = kube.Format{
	Check: func(head *corev1.ConfigMap) error {
		_, err := parseRecord(head.Data[recordKey])
		return err
	},
	PartNames: func(head *corev1.ConfigMap) []string {
		stored, _ := parseRecord(head.Data[recordKey]) // Check has passed.
		return stored.Parts
	},
	PartKey: "part",
}

func parseRecord(text string) (storedRecord, error) {
	var stored storedRecord
	err := json.Unmarshal([]byte(text), &stored)
	if stored.Version > machine.RecordVersion {
		return stored, fmt.Errorf("it has format %d, and this flightgate reads up to %d: use a newer flightgate", stored.Version, machine.RecordVersion)
	}
	if err != nil || stored.Version < 1 {
		return stored, errors.New("it is not the record of a rollout: delete it, and look at `flightgate gate status`")
	}
	return stored, nil
}

// records reads and writes the record of one run.
type records struct {
	store     kube.Store
	namespace string
	// bulk is the one that was last read or written, and parts says where it is.
	bulk  *machine.Bulk
	parts []string
}

func newRecords(client *kube.Client) *records {
	return &records{store: client.Store(recordFormat), namespace: client.Namespace}
}

// load returns the zero record when no rollout is on record.
func (r *records) load(ctx context.Context, withBulk bool) (machine.Record, error) {
	head, err := r.store.Get(ctx, recordName)
	if isContentError(err) {
		return machine.Record{}, gate.UsageErrorf("ConfigMap %s/%s: %w", r.namespace, recordName, err)
	}
	if err != nil {
		return machine.Record{}, fmt.Errorf("reading the rollout's state: %w", err)
	}
	if head == nil {
		return machine.Record{}, nil
	}
	stored, err := parseRecord(head.Data[recordKey])
	if err != nil || !withBulk {
		migrate(&stored.Record)
		return stored.Record, err
	}
	stored.Bulk = &machine.Bulk{}
	err = r.loadBulk(ctx, head, stored.Bulk)
	if isContentError(err) {
		// The gates can still be closed, and the rollout dropped.
		stored.Bulk.Unreadable, err = fmt.Errorf("the rollout's baseline in namespace %s is lost (`flightgate gate release` drops the rollout): %w", r.namespace, err), nil
	}
	r.bulk, r.parts = stored.Bulk, stored.Parts
	if stored.Judging != nil {
		stored.Judging.Policy = stored.Bulk.Policy
	}
	if migrate(&stored.Record); stored.Version < machine.RecordVersion {
		r.bulk = nil // It is written anew.
	}
	return stored.Record, err
}

func isContentError(err error) bool {
	_, is := errors.AsType[kube.ContentError](err)
	return is
}

func (r *records) loadBulk(ctx context.Context, head *corev1.ConfigMap, into *machine.Bulk) error {
	packed, err := r.store.ReadParts(ctx, head)
	if err != nil {
		return err
	}
	text, err := kube.Unpack(packed)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(text, into); err != nil {
		return kube.ContentError{Err: err}
	}
	return nil
}

func (r *records) save(ctx context.Context, record *machine.Record, fence func() error) error {
	if !record.Unfinished() {
		return r.delete(ctx, fence)
	}
	var next storedRecord
	err := r.store.Update(ctx, recordName, func(head *corev1.ConfigMap) (document kube.Document, err error) {
		next = storedRecord{Record: *record, Parts: r.parts}
		if head == nil || record.Bulk != r.bulk {
			next.Parts, document.Parts, err = split(record.Bulk)
		}
		if err != nil {
			return document, err
		}
		text, err := json.MarshalIndent(next, "", "  ")
		document.Data = map[string]string{recordKey: string(text)}
		return document, errors.Join(err, fence())
	})
	if err != nil {
		return fmt.Errorf("saving the rollout's state: %w", err)
	}
	r.bulk, r.parts = record.Bulk, next.Parts
	return nil
}

func split(bulk *machine.Bulk) (names []string, parts map[string][]byte, err error) {
	packed, err := kube.Pack(bulk)
	parts = map[string][]byte{}
	for part := range slices.Chunk(packed, kube.PartSize) {
		sum := sha256.Sum256(part)
		name := fmt.Sprintf("%s-%x", recordName, sum[:8])
		names, parts[name] = append(names, name), part
	}
	return names, parts, err
}

func (r *records) delete(ctx context.Context, fence func() error) error {
	head, err := r.store.Get(ctx, recordName)
	if head != nil {
		err = fence()
	}
	if head != nil && err == nil {
		err = r.store.Delete(ctx, head)
	}
	if err != nil {
		return fmt.Errorf("removing the rollout's state: %w", err)
	}
	return nil
}
