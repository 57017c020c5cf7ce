package kube

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
)

const (
	// PartOfLabel names, on a part, the document that it belongs to.
	PartOfLabel = "flightgate/part-of"
	// PartSize keeps a ConfigMap under the API's limit of 1 MiB.
	PartSize = 900 << 10
	// MaxUnpacked bounds what Unpack returns.
	MaxUnpacked = 1 << 30
)

// Format describes one kind of stored document. A document is a head ConfigMap and, since a ConfigMap holds only 1 MiB,
// any number of parts. A part's name depends on its content, so writing a new version leaves the old one whole.
type Format struct {
	// Check fails for a head that is of another kind, or of a version that this flightgate does not know.
	Check func(head *corev1.ConfigMap) error
	// PartNames lists a head's parts in order, and PartKey is the key of their content. A format without parts has neither.
	PartNames func(head *corev1.ConfigMap) []string
	PartKey   string
}

// Document is what Store.Update writes.
type Document struct {
	Labels     map[string]string
	Data       map[string]string
	BinaryData map[string][]byte
	// Parts holds, by name, the content of those parts that may not exist yet.
	Parts map[string][]byte
}

// ContentError is a fault in what is stored, as opposed to a failure to reach it.
type ContentError struct{ Err error }

func (e ContentError) Error() string { return e.Err.Error() }
func (e ContentError) Unwrap() error { return e.Err }

// Store keeps the documents of one format in the state namespace. It never reads or overwrites one of an unknown version.
type Store struct {
	client *Client
	format Format
}

// Store returns the store for a format.
func (c *Client) Store(format Format) Store { return Store{client: c, format: format} }

func (s Store) configMaps() corev1client.ConfigMapInterface {
	return s.client.Typed.CoreV1().ConfigMaps(s.client.Namespace)
}

// Get returns a document's head, or nil if there is none.
func (s Store) Get(ctx context.Context, name string) (*corev1.ConfigMap, error) {
	head, err := s.configMaps().Get(ctx, name, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	if err := s.format.Check(head); err != nil {
		return nil, ContentError{err}
	}
	return head, nil
}

// List returns the ConfigMaps that a label selector matches, whatever their version.
func (s Store) List(ctx context.Context, selector string) ([]corev1.ConfigMap, error) {
	list, err := s.configMaps().List(ctx, metav1.ListOptions{LabelSelector: selector})
	if err != nil {
		return nil, err
	}
	return list.Items, nil
}

// ReadParts returns the content of a head's parts, joined.
func (s Store) ReadParts(ctx context.Context, head *corev1.ConfigMap) ([]byte, error) {
	var content []byte
	for _, name := range s.partNames(head) {
		part, err := s.configMaps().Get(ctx, name, metav1.GetOptions{})
		if apierrors.IsNotFound(err) {
			return nil, ContentError{fmt.Errorf("its part %s is gone", name)}
		}
		if err != nil {
			return nil, err
		}
		content = append(content, part.BinaryData[s.format.PartKey]...)
	}
	return content, nil
}

// Update replaces a document in one step: a reader gets the old version or the new, whole.
// change is given the stored head, or nil, and is called again if another writer gets in between.
func (s Store) Update(ctx context.Context, name string, change func(stored *corev1.ConfigMap) (Document, error)) error {
	return RetryOnConflict(func() error {
		stored, err := s.Get(ctx, name)
		if err != nil {
			return err
		}
		next, err := change(stored)
		if err != nil {
			return err
		}
		return s.write(ctx, name, stored, next)
	})
}

func (s Store) write(ctx context.Context, name string, stored *corev1.ConfigMap, next Document) error {
	for partName, content := range next.Parts {
		part := newConfigMap(partName)
		part.Labels[PartOfLabel] = name
		part.BinaryData = map[string][]byte{s.format.PartKey: content}
		if err := s.create(ctx, part); err != nil && !apierrors.IsAlreadyExists(err) {
			return err
		}
	}
	head := newConfigMap(name)
	if stored != nil {
		head = stored.DeepCopy()
	}
	if head.Labels == nil {
		head.Labels = Labels()
	}
	maps.Copy(head.Labels, next.Labels)
	head.Data, head.BinaryData = next.Data, next.BinaryData
	if stored == nil {
		return s.create(ctx, head)
	}
	if _, err := s.configMaps().Update(ctx, head, metav1.UpdateOptions{}); err != nil {
		return err
	}
	current := s.partNames(head)
	for _, old := range s.partNames(stored) {
		if !slices.Contains(current, old) {
			_ = s.configMaps().Delete(ctx, old, metav1.DeleteOptions{}) // The document is saved, and nothing refers to this part.
		}
	}
	return nil
}

// Delete removes a document, if its head is still as it was read, and then every part that was written for it.
func (s Store) Delete(ctx context.Context, head *corev1.ConfigMap) error {
	parts, err := s.List(ctx, PartOfLabel+"="+head.Name)
	if err != nil {
		return err
	}
	for _, configMap := range slices.Concat([]corev1.ConfigMap{*head}, parts) {
		unchanged := metav1.DeleteOptions{Preconditions: &metav1.Preconditions{ResourceVersion: &configMap.ResourceVersion}}
		if err := s.configMaps().Delete(ctx, configMap.Name, unchanged); err != nil && !apierrors.IsNotFound(err) {
			return err
		}
	}
	return nil
}

func (s Store) partNames(head *corev1.ConfigMap) []string {
	if s.format.PartNames == nil {
		return nil
	}
	return s.format.PartNames(head)
}

func (s Store) create(ctx context.Context, configMap *corev1.ConfigMap) error {
	return s.client.CreateInNamespace(ctx, func() error {
		_, err := s.configMaps().Create(ctx, configMap, metav1.CreateOptions{})
		return err
	})
}

func newConfigMap(name string) *corev1.ConfigMap {
	return &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: name, Labels: Labels()}}
}

// Pack returns a value as gzipped JSON.
func Pack(value any) ([]byte, error) {
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	err := errors.Join(json.NewEncoder(zipper).Encode(value), zipper.Close())
	return packed.Bytes(), err
}

// Unpack returns the JSON that Pack compressed.
func Unpack(packed []byte) ([]byte, error) {
	var text []byte
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	if err == nil {
		text, err = io.ReadAll(io.LimitReader(reader, MaxUnpacked))
	}
	if err != nil {
		return nil, ContentError{fmt.Errorf("it is damaged: %w", err)}
	}
	return text, nil
}
