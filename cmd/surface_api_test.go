package cmd

import (
	"fmt"
	"go/constant"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/util/sets"
)

const modulePrefix = "example.com/flightgate/"

// promised is the Go API: what the manual and its example show, and what a check and its test need. A type alone stands for all its
// members, and cluster.Of for the kinds too. Any other exported name serves flightgate's own packages, and may change.
var promised = sets.New(strings.Fields(`
	cmd.Main

	checks.Check checks.Reason checks.Pass checks.Prerequisite checks.Finding checks.Cause checks.Gap
	checks.Severity checks.Block checks.Warn checks.Info checks.Scope checks.Phase checks.Pre checks.Post checks.Settings
	checks.Remedy checks.Action checks.Advise checks.Command checks.CommandOn checks.Count checks.Duration checks.List
	checks.Report.Checks checks.Report.Verdict checks.Report.Findings checks.Report.Result checks.Result checks.Status checks.Verdict

	checks/checktest.Run checks/checktest.Load checks/checktest.Now checks/checktest.Fixture

	cluster.Kind cluster.Of cluster.Object cluster.Custom cluster.Typed cluster.Ref cluster.NodeRef
	cluster.KindInfo.ID cluster.KindInfo.Group cluster.KindInfo.Version cluster.KindInfo.Kind cluster.KindInfo.Resource
	cluster.KindInfo.Namespaced cluster.KindInfo.OnlyNamespace cluster.KindInfo.OnlyName cluster.KindInfo.LabelSelector
	cluster.Pool.Name cluster.Pool.Nodes cluster.Pool.Config cluster.Pool.Condition cluster.Pool.MaxUnavailable cluster.Pool.Paused cluster.Pool.Pending
	cluster.Coverage.State cluster.Coverage.Cause cluster.Coverage.Remedy cluster.Coverage.Dropped cluster.Coverage.Whole cluster.Coverage.Covers
	cluster.State cluster.Facts cluster.Alert
	cluster.NodeCondition cluster.NodeReady cluster.PodCondition cluster.PodReady cluster.PodFinished
	cluster.Snapshot.Time cluster.Snapshot.Age cluster.Snapshot.Coverage cluster.Snapshot.Lacks cluster.Snapshot.Lookup cluster.Snapshot.Objects
	cluster.Snapshot.PodsOn cluster.Snapshot.Pool cluster.Snapshot.PoolOf cluster.Snapshot.Pools cluster.Snapshot.Version cluster.Snapshot.Workload
`)...)

// isPromised reports whether a name, or a member of it, is in the list.
func isPromised(name string) bool {
	return promised.Has(name) || slices.ContainsFunc(promised.UnsortedList(), func(entry string) bool { return strings.HasPrefix(entry, name+".") })
}

func TestThePublicPackagesHaveEveryPromisedName(t *testing.T) {
	var paths []string
	lacking := promised.Clone()
	for _, pkg := range loadPublicPackages(t) {
		paths = append(paths, strings.TrimPrefix(pkg.Path(), modulePrefix))
		for _, object := range exported(pkg) {
			lacking.Delete(qualified(object))
			for entry := range lacking {
				if member, ok := strings.CutPrefix(entry, qualified(object)+"."); ok {
					if found, _, _ := types.LookupFieldOrMethod(object.Type(), true, pkg, member); found != nil {
						lacking.Delete(entry)
					}
				}
			}
		}
	}
	require.ElementsMatch(t, []string{"cmd", "cluster", "checks", "checks/checktest"}, paths, "any other package belongs in internal")
	require.Empty(t, sets.List(lacking))
}

func (s surface) addGoAPI(t *testing.T) {
	for _, pkg := range loadPublicPackages(t) {
		for _, object := range exported(pkg) {
			goAPI{s}.addObject(object)
		}
	}
}

var notPublic = regexp.MustCompile(`/(internal|test|tools)(/|$)`)

// loadPublicPackages reads the compiler's export data, which the build of this test has left in the cache.
func loadPublicPackages(t *testing.T) (packages []*types.Package) {
	list := func(args ...string) string {
		command := exec.CommandContext(t.Context(), "go", append([]string{"list"}, args...)...)
		command.Stderr = os.Stderr
		output, err := command.Output()
		require.NoError(t, err)
		return string(output)
	}
	public := slices.DeleteFunc(strings.Fields(list("-f", `{{if ne .Name "main"}}{{.ImportPath}}{{end}}`, "../...")), notPublic.MatchString)
	files := map[string]string{}
	for line := range strings.Lines(list(append([]string{"-export", "-f", "{{.ImportPath}} {{.Export}}"}, public...)...)) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		files[path] = file
	}
	imports := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(files[path]) })
	for path := range files {
		pkg, err := imports.Import(path)
		require.NoError(t, err)
		packages = append(packages, pkg)
	}
	return packages
}

