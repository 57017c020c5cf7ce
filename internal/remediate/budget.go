package remediate

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

var (
	budgetFields = []string{"minAvailable", "maxUnavailable", "unhealthyPodEvictionPolicy"}
	editBudget   = editFields(budgetFields...)
)

var relaxBudget = &action{
	name: checks.RelaxBudget, kinds: []cluster.Kind{cluster.Budgets},
	temporary: true, edit: editBudget,
	propose: func(e evidence, change *Change) error {
		change.Summary = "relax " + change.Object.String()
		if err := refuseOperatorOwned(e); err != nil {
			return err
		}
		var patch map[string]Values
		if err := json.Unmarshal([]byte(change.Argument), &patch); err != nil || len(patch) != 1 || len(patch["spec"]) == 0 {
			return refuse("%q is no merge patch of a budget's spec", change.Argument)
		}
		for field := range patch["spec"] {
			if !slices.Contains(budgetFields, field) {
				return refuse("the patch sets %s, and only %s may be changed", field, strings.Join(budgetFields, ", "))
			}
		}
		spec := specOf(e.object)
		change.Before = editBudget.read(spec, "")
		maps.Copy(spec, patch["spec"])
		change.After = editBudget.read(spec, "")
		if change.After.equal(change.Before) {
			return alreadyDone("the budget is already so")
		}
		change.Caveat = "The workload can have fewer pods ready than its owners asked for"
		return nil
	},
}
