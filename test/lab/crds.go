package lab

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// crdFiles are the self-managed, default-feature variants in the openshift/api module, by API directory.
var crdFiles = map[string][]string{
	"config/v1":               {"clusteroperators", "clusterversions-Default", "infrastructures-Default", "networks-Default", "nodes-Default", "images", "imagedigestmirrorsets", "imagetagmirrorsets"},
	"machine/v1beta1":         {"machines-Default", "machinehealthchecks"},
	"machineconfiguration/v1": {"machineconfigs", "machineconfigpools-SelfManagedHA", "kubeletconfigs-Default", "containerruntimeconfigs", "machineosconfigs"},
	"operator/v1alpha1":       {"imagecontentsourcepolicies"},
}

func (l *Lab) installCRDs(ctx context.Context) error {
	if l.options.NoCRDs {
		return nil
	}
	crds, err := readCRDs(ctx)
	if err != nil {
		return err
	}
	client := l.Dynamic.Resource(schema.GroupVersionResource{Group: "apiextensions.k8s.io", Version: "v1", Resource: "customresourcedefinitions"})
	for _, crd := range crds {
		if _, err := client.Create(ctx, crd, metav1.CreateOptions{}); err != nil {
			return err
		}
	}
	return until(ctx, func() error {
		l.mapper.Reset()
		for _, crd := range crds {
			if _, err := l.mapper.KindFor(schema.ParseGroupResource(crd.GetName()).WithVersion("")); err != nil {
				return err
			}
		}
		return nil
	})
}

func readCRDs(ctx context.Context) ([]*unstructured.Unstructured, error) {
	module, err := goTool(ctx, "list", "-m", "-f", "{{.Dir}}", "github.com/openshift/api")
	if err != nil {
		return nil, err
	}
	var crds []*unstructured.Unstructured
	for dir, names := range crdFiles {
		for _, name := range names {
			pattern := filepath.Join(module, dir, "zz_generated.crd-manifests", "*_"+name+".crd.yaml")
			files, _ := filepath.Glob(pattern)
			if len(files) != 1 {
				return nil, fmt.Errorf("%d files match %s", len(files), pattern)
			}
			data, err := os.ReadFile(files[0])
			if err != nil {
				return nil, err
			}
			objects, err := decode(string(data))
			if err != nil {
				return nil, fmt.Errorf("%s: %w", files[0], err)
			}
			crds = append(crds, objects...)
		}
	}
	return crds, nil
}

func goTool(ctx context.Context, args ...string) (string, error) {
	var stderr strings.Builder
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w\n%s", strings.Join(args, " "), err, &stderr)
	}
	return strings.TrimSpace(string(out)), nil
}