func exported(pkg *types.Package) (objects []types.Object) {
	for _, name := range pkg.Scope().Names() {
		if token.IsExported(name) {
			objects = append(objects, pkg.Scope().Lookup(name))
		}
	}
	return objects
}

type goAPI struct{ surface }

// add leaves out whatever involves a type of this module that is not promised.
func (a goAPI) add(format string, args ...any) {
	if line := fmt.Sprintf(format, args...); !strings.Contains(line, unpromised) {
		a.Insert(line)
	}
}

func qualified(object types.Object) string {
	return strings.TrimPrefix(object.Pkg().Path(), modulePrefix) + "." + object.Name()
}

func (a goAPI) addObject(object types.Object) {
	name := qualified(object)
	// The values of a promised type, such as the actions and the kinds, come with it.
	named, _ := object.Type().(*types.Named)
	if !isPromised(name) && (named == nil || named.Obj().Pkg() != object.Pkg() || !promised.Has(qualified(named.Obj()))) {
		return
	}
	switch object := object.(type) {
	case *types.Const:
		a.add("go const %s %s", name, a.spell(object.Type()))
		if object.Val().Kind() == constant.String {
			a.add("go const %s = %s", name, object.Val().ExactString())
		}
	case *types.Var:
		a.add("go var %s %s", name, a.spell(object.Type()))
	case *types.Func:
		a.add("go func %s%s", name, a.spellSignature(object.Signature()))
	case *types.TypeName:
		a.addType(name, types.Unalias(object.Type()))
	}
}

func (a goAPI) addType(name string, t types.Type) {
	if types.Comparable(t) {
		a.add("go type %s, comparable", name)
	}
	switch underlying := t.Underlying().(type) {
	case *types.Struct:
		a.add("go type %s struct", name)
		a.addFields(name, underlying)
	case *types.Interface:
		a.addInterface(name, underlying)
	default:
		a.add("go type %s %s", name, a.spell(underlying))
	}
	for prefix, receiver := range map[string]types.Type{"": t, "*": types.NewPointer(t)} {
		for method := range types.NewMethodSet(receiver).Methods() {
			if method.Obj().Exported() && strings.HasPrefix(method.Obj().Pkg().Path(), modulePrefix) && promised.HasAny(name, name+"."+method.Obj().Name()) {
				a.add("go method (%s%s).%s%s", prefix, name, method.Obj().Name(), a.spellSignature(method.Type().(*types.Signature)))
			}
		}
	}
}

func (a goAPI) addFields(name string, fields *types.Struct) {
	for i := range fields.NumFields() {
		field := fields.Field(i)
		if promoted, ok := field.Type().Underlying().(*types.Struct); ok && field.Embedded() && !field.Exported() {
			a.addFields(name, promoted)
		}
		if field.Exported() && promised.HasAny(name, name+"."+field.Name()) {
			a.add("go field %s.%s %s", name, field.Name(), a.spell(field.Type()))
		}
	}
}

// addInterface pins the methods of an interface that others can implement, since one more would break them.
func (a goAPI) addInterface(name string, methods *types.Interface) {
	a.add("go type %s interface", name)
	var names []string
	for method := range methods.Methods() {
		if !method.Exported() {
			return
		}
		names = append(names, method.Name())
	}
	a.add("go type %s, implemented by %v", name, names)
}

var qualifiedName = regexp.MustCompile(regexp.QuoteMeta(modulePrefix) + `[\w/]+\.\w+`)

const unpromised = "<unpromised>"

// spell writes a type as a caller sees it.
func (a goAPI) spell(t types.Type) string {
	if signature, ok := t.(*types.Signature); ok {
		return "func" + a.spellSignature(signature)
	}
	return qualifiedName.ReplaceAllStringFunc(types.TypeString(t, nil), func(name string) string {
		if name = strings.TrimPrefix(name, modulePrefix); isPromised(name) {
			return name
		}
		return unpromised
	})
}

// spellSignature leaves out the names of parameters, on which no caller depends.
func (a goAPI) spellSignature(signature *types.Signature) string {
	var constraints, parameters, results []string
	for parameter := range signature.TypeParams().TypeParams() {
		constraints = append(constraints, a.spell(parameter)+" "+a.spell(parameter.Constraint()))
	}
	for parameter := range signature.Params().Variables() {
		parameters = append(parameters, a.spell(parameter.Type()))
	}
	for result := range signature.Results().Variables() {
		results = append(results, a.spell(result.Type()))
	}
	if last := len(parameters) - 1; signature.Variadic() {
		parameters[last] = "..." + strings.TrimPrefix(parameters[last], "[]")
	}
	text := "(" + strings.Join(parameters, ", ") + ")"
	if len(constraints) > 0 {
		text = "[" + strings.Join(constraints, ", ") + "]" + text
	}
	if len(results) > 0 {
		text += " (" + strings.Join(results, ", ") + ")"
	}
	return text
}
