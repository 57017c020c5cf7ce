package lab

import (
	"context"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	configv1 "github.com/openshift/api/config/v1"
	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// upgrade stands in for the CVO and the operators' status. An upgrade is complete once the masters are, whatever the workers do.
func (o *operators) upgrade(ctx context.Context) error {
	client := o.OpenShift.ConfigV1()
	before, err := client.ClusterVersions().Get(ctx, "version", metav1.GetOptions{})
	if err != nil {
		return ignoreNotFound(err)
	}
	operators, err := client.ClusterOperators().List(ctx, metav1.ListOptions{})
	if err != nil {
		return err
	}
	version := before.DeepCopy()
	version.Status.ObservedGeneration = version.Generation
	if accept(version, operators.Items) {
		o.mu.Lock()
		hook := o.onAccept
		o.mu.Unlock()
		if hook != nil {
			hook()
		}
		_, err = client.ClusterVersions().UpdateStatus(ctx, version, metav1.UpdateOptions{})
		return err
	}
	arrived, held, err := o.mastersAt(ctx, version.Status.Desired.Version)
	if err != nil {
		return err
	}
	for _, operator := range operators.Items {
		if err := o.reportOperator(ctx, &operator, version, arrived, held); err != nil {
			return err
		}
	}
	if arrived && upgrading(version) {
		complete(&version.Status)
	}
	if !equality.Semantic.DeepEqual(version.Status, before.Status) {
		_, err = client.ClusterVersions().UpdateStatus(ctx, version, metav1.UpdateOptions{})
	}
	return err
}

func upgrading(version *configv1.ClusterVersion) bool {
	return len(version.Status.History) > 0 && version.Status.History[0].State == configv1.PartialUpdate
}

// accept reports whether it has begun an upgrade. The image decides which release that is.
func accept(version *configv1.ClusterVersion, operators []configv1.ClusterOperator) bool {
	status, update := &version.Status, version.Spec.DesiredUpdate
	if update == nil || update.Image == status.Desired.Image || update.Image == "" && update.Version == status.Desired.Version {
		setCondition(&status.Conditions, "ReleaseAccepted", true, "PayloadLoaded", "")
		return false
	}
	image := update.Image
	if image == "" && slices.Contains(updatesOf(status.Desired.Version), update.Version) {
		image = ReleaseImage(update.Version)
	}
	_, digest, _ := strings.Cut(image, "@sha256:")
	decoded, _ := hex.DecodeString(digest)
	release := strings.TrimLeft(string(decoded), "\x00")
	refuse := func(reason, what, why string) bool {
		setCondition(&status.Conditions, "ReleaseAccepted", false, reason, fmt.Sprintf("%s version=%q image=%q failure=%s", what, update.Version, update.Image, why))
		return false
	}
	switch {
	case !strings.HasPrefix(release, "4."):
		return refuse("RetrievePayload", "Retrieving payload failed", "the update cannot be verified")
	case update.Version != "" && update.Version != release:
		return refuse("VerifyPayloadVersion", "Verifying payload failed", "the release image is "+release)
	case !update.Force && kubeletOf(release) != kubeletOf(status.Desired.Version) && slices.ContainsFunc(operators, notUpgradeable):
		return refuse("PreconditionChecks", "Preconditions failed for payload loaded", "an operator is not upgradeable")
	}
	status.Desired, status.AvailableUpdates = configv1.Release{Version: release, Image: image}, nil
	status.History = slices.Insert(status.History, 0, configv1.UpdateHistory{
		State: configv1.PartialUpdate, Version: release, Image: image, Verified: true, StartedTime: metav1.Now(),
	})
	setCondition(&status.Conditions, "ReleaseAccepted", true, "PayloadLoaded", "")
	setCondition(&status.Conditions, configv1.OperatorProgressing, true, "", "Working towards "+release)
	return true
}

func notUpgradeable(operator configv1.ClusterOperator) bool {
	return slices.ContainsFunc(operator.Status.Conditions, func(c configv1.ClusterOperatorStatusCondition) bool {
		return c.Type == configv1.OperatorUpgradeable && c.Status == configv1.ConditionFalse
	})
}

func complete(status *configv1.ClusterVersionStatus) {
	status.History[0].State, status.History[0].CompletionTime = configv1.CompletedUpdate, new(metav1.Now())
	setCondition(&status.Conditions, configv1.OperatorProgressing, false, "", "Cluster version is "+status.Desired.Version)
	for _, next := range updatesOf(status.Desired.Version) {
		status.AvailableUpdates = append(status.AvailableUpdates, configv1.Release{Version: next, Image: ReleaseImage(next)})
	}
}

// mastersAt reports whether the master pool runs a release, and whether it is paused with a change pending.
func (o *operators) mastersAt(ctx context.Context, release string) (arrived, held bool, err error) {
	client := o.MachineConfig.MachineconfigurationV1()
	pool, err := client.MachineConfigPools().Get(ctx, "master", metav1.GetOptions{})
	if err != nil {
		return false, false, ignoreNotFound(err)
	}
	config, err := client.MachineConfigs().Get(ctx, pool.Status.Configuration.Name, metav1.GetOptions{})
	if err != nil {
		return false, false, ignoreNotFound(err)
	}
	pending := pool.Spec.Configuration.Name != config.Name
	return config.Annotations[releaseAnnotation] == release && poolIs(pool, mcfgv1.MachineConfigPoolUpdated), pending && pool.Spec.Paused, nil
}

func (o *operators) reportOperator(ctx context.Context, before *configv1.ClusterOperator, version *configv1.ClusterVersion, arrived, held bool) error {
	operator := before.DeepCopy()
	status, isMCO := &operator.Status, operator.Name == "machine-config"
	if upgrading(version) && (!isMCO || arrived) {
		status.Versions = []configv1.OperandVersion{{Name: "operator", Version: version.Status.Desired.Version}}
	}
	if upgrading(version) && isMCO {
		setCondition(&status.Conditions, configv1.OperatorProgressing, !arrived, "", "")
	}
	wasHeld := slices.ContainsFunc(status.Conditions, func(c configv1.ClusterOperatorStatusCondition) bool { return c.Reason == "RequiredPoolsFailed" })
	if isMCO && held {
		setCondition(&status.Conditions, configv1.OperatorDegraded, true, "RequiredPoolsFailed",
			"Failed to resync "+version.Status.Desired.Version+" because: error during syncRequiredMachineConfigPools: required MachineConfigPool master is paused and cannot sync until it is unpaused")
	} else if isMCO && wasHeld {
		setCondition(&status.Conditions, configv1.OperatorDegraded, false, "AsExpected", "")
	}
	if equality.Semantic.DeepEqual(operator.Status, before.Status) {
		return nil
	}
	_, err := o.OpenShift.ConfigV1().ClusterOperators().UpdateStatus(ctx, operator, metav1.UpdateOptions{})
	return err
}

func setCondition(conditions *[]configv1.ClusterOperatorStatusCondition, kind configv1.ClusterStatusConditionType, value bool, reason, message string) {
	want := configv1.ClusterOperatorStatusCondition{Type: kind, Status: configv1.ConditionFalse, Reason: reason, Message: message, LastTransitionTime: metav1.Now()}
	if value {
		want.Status = configv1.ConditionTrue
	}
	i := slices.IndexFunc(*conditions, func(c configv1.ClusterOperatorStatusCondition) bool { return c.Type == kind })
	if i < 0 {
		*conditions = append(*conditions, want)
	} else if have := &(*conditions)[i]; have.Status != want.Status || have.Message != message {
		*have = want
	}
}
