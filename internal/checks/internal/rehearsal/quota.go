package rehearsal

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"example.com/flightgate/internal/checks/internal/rehearsal/model"
)

// quotaUsage is how much of each ResourceQuota limit is in use, in thousandths.
type quotaUsage struct{ used []int64 }

func (q *quotaUsage) charge(pod *model.Pod, times int64) {
	for _, c := range pod.Class.Charges {
		q.used[c.Limit.Index] += times * c.Amount
	}
}

// exceeded returns a quota limit that has no room for one more pod of this class, or nil.
func (q *quotaUsage) exceeded(class *model.EquivalenceClass) *model.QuotaLimit {
	for _, c := range class.Charges {
		if q.used[c.Limit.Index]+c.Amount > c.Limit.Hard {
			return c.Limit
		}
	}
	return nil
}

func (q *quotaUsage) whyOverQuota(m *model.Model, class *model.EquivalenceClass) model.Obstacle {
	limit := q.exceeded(class)
	hard, quota := limit.Quota.Spec.Hard[limit.Name], limit.Ref()
	amount := func(milli int64) string { return resource.NewMilliQuantity(milli, hard.Format).String() }
	// The pod may be over several of the quota's limits, and raising one would only show the next.
	raised := corev1.ResourceList{}
	for _, c := range class.Charges {
		wanted := max(c.Limit.Needed, q.used[c.Limit.Index]+c.Amount)
		if c.Limit.Quota == limit.Quota && wanted > c.Limit.Hard {
			raised[c.Limit.Name] = *resource.NewMilliQuantity(wanted, limit.Quota.Spec.Hard[c.Limit.Name].Format)
		}
	}
	obstacle := model.Obstacle{
		Cause: model.ReplacementRefused, Object: quota,
		Why: fmt.Sprintf("the replacement will be refused: %s limits %s to %s, and the other pods use %s", quota, limit.Name, hard.String(), amount(q.used[limit.Index])),
	}
	obstacle.SetFixes([]model.Fix{m.Raising(limit, raised)})
	return obstacle
}
