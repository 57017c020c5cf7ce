// Package store keeps reports in ConfigMaps, where they outlive the pod that made them.
package store

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/kube"
)

// Reports is the reports of one namespace.
type Reports struct {
	state      *kube.Store
	configMaps corev1client.ConfigMapInterface
}

// New asks nothing of the cluster yet.
func New(s *kube.Store) *Reports {
	return &Reports{state: s, configMaps: s.Kube.CoreV1().ConfigMaps(s.Namespace)}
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
	head, parts, err := pack(name, saved)
	if err != nil {
		return err
	}
	return r.describe(name, persist(ctx, func() error { return r.replace(ctx, head, parts) }))
}

func (r *Reports) replace(ctx context.Context, head *corev1.ConfigMap, parts []*corev1.ConfigMap) error {
	old, err := r.configMaps.Get(ctx, head.Name, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		old, err = nil, nil
	} else if err == nil {
		err = checkFormat(old)
	}
	if err != nil {
		return err
	}
	for _, part := range parts {
		if err := r.create(ctx, part); err != nil && !apierrors.IsAlreadyExists(err) {
			return err
		}
	}
	if old == nil {
		return r.create(ctx, head)
	}
	stale := slices.DeleteFunc(partNames(old), func(name string) bool { return slices.Contains(partNames(head), name) })
	maps.Copy(old.Labels, head.Labels)
	old.Data, old.BinaryData = head.Data, head.BinaryData
	if _, err := r.configMaps.Update(ctx, old, metav1.UpdateOptions{}); err != nil {
		return err
	}
	for _, name := range stale {
		_ = r.configMaps.Delete(ctx, name, metav1.DeleteOptions{}) // The report is saved, and nothing refers to this any more.
	}
	return nil
}

func (r *Reports) create(ctx context.Context, configMap *corev1.ConfigMap) error {
	return r.state.Create(ctx, func() error {
		_, err := r.configMaps.Create(ctx, configMap, metav1.CreateOptions{})
		return err
	})
}

// Load returns the report of that name as JSON.
func (r *Reports) Load(ctx context.Context, name string) ([]byte, error) {
	var text []byte
	err := persist(ctx, func() (err error) {
		text, err = r.load(ctx, name)
		return err
	})
	return text, r.describe(name, err)
}

func (r *Reports) load(ctx context.Context, name string) ([]byte, error) {
	head, err := r.configMaps.Get(ctx, name, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return nil, Refusal{errors.New("there is none; `flightgate report` lists the stored reports")}
	} else if err != nil {
		return nil, err
	}
	if err := checkFormat(head); err != nil {
		return nil, err
	}
	packed := head.BinaryData[reportKey]
	for _, partName := range partNames(head) {
		part, err := r.configMaps.Get(ctx, partName, metav1.GetOptions{})
		if apierrors.IsNotFound(err) {
			return nil, Refusal{fmt.Errorf("its part %s is gone", partName)}
		} else if err != nil {
			return nil, err
		}
		packed = append(packed, part.BinaryData[reportKey]...)
	}
	if checksum(packed) != head.Data[checksumKey] {
		return nil, Refusal{errors.New("it is damaged: its checksum is wrong")}
	}
	text, err := unzip(packed)
	if err != nil {
		return nil, Refusal{fmt.Errorf("it is damaged: %w", err)}
	}
	return text, nil
}

// Entry is one stored report in a list.
type Entry struct{ Name, Headline string }

// List returns the stored reports, by name.
func (r *Reports) List(ctx context.Context) ([]Entry, error) {
	list, err := r.configMaps.List(ctx, metav1.ListOptions{LabelSelector: nameLabel})
	if err != nil {
		return nil, err
	}
	var entries []Entry
	for _, configMap := range list.Items {
		headline, _, _ := strings.Cut(configMap.Data[summaryKey], "\n")
		entries = append(entries, Entry{configMap.Name, headline})
	}
	return entries, nil
}

func (r *Reports) describe(name string, err error) error {
	if err != nil {
		return fmt.Errorf("ConfigMap %s/%s: %w", r.state.Namespace, name, err)
	}
	return nil
}

// Refusal is an error that lies in what is stored, and not in reaching it.
type Refusal struct{ error }

func (r Refusal) Unwrap() error { return r.error }

// persist outlasts an API server's restart and another writer, until ctx ends.
func persist(ctx context.Context, try func() error) error {
	for pause := 100 * time.Millisecond; ; pause = min(2*pause, 2*time.Second) {
		err := try()
		_, refused := errors.AsType[Refusal](err)
		if err == nil || refused || apierrors.IsForbidden(err) || apierrors.IsUnauthorized(err) || apierrors.IsInvalid(err) {
			return err
		}
		select {
		case <-ctx.Done():
			return err
		case <-time.After(pause):
		}
	}
}
