package rollout

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"example.com/flightgate/internal/control/rollout/machine"
)

const fieldManager = "flightgate"

// findEdits lists the objects on record that somebody else has edited since the rollout wrote them.
func (l *live) findEdits(ctx context.Context, record *machine.Record) (edits []machine.Edit, err error) {
	if record.Bulk == nil {
		return nil, nil
	}
	for _, prior := range record.Bulk.Priors {
		now, err := l.objectsOfKind(prior.Object.Kind).Get(ctx, prior.Object.Name, metav1.GetOptions{})
		if apierrors.IsNotFound(err) {
			continue
		}
		if err != nil {
			return nil, fmt.Errorf("reading %s, which the rollout applied: %w", prior.Object, err)
		}
		if editedSince(prior, now) {
			edits = append(edits, editOf(now))
		}
	}
	return edits, nil
}

// editedSince is false where the record does not say what was written, as in format 1.
func editedSince(prior machine.Prior, now *unstructured.Unstructured) bool {
	digest := specDigest(now)
	return len(prior.Written) > 0 && !slices.Contains(prior.Written, digest) && (prior.Content == nil || specDigest(prior.Content) != digest)
}

func editOf(object *unstructured.Unstructured) machine.Edit {
	edit := machine.Edit{Object: machine.RefOf(object)}
	if writer := lastSpecWriter(object); writer.Manager != fieldManager {
		edit.By = writer.Manager
	}
	return edit
}

// lastSpecWriter returns the zero entry if the object does not say.
func lastSpecWriter(object *unstructured.Unstructured) (last metav1.ManagedFieldsEntry) {
	var at time.Time
	for _, entry := range object.GetManagedFields() {
		var fields map[string]json.RawMessage
		if entry.FieldsV1 == nil || entry.Time == nil || json.Unmarshal(entry.FieldsV1.GetRawBytes(), &fields) != nil || fields["f:spec"] == nil {
			continue
		}
		if entry.Time.After(at) || entry.Time.Time.Equal(at) && entry.Manager != fieldManager {
			last, at = entry, entry.Time.Time
		}
	}
	return last
}

// specDigest is the same for two specs that say the same. MCO writes a ContainerRuntimeConfig back with its own spelling of
// the sizes, and some releases with "0" for one that is not set.
func specDigest(object *unstructured.Unstructured) string {
	spec, _, _ := unstructured.NestedMap(object.Object, "spec")
	if isPool(machine.RefOf(object)) {
		maps.DeleteFunc(spec, func(field string, _ any) bool { return slices.Contains(poolState, field) })
	}
	settings, _ := spec["containerRuntimeConfig"].(map[string]any)
	for _, key := range []string{"logSizeMax", "overlaySize"} {
		if size, err := resource.ParseQuantity(fmt.Sprint(settings[key])); err == nil && size.IsZero() {
			delete(settings, key)
		} else if err == nil {
			settings[key] = size.Value()
		}
	}
	text, _ := json.Marshal(spec) // It was decoded from JSON.
	return fmt.Sprintf("%.16x", sha256.Sum256(text))
}
