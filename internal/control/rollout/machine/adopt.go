package machine

import (
	"bytes"
	"cmp"
	"slices"
	"time"

	"example.com/flightgate/internal/control/gate"
)

// takeOver makes the record this run's.
func (c *call) takeOver(step Step, dryRunMessage string) {
	record, request, previous := &c.Record, c.Request, c.Record.Owner
	c.phase, c.pools = driving, c.Cluster.named(record.Pools)
	if record.OthersUnknown {
		record.Others = record.others(&c.Input)
	}
	record.Version, record.Owner, record.Stopped, record.Cluster = RecordVersion, request.Owner, nil, c.Cluster.Version.ClusterID
	record.ID = cmp.Or(record.ID, c.Now.UTC().Format("20060102-150405"))
	record.ResumeAt, record.OthersUnknown = "", false
	record.Rules, record.Flags = c.rules, request.Flags
	record.AllowNotRecommended = record.AllowNotRecommended || request.AllowNotRecommended
	if bulk := record.bulk(); !bytes.Equal(bulk.Policy, record.Judging.Policy) {
		bulk.Policy = record.Judging.Policy
		record.Bulk = &bulk
	}
	c.acceptLosses()
	if !record.Deadline.After(c.Now) {
		record.Deadline = c.Now.Add(c.Timing.Deadline).UTC().Truncate(time.Second)
	}
	if record.Expected == nil {
		c.Record.expectWhatNodesHave(c.pools)
	}
	c.goTo(step)
	if request.DryRun {
		c.showChange()
		c.end(End{Message: dryRunMessage})
		return
	}
	for _, pool := range c.pools {
		if pool.SRIOV {
			c.note("The SR-IOV operator unpauses pool %s after its own drains, whoever paused it. Install manifests/policy to refuse that, and change no SR-IOV policy during the rollout.", pool.Name)
		}
		// A person who runs it again means it to go on, whoever has held it since.
		g := pool.Gate
		if step != Close && step != Finish && g.Owner != request.Owner && (g.State == gate.Closed || g.Owner == previous) {
			c.move(Hold, g, claim(request.Actor, c.Request.detail("a rollout is being resumed")))
		}
	}
}

func (r *Record) expectWhatNodesHave(pools []*Pool) {
	for _, pool := range pools {
		r.expect(pool.Completed)
		for i := range pool.Nodes {
			r.expect(pool.Nodes[i].Desired)
		}
	}
}

// showChange gives a dry run the list of objects that the real one would have.
func (c *call) showChange() {
	switch {
	case c.Record.To != "" || c.Record.Step != Close:
	case c.Record.Aborting:
		c.do(Action{Kind: RevertChange})
	default:
		c.do(Action{Kind: ApplyChange})
	}
}

// adopt makes the request the rollout on record. It plans no action, so the record is stored before anything is touched.
func (c *call) adopt(next *Record) {
	request := c.Request
	next.Named, next.To, next.Image, next.Release = union(request.Pools), request.To, request.Image, c.Cluster.Version.Current
	next.Skipped = without(request.Change.Reached, next.Pools)
	next.Found, next.Ran, next.RanImages, next.RanSources = slices.Clip(next.Found), cloned(next.Ran), cloned(next.RanImages), cloned(next.RanSources)
	var added []*Pool
	for _, pool := range c.Cluster.named(union(next.Pools, next.Held)) {
		if next.found(pool.Gate.Object) {
			continue
		}
		added, next.Found = append(added, pool), append(next.Found, pool.Gate)
		next.Ran[pool.Name], next.RanSources[pool.Name] = pool.Completed, pool.CompletedSources
		if pool.Completed == "" {
			// The pool is new.
			next.Ran[pool.Name], next.RanSources[pool.Name] = pool.Target.Rendered, pool.Sources
		}
		for _, node := range pool.Nodes {
			if node.Current == pool.Completed {
				next.RanImages[pool.Name] = node.CurrentImage
			}
		}
	}
	if request.To != "" && !next.found(gate.Version) {
		next.Found = append(next.Found, c.Cluster.Version.Gate)
	}
	c.adoptChange(next)
	c.Record = *next
	c.Record.expectWhatNodesHave(added)
	c.takeOver(Close, "the rollout would go ahead")
}

func (c *call) adoptChange(next *Record) {
	change, bulk := &c.Request.Change, next.bulk()
	bulk.Priors = slices.Clone(bulk.Priors)
	for _, prior := range change.Priors {
		// An abort goes back to the very first content.
		if i := bulk.priorOf(prior.Object); i >= 0 {
			known := &bulk.Priors[i]
			known.Written, known.Labelled = union(known.Written, prior.Written), union(known.Labelled, prior.Labelled)
		} else {
			bulk.Priors = append(bulk.Priors, prior)
		}
		for _, edit := range c.Request.Edits {
			if edit.Object == prior.Object {
				c.note("%s, and the files replace that edit.", edit)
			}
		}
	}
	// Objects of earlier files that these do not name are no longer required to show: the user may have deleted them.
	bulk.Objects, bulk.Deleted = change.Objects, change.Delete
	next.Bulk, next.Digest = &bulk, change.Digest
}
