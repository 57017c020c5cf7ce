// Package store keeps reports in ConfigMaps, where they outlive the pod that made them.
package store

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/kube"
)

// Reports is the reports of one namespace.
type Reports struct {
	store     kube.Store
	namespace string
}

// New sends no request.
func New(client *kube.Client) *Reports {
	return &Reports{store: client.Store(reportFormat), namespace: client.Namespace}
}

// ownPrefix starts the names of the policy, the journal and a rollout's record.
const ownPrefix = "flightgate-"

// ParseName returns a name that can be both a ConfigMap's and a label's value.
// Commas and dots become hyphens, so that a Job can name its report after the value of --pool.
func ParseName(text string) (string, error) {
	name := strings.NewReplacer(",", "-", ".", "-").Replace(text)
	switch {
	case len(validation.IsDNS1123Label(name)) > 0:
		return "", errors.New("want at most 63 lower-case letters, digits and hyphens")
	case strings.HasPrefix(name, ownPrefix):
		return "", fmt.Errorf("names that start with %q are kept for flightgate's own records", ownPrefix)
	}
	return name, nil
}

// Save replaces the report of that name in one step: a reader gets the old one or the new, whole.
func (r *Reports) Save(ctx context.Context, name string, saved *checks.Report) error {
	document, err := pack(name, saved)
	if err != nil {
		return err
	}
	return r.retry(ctx, name, func() error {
		return r.store.Update(ctx, name, func(*corev1.ConfigMap) (kube.Document, error) { return document, nil })
	})
}

// Load returns the report of that name as JSON.
func (r *Reports) Load(ctx context.Context, name string) ([]byte, error) {
	var text []byte
	err := r.retry(ctx, name, func() (err error) {
		text, err = r.load(ctx, name)
		return err
	})
	return text, err
}

func (r *Reports) load(ctx context.Context, name string) ([]byte, error) {
	head, err := r.store.Get(ctx, name)
	if err != nil {
		return nil, err
	}
	if head == nil {
		return nil, kube.ContentError{Err: errors.New("there is none; `flightgate report` lists the stored reports")}
	}
	rest, err := r.store.ReadParts(ctx, head)
	if err != nil {
		return nil, err
	}
	packed := slices.Concat(head.BinaryData[reportKey], rest)
	if checksum(packed) != head.Data[checksumKey] {
		return nil, kube.ContentError{Err: errors.New("it is damaged: its checksum is wrong")}
	}
	return kube.Unpack(packed)
}

// Entry is one stored report in a list.
type Entry struct{ Name, Headline string }

// List returns the stored reports, by name.
func (r *Reports) List(ctx context.Context) ([]Entry, error) {
	list, err := r.store.List(ctx, nameLabel)
	if err != nil {
		return nil, err
	}
	var entries []Entry
	for _, configMap := range list {
		headline, _, _ := strings.Cut(configMap.Data[summaryKey], "\n")
		entries = append(entries, Entry{configMap.Name, headline})
	}
	return entries, nil
}

// retry outlasts an API server's restart, until ctx ends.
func (r *Reports) retry(ctx context.Context, name string, attempt func() error) error {
	if err := kube.RetryTransient(ctx, kube.Outage{}, 2*time.Second, attempt); err != nil {
		return fmt.Errorf("ConfigMap %s/%s: %w", r.namespace, name, err)
	}
	return nil
}
