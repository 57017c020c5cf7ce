package rollout

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/control/gate"
	"example.com/flightgate/internal/kube"
)

const (
	// recordName names the Lease and the ConfigMap.
	recordName    = "flightgate-rollout"
	recordKey     = "rollout.json"
	recordVersion = 1
	partKey       = "part"
	// partSize keeps a ConfigMap under the API's limit of 1 MiB.
	partSize = 900 << 10
)

// record is a rollout's state in the cluster.
type record struct {
	Version  int       `json:"version"`
	Step     Step      `json:"step"`
	Owner    string    `json:"owner"`
	Deadline time.Time `json:"deadline"`
	// Named holds the values of --pool, and Digest identifies the files.
	Named  []string `json:"named,omitempty"`
	Digest string   `json:"digest,omitempty"`
	To     string   `json:"to,omitempty"`
	Image  string   `json:"image,omitempty"`
	// Stepwise says that the last run had --step.
	Stepwise bool `json:"stepwise,omitempty"`
	// Release is the one that the cluster was at.
	Release string `json:"release,omitempty"`
	// Pools roll, and Held stay back for a later command.
	Pools []string `json:"pools,omitempty"`
	Held  []string `json:"held,omitempty"`
	// Found holds the gates as they were, and Ran the config that each pool had last completed.
	Found []gate.Gate       `json:"found"`
	Ran   map[string]string `json:"ran,omitempty"`
	// Awaited holds, for each pool that an applied change reaches, the rendered config that MCO is to replace.
	Awaited map[string]string `json:"awaited,omitempty"`
	// Checked holds the rendered config that each pool may roll.
	Checked map[string]string `json:"checked,omitempty"`
	// CheckedImages holds the layered image that goes with it, for each pool that has one.
	CheckedImages map[string]string `json:"checkedImages,omitempty"`
	// Refusal says why the cluster did not accept the release.
	Refusal string `json:"refusal,omitempty"`
	// Mending is set when the files replace those of a rollout that had stopped.
	Mending  bool `json:"mending,omitempty"`
	Aborting bool `json:"aborting,omitempty"`
	// Back is set while the nodes return to what they ran. No finding holds that.
	Back bool `json:"back,omitempty"`
	// Parts names the ConfigMaps that hold the bulk.
	Parts []string `json:"parts"`

	bulk bulk
}

// bulk is what may not fit in one ConfigMap. Change it with setBulk.
type bulk struct {
	Baseline *checks.Report `json:"baseline,omitempty"`
	Priors   []prior        `json:"priors,omitempty"`
}

func (c *record) setBulk(b bulk) { c.bulk, c.Parts = b, nil }

func (c *record) checked(pool string) gate.Revision {
	return gate.Revision{Rendered: c.Checked[pool], Image: c.CheckedImages[pool]}
}

func (c *record) found(ref cluster.Ref) bool {
	return slices.ContainsFunc(c.Found, func(g gate.Gate) bool { return g.Object == ref })
}

// String is the command that resumes the rollout.
func (c *record) String() string {
	words := []string{"flightgate rollout"}
	if c.To != "" {
		words = append(words, "--to "+c.To)
	}
	for _, pool := range c.Named {
		words = append(words, "--pool "+pool)
	}
	if c.Aborting {
		words = append(words, "--abort")
	} else if c.Digest != "" && (c.Step == Close || c.Step == Apply) {
		words = append(words, "-f ...")
	}
	if c.To != "" && len(c.Held) > 0 {
		words = append(words, "--hold-workers")
	}
	if c.Stepwise {
		words = append(words, "--step")
	}
	if c.Owner != DefaultOwner && c.Owner != gate.GuardOwner {
		words = append(words, "--owner "+c.Owner)
	}
	return strings.Join(words, " ")
}

func parseRecord(text string) (*record, error) {
	var stored record
	err := json.Unmarshal([]byte(text), &stored)
	if stored.Version > recordVersion {
		return nil, fmt.Errorf("it has format %d, and this flightgate reads up to %d: use a newer flightgate", stored.Version, recordVersion)
	}
	if err != nil || stored.Version < 1 {
		return nil, fmt.Errorf("it is not the record of a rollout: delete it, and look at `flightgate gate status`")
	}
	return &stored, nil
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
	PartKey: partKey,
}

// loadRecord returns nil when no rollout is on record. It leaves out the bulk.
func (r *Runner) loadRecord(ctx context.Context) (*record, error) {
	head, err := r.Kube.Store(recordFormat).Get(ctx, recordName)
	if _, unreadable := errors.AsType[kube.ContentError](err); unreadable {
		return nil, gate.UsageErrorf("ConfigMap %s/%s: %w", r.Kube.Namespace, recordName, err)
	}
	if err != nil {
		return nil, fmt.Errorf("reading the rollout's state: %w", err)
	}
	if head == nil {
		return nil, nil
	}
	return parseRecord(head.Data[recordKey])
}

func (r *Runner) loadBulk(ctx context.Context, into *record) error {
	text, err := json.Marshal(into)
	if err == nil {
		text, err = r.Kube.Store(recordFormat).ReadParts(ctx, &corev1.ConfigMap{Data: map[string]string{recordKey: string(text)}})
	}
	if err == nil {
		text, err = kube.Unpack(text)
	}
	if err == nil {
		err = json.Unmarshal(text, &into.bulk)
	}
	if err != nil {
		return fmt.Errorf("reading the rollout's baseline (if it is lost, `flightgate gate release` drops the rollout): %w", err)
	}
	return nil
}

func (r *run) save(ctx context.Context) error {
	if r.record.Step == Done {
		return r.forget(ctx)
	}
	next, parts := *r.record, map[string][]byte{}
	if next.Parts == nil {
		packed, err := kube.Pack(next.bulk)
		if err != nil {
			return err
		}
		for part := range slices.Chunk(packed, partSize) {
			sum := sha256.Sum256(part)
			name := fmt.Sprintf("%s-%x", recordName, sum[:8])
			next.Parts, parts[name] = append(next.Parts, name), part
		}
	}
	text, err := json.MarshalIndent(next, "", "  ")
	if err != nil {
		return err
	}
	err = r.Kube.Store(recordFormat).Update(ctx, recordName, func(*corev1.ConfigMap) (kube.Document, error) {
		return kube.Document{Data: map[string]string{recordKey: string(text)}, Parts: parts}, nil
	})
	if err != nil {
		return fmt.Errorf("saving the rollout's state: %w", err)
	}
	r.record.Parts = next.Parts
	return nil
}

func (r *Runner) forget(ctx context.Context) error {
	store := r.Kube.Store(recordFormat)
	head, err := store.Get(ctx, recordName)
	if head != nil {
		err = store.Delete(ctx, head)
	}
	if err != nil {
		return fmt.Errorf("removing the rollout's state: %w", err)
	}
	return nil
}

// Unfinished names the pools of the rollout on record, if it is this runner's.
func (r *Runner) Unfinished(ctx context.Context) ([]string, error) {
	stored, err := r.loadRecord(ctx)
	if stored == nil || stored.Owner != r.Gates.Owner {
		return nil, err
	}
	return stored.Named, nil
}

// OnRecord says in a few words which rollout has not ended, or returns "".
func (r *Runner) OnRecord(ctx context.Context) (string, error) {
	stored, err := r.loadRecord(ctx)
	if stored == nil {
		return "", err
	}
	return fmt.Sprintf("`%s` is at step %s", stored, stored.Step), nil
}
